#version 330 core
// The car and the obstacles, lit at each pixel.

#include "thing-vertex.glsl"

void main() {
    placeVertex();
    vertexLight = vec3(0.0);
}
