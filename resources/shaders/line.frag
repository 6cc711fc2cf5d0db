#version 150 core

// In device pixels: along the line, from its middle, half its width, and a dash's period (0 if solid).
in vec4 detail;
in vec4 colour;
out vec4 fragment;

void main() {
    float cover = clamp(detail.z + 0.5 - abs(detail.y), 0.0, 1.0);
    float dash = detail.w > 0.0 ? step(fract(detail.x / detail.w), 0.6) : 1.0;
    fragment = vec4(colour.rgb, colour.a * cover * dash);
}
