#version 330 core
// Asphalt between the barriers, and grass beyond them.

#include "fixed.glsl"

uniform sampler2D grain;

in vec3 position;
in vec2 mapCoord;
flat in vec4 headlights[5];
flat in vec4 tailLights[5];
in vec3 vertexLight;
out vec4 fragColor;

const vec3 ASPHALT = vec3(0.085, 0.092, 0.112);
const vec3 GRASS = vec3(0.05, 0.14, 0.06);

void main() {
    vec4 map = mapAt(mapCoord);
    vec3 albedo = mix(GRASS, ASPHALT, map.a) * (2.0 * texture(grain, position.xz / 16.0).r);
    vec3 light = perVertex ? vertexLight
        : fixedLight(headlights, tailLights, map, position, vec3(0.0, 1.0, 0.0));
    fragColor = vec4(throughHaze(albedo * light, position), 1.0);
}
