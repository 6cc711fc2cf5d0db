#pragma once

#include "guest.h"

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    float x, y, z;
} Vec3;

/* Three rows of a rotation, each followed by its translation. */
typedef float Matrix[3][4];

/* a * b + c, rounded once. The compiler fuses nothing that does not ask for it with this. */
INLINE float fused(float a, float b, float c) {
    return __builtin_fmaf(a, b, c);
}

INLINE float magnitude(float x) {
    return __builtin_fabsf(x);
}

INLINE float larger(float a, float b) {
    return a < b ? b : a;
}

INLINE float smaller(float a, float b) {
    return b < a ? b : a;
}

/* `high` wins if the limits cross. */
INLINE float limit(float value, float low, float high) {
    return smaller(larger(value, low), high);
}

INLINE float radians(float degrees) {
    return degrees * 0.017453292f;
}

INLINE Vec3 difference(const Vec3* a, const Vec3* b) {
    return (Vec3){a->x - b->x, a->y - b->y, a->z - b->z};
}

/* Goes from v0 to v1 as s goes from s0 to s1, and stays there beyond them. */
float ramp(float s, float s0, float s1, float v0, float v1);

float tangent(float x);
float arctangent(float x);

/* Off by up to 0.7%, which shows in the camera. */
float rough_sine(float x);
float rough_cosine(float x);

float square_root(float x);

INLINE float length_of(Vec3 v) {
    return square_root(v.x * v.x + v.y * v.y + v.z * v.z);
}

/* A zero vector stays as it is. */
INLINE Vec3 unit(Vec3 v) {
    const float length = length_of(v);
    const float scale = length == 0 ? 1 : 1 / length;
    return (Vec3){v.x * scale, v.y * scale, v.z * scale};
}

/* By the rough sine and cosine, so it does not keep a vector's length. */
typedef struct {
    float s, c;
} Rotation;

INLINE Rotation rotation_by(float angle) {
    return (Rotation){rough_sine(angle), rough_cosine(angle)};
}

INLINE Vec3 turned_about_x(Vec3 v, Rotation r) {
    return (Vec3){v.x, v.y * r.c - v.z * r.s, v.y * r.s + v.z * r.c};
}

INLINE Vec3 turned_about_y(Vec3 v, Rotation r) {
    return (Vec3){v.x * r.c + v.z * r.s, v.y, v.z * r.c - v.x * r.s};
}

/* In paired singles, as the console's own library has these. */
float paired_dot(const Vec3* a, const Vec3* b);
void paired_cross(const Vec3* a, const Vec3* b, Vec3* result);
void paired_normalize(Vec3* v);
void paired_transform(const Matrix m, const Vec3* v, Vec3* result);
