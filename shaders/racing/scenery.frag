#version 330 core
// Barriers, posts and trees, and the paint on the road.

#include "fixed.glsl"

in vec3 position;
in vec3 normal;
in vec4 color;   // Alpha says how much it glows.
in vec4 pattern; // See `Corner::pattern`.
in vec2 mapCoord;
flat in vec4 headlights[5];
flat in vec4 tailLights[5];
in vec3 vertexLight;
out vec4 fragColor;

// 1 from 0 to 1, −1 from 1 to 2, and so on, averaged over the pixel so that it does not flicker.
vec2 stripes(vec2 at, vec2 pixel) {
    vec2 before = abs(fract(0.5 * at - 0.25 * pixel) - 0.5);
    vec2 after = abs(fract(0.5 * at + 0.25 * pixel) - 0.5);
    return 2.0 * (before - after) / pixel;
}

void main() {
    vec3 pixel = fwidth(pattern.xyz) + 0.001;
    vec2 wave = stripes(pattern.xy, pixel.xy);
    float isOdd = clamp(0.5 - 0.5 * wave.x * wave.y, 0.0, 1.0);
    vec3 albedo = mix(color.rgb, vec3(0.62), isOdd);

    // How much of the pixel lies between the paint's two edges, at z = −1 and z = 1.
    float inside = (min(pattern.z + 0.5 * pixel.z, 1.0) - max(pattern.z - 0.5 * pixel.z, -1.0)) / pixel.z;
    float cover = clamp(inside, 0.0, 1.0) * (1.0 - pattern.w * isOdd);

    vec3 light = perVertex ? vertexLight
        : fixedLight(headlights, tailLights, mapAt(mapCoord), position, normal);
    fragColor = vec4(throughHaze(albedo * (light + color.a), position), 1.0) * cover;
}
