// A vertex of the ground or the scenery, which is in world space but for a shift.

#include "corner.glsl"

uniform vec3 shift;
uniform vec4 worldToMap;    // A scale and an offset, from x and z.
uniform vec4 carLights[12]; // Two headlights and then two tail lights, packed.

out vec3 position;
out vec3 normal;
out vec4 color;
out vec4 pattern;
out vec2 mapCoord;
// Two packed spots each, less the third vector of the second, which is the same as the first's.
flat out vec4 headlights[5];
flat out vec4 tailLights[5];
out vec3 vertexLight;

// Sets every output but `vertexLight`.
void placeVertex() {
    position = cornerPosition + shift;
    normal = cornerNormal;
    color = cornerColor;
    pattern = cornerPattern;
    mapCoord = position.xz * worldToMap.xy + worldToMap.zw;
    for (int i = 0; i < 5; i++) {
        headlights[i] = carLights[i];
        tailLights[i] = carLights[6 + i];
    }
    gl_Position = viewProjection * vec4(position, 1.0);
}
