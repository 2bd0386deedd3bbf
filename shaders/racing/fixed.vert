#version 330 core
// The ground and the scenery, lit at each pixel. This holds none of spot.glsl, so a driver need
// not compile it again when that is saved.

#include "fixed-vertex.glsl"

void main() {
    placeVertex();
    vertexLight = vec3(0.0);
}
