#version 330 core
// The ground and the scenery, lit at each vertex.

#include "fixed-vertex.glsl"
#include "fixed.glsl"

void main() {
    placeVertex();
    vertexLight = fixedLight(headlights, tailLights, mapAt(mapCoord), position, normal);
}
