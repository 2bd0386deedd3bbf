#version 330 core
// The car and the obstacles, lit at each vertex.

#include "thing-vertex.glsl"
#include "thing.glsl"

void main() {
    placeVertex();
    vertexLight = thingLight(spots, position, normal);
}
