#version 330 core

in vec3 ray;

// In sRGB, as a colour picker gives them. They go to the screen as they are.
uniform vec3 above, level, below;

out vec4 fragColor;

void main() {
    float height = normalize(ray).y;
    vec3 color = mix(below, level, smoothstep(-0.6, -0.2, height));
    color = mix(color, above, smoothstep(-0.26, 0.14, height));
    // So slow a gradient shows the screen's 256 levels as bands. A pattern of 2x2 pixels, of less
    // than one level, puts three more between each two.
    vec2 odd = mod(floor(gl_FragCoord.xy), 2.0);
    float dither = (mod(2.0 * odd.x + 3.0 * odd.y, 4.0) - 1.5) / 4.0;
    fragColor = vec4(color + dither / 255.0, 1.0);
}
