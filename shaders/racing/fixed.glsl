// The lighting of all that never moves. The street lamps come from a map of the ground, which
// lamplight.frag draws once, so a frame costs the same however many there are.

#include "lighting.glsl"

uniform sampler2D lamplight; // Alpha is 1 on the road.

vec4 mapAt(vec2 mapCoord) {
    return textureLod(lamplight, mapCoord, 0.0);
}

// The light that a white surface gets from the car, whose pairs are as fixed-vertex.glsl packs them.
vec3 carLight(vec4 head[5], vec4 tail[5], vec3 position, vec3 normal) {
    // No point is in both a headlight's cone and a tail light's, so only one pair is worked out.
    bool isAhead = distance(position, head[0].xyz) < distance(position, tail[0].xyz);
    vec4 pair[5];
    for (int i = 0; i < 5; i++) {
        pair[i] = isAhead ? head[i] : tail[i];
    }
    // Asphalt and grass are rough: some of each faces a low light, where a flat plane would not.
    vec3 toCar = mix(head[0].xyz, tail[3].xyz, 0.5) - position;
    vec3 rough = normalize(normal + 0.55 * normalize(toCar));
    Surface white = Surface(position, rough, vec3(1.0), 0.0, 1.0);
    return spotLight(unpack(pair[0], pair[1], pair[2]), white, cameraPos)
        + spotLight(unpack(pair[3], pair[4], pair[2]), white, cameraPos);
}

// The light that a white surface would send to the camera.
vec3 fixedLight(vec4 head[5], vec4 tail[5], vec4 map, vec3 position, vec3 normal) {
    // The ground behind the barriers lies in their shade.
    float unshaded = clamp(max(map.a, 3.0 * position.y), 0.12, 1.0);
    return skyLight(normal) + map.rgb * (0.65 + 0.35 * normal.y)
        + unshaded * carLight(head, tail, position, normal);
}
