#version 150 core

uniform sampler2D atlas;

// A texel of the atlas, and then 1 for a plain fill that ignores it.
in vec4 detail;
in vec4 colour;
out vec4 fragment;

void main() {
    fragment = vec4(colour.rgb, colour.a * max(texelFetch(atlas, ivec2(detail.xy), 0).a, detail.z));
}
