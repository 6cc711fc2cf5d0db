#version 150 core

uniform mat4 toView;
uniform mat4 toClip;

in vec3 vertexPosition;
out vec3 place;

void main() {
    vec4 view = toView * vec4(vertexPosition, 1.0);
    place = view.xyz;
    gl_Position = toClip * view;
}
