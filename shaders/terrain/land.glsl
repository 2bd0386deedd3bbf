// What the land's two materials share: light, the sea over its bed, surf and haze.

#include "daylight.glsl"

in vec2 interpMapCoord;
in vec2 interpTileCoord;
in float interpHeight;
in float interpWallLight;
in float interpHaze;

uniform sampler2D colorMap;
uniform sampler2D surveyMap; // The normal, and the sunshine in alpha.
uniform vec4 levelColor;     // The chunk's level as a colour, with how much of it to show in alpha.
uniform vec3 deepColor;
uniform float seenDepth;

out vec4 fragColor;

vec3 underSea(vec3 color, float depth) {
    // Water takes the red out of the light, and scatters blue into it.
    vec3 tinted = color / (1.0 + clamp(depth, 0.0, seenDepth) * vec3(1.0, -0.02, -0.07));
    return mix(tinted, deepColor, smoothstep(0.0, seenDepth, depth));
}

// A line of foam that runs up the shore and back, with the ground's own grain in its edge.
float surf(float depth, float grain) {
    float swell = abs(fract(0.14 * sceneTime + 9.0 * (interpMapCoord.x - interpMapCoord.y)) - 0.5);
    return saturate(1.0 - 9.0 * abs(depth - 0.35 * swell + 0.5 * (grain - 0.65)));
}

// The layers of soil that show where a map is cut off.
vec3 strata(float height) {
    vec2 bands = abs(fract(height * vec2(0.19, 0.53)) - 0.5);
    return vec3(0.5, 0.41, 0.32) + 0.09 * (bands.x + bands.y);
}

void shadeLand(vec3 ground) {
    vec4 survey = texture(surveyMap, interpMapCoord);
    float depth = seaLevel - interpHeight;

    vec3 color = mix(saturate(ground), vec3(1.1), 0.8 * surf(depth, ground.g));
    color = mix(color, levelColor.rgb, levelColor.a);
    color = inDaylight(color, 2.0 * survey.xyz - 1.0, interpHeight, survey.a);
    if (interpWallLight > 0.0) color = strata(interpHeight) * interpWallLight;
    color = underSea(color, depth);
    // The water adds the haze over what it covers.
    fragColor = vec4(mix(color, HAZE_COLOR, depth > 0.0 ? 0.0 : interpHaze), 1.0);
}
