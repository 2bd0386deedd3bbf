// Shades a glTF material, by calling your functions in these five files.
#include "color.glsl"
#include "normal.glsl"
#include "brdf.glsl"
#include "lights.glsl"
#include "finish.glsl"

#include "material.glsl"
#include "surroundings.glsl"

in vec3 positionWS;
in vec3 normalWS;
in vec4 tangentWS;
in vec4 texCoords;
in vec4 tint;

uniform vec4 eye; // A position; or for an orthographic camera, with w = 0, the way towards it.
uniform Light lights[16];
uniform int lightCount;
uniform sampler2D behindSampler; // A copy of the picture so far, for glass.

out vec4 fragColor;

// Leaves ordinary colours alone, and eases what is too bright for a screen towards white.
vec3 toneMapped(vec3 light) {
    const float KNEE = 0.75;
    float peak = max(max(light.r, light.g), max(light.b, KNEE));
    float eased = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(eased), light * eased / peak, 1.0 / (0.15 * (peak - eased) + 1.0));
}

vec3 surfaceNormal() {
    vec3 N = normalize(normalWS);
    if (IS_FULL && normalMap.isThere) {
        vec3 texel = texelOf(normalSampler, normalMap, texCoords).rgb;
        // A map of two channels leaves z to be worked out.
        vec2 fromMiddle = texel.rg - 0.5;
        if (texel.b == 0.0) texel.b = 0.5 + sqrt(max(0.25 - dot(fromMiddle, fromMiddle), 0.0));
        vec4 tangent = vec4(tangentWS.xyz, tangentWS.w < 0.0 ? -1.0 : 1.0);
        N = mappedNormal(normalWS, tangent, texel, normalScale);
    }
    return gl_FrontFacing ? N : -N;
}

// What shows through glass. The rougher it is, the smaller the mip level that is read.
vec3 behind(float roughness) {
    vec2 size = vec2(textureSize(behindSampler, 0));
    float level = log2(1.0 + 0.1 * size.y * roughness * roughness);
    return srgbToLinear(textureLod(behindSampler, gl_FragCoord.xy / size, level).rgb);
}

// The light that leaves a surface of this base colour, ready to be encoded for the screen.
vec3 shaded(vec3 color) {
    vec4 finishTexel = texelOf(finishSampler, finishMap, texCoords);
    vec2 finish = metallicRoughness(metallicFactor, roughnessFactor, finishTexel);
    if (IS_FULL && isSpecularGlossiness) {
        vec4 older = specularGlossinessFactor * finishTexel;
        finish = vec2(toMetallic(color, older.rgb), 1.0 - older.a);
    }
    float metallic = clamp(finish.x, 0.0, 1.0), roughness = clamp(finish.y, 0.05, 1.0);

    // The light that glass lets through is light that it does not scatter.
    float clear = transmissionFactor * texelOf(transmissionSampler, transmissionMap, texCoords).r;
    clear *= 1.0 - metallic;
    vec3 solid = color * (1.0 - clear);

    vec3 V = normalize(eye.xyz - positionWS * eye.w);
    vec3 N = surfaceNormal();
    // At an outline, an interpolated normal may face just away from the eye.
    N = normalize(N + V * max(0.01 - dot(N, V), 0.0));

    // There is always a light. A software renderer would run a `for` loop once more, for nothing.
    vec3 direct = vec3(0.0);
    int i = 0;
    do {
        Light light = lights[i];
        vec3 L = towardsLight(light, positionWS);
        float arriving = distanceFactor(light, positionWS) * coneFactor(light, L) * dot(N, L);
        if (arriving > 0.0) {
            direct += brdf(N, V, L, solid, metallic, roughness) * light.color * arriving;
        }
    } while (++i < lightCount);

    vec3 mirrored = mirroredShare(color, metallic, roughness, dot(N, V));
    vec3 ambient = surroundings(reflect(-V, N), roughness) * mirrored
                 + surroundings(N, 1.0) * solid * (1.0 - metallic) * (1.0 - mirrored);

    vec4 occlusionTexel = texelOf(occlusionSampler, occlusionMap, texCoords);
    vec3 emissiveTexel = texelOf(emissiveSampler, emissiveMap, texCoords).rgb;
    vec3 light =
        outgoing(direct, ambient, occlusionTexel, occlusionStrength, emissiveTexel, emissiveFactor);
    light = toneMapped(light);
    if (IS_FULL && transmissionFactor > 0.0) {
        // What is behind has been tone mapped already.
        light += behind(roughness) * color * clear * (1.0 - mirrored);
    }
    return light;
}

void main() {
    vec4 color = baseColor(baseColorFactor, texelOf(colorSampler, colorMap, texCoords), tint);
    vec3 light = isUnlit ? color.rgb : shaded(color.rgb);
    // Discarding comes last, since neighbouring pixels need this one to choose their mip levels.
    float covered = coverage(alphaMode, color.a, alphaCutoff);
    if (IS_FULL && covered <= 0.0) discard;
    fragColor = vec4(linearToSrgb(clamp(light, 0.0, 1.0)), covered);
}
