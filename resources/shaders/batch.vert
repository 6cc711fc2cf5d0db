#version 150 core

in vec4 clipPosition;
in vec4 vertexDetail;
in vec4 vertexColour;

out vec4 detail;
out vec4 colour;

void main() {
    gl_Position = clipPosition;
    detail = vertexDetail;
    colour = vertexColour;
}
