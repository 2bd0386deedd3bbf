// The lighting of the car and the obstacles.

#include "lighting.glsl"

uniform vec4 color;  // Alpha is the opacity when it is seen square on.
uniform vec3 finish; // The strength and the exponent of the highlight, and how much it glows.

// `spots` are four packed lights, of which the first is the nearest street lamp.
vec3 thingLight(vec4 spots[12], vec3 position, vec3 normal) {
    Surface surface = Surface(position, normal, color.rgb, finish.x, finish.y);
    vec3 toEye = normalize(cameraPos - position);
    float height = reflect(-toEye, normal).y;
    vec3 mirrored = finish.x * skyColor(height) * smoothstep(-0.3, 0.2, height);
    // The lit road throws some light back up.
    vec3 fromRoad = 0.048 * spots[2].rgb * max(1.0 - distance(spots[0].xyz, position) / 30.0, 0.0);
    return color.rgb * (skyLight(normal) + fromRoad + finish.z) + mirrored
        + spotLight(unpack(spots[0], spots[1], spots[2]), surface, cameraPos)
        + spotLight(unpack(spots[3], spots[4], spots[5]), surface, cameraPos)
        + spotLight(unpack(spots[6], spots[7], spots[8]), surface, cameraPos)
        + spotLight(unpack(spots[9], spots[10], spots[11]), surface, cameraPos);
}
