// What all lit surfaces have in common.
//
// The lights reach a fragment shader as `flat` inputs from its vertex shader, and not as uniforms.
// A GPU does not care, but llvmpipe then compiles it three times as fast, and draws faster too.
// OpenGL 3.3 promises room for 60 numbers between the two.

#include "night.glsl"
#include "spot.glsl"

uniform bool perVertex; // Whether the vertex shader did the lighting, and pixels only blend it.

vec3 skyLight(vec3 normal) {
    return mix(vec3(0.030, 0.028, 0.045), vec3(0.07, 0.10, 0.20), 0.5 + 0.5 * normal.y);
}
