#version 150 core

// As in LevelDraw, whose functions this follows.
uniform vec4 viewer;
uniform vec3 light;
uniform vec3 colour;
uniform vec3 background;
uniform vec3 up;
uniform float focus;
uniform vec3 firstTarget;
uniform vec3 secondTarget;
uniform float radius;

// 1 in the pass for what is kept, and less in the pass for what is cut away.
uniform float opacity;

in vec3 place;
out vec4 fragment;

vec3 towardViewer(vec3 from) {
    return viewer.xyz - from * viewer.w;
}

bool hides(vec3 normal, vec3 target) {
    vec3 along = normalize(towardViewer(target));
    vec3 aside = place - target - along * max(0.0, dot(place - target, along));
    return dot(normal, target - place) < -0.02 * radius && dot(aside, aside) < radius * radius;
}

void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    normal = dot(normal, towardViewer(place)) < 0.0 ? -normal : normal;
    if ((hides(normal, firstTarget) || hides(normal, secondTarget)) != (opacity < 1.0))
        discard;
    float rise = dot(place - vec3(0.0, 0.0, focus), up) / focus;
    float brightness = 0.72 + 0.26 * dot(normal, light) + 0.26 * rise / (abs(rise) + 0.12);
    float clarity = 1.0 / (1.0 + max(place.z, 0.0) / (10.0 * focus));
    fragment = vec4(mix(background, colour * max(brightness, 0.25), clarity), opacity);
}
