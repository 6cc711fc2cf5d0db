/* The processor cuts every result toward zero, and the compiler cuts decimal constants likewise. A constant
 * that a float cannot hold exactly is therefore written in hexadecimal. */
#pragma once

#include "guest.h"

#define PI 0x1.921fb6p+1f
#define HALF_PI 0x1.921fb6p+0f
#define TWO_PI 0x1.921fb6p+2f

typedef struct __attribute__((aligned(16))) {
    float x, y, z, w;
} Vec4;

/* The images of the x, y and z axes, and then the translation. */
typedef struct {
    Vec4 v[4];
} Matrix;

typedef union {
    float number;
    u32 bits;
} FloatBits;

INLINE u32 bits_of(float x) {
    return (FloatBits){.number = x}.bits;
}

INLINE float from_bits(u32 bits) {
    return (FloatBits){.bits = bits}.number;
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

/* maths.c: the C library's functions, and the game's angles, of which 65536 make a turn. */
float sine(float x);
float cosine(float x);
float arctangent2(float y, float x);
float nearest_root(float x);
s16 angle_to_16(float radians); /* It does not undo angle_from_16(), and the camera depends on that. */
float angle_from_16(s16 angle);
float bearing(float dx, float dy);
float random_between_signs(float size);

/* vu0.c: the vector unit's. A result may be one of the operands. */
void vu0_copy(Vec4* result, const Vec4* v);
void vu0_add(Vec4* result, const Vec4* a, const Vec4* b);
void vu0_subtract(Vec4* result, const Vec4* a, const Vec4* b);
float vu0_dot(const Vec4* a, const Vec4* b);
void vu0_cross(Vec4* result, const Vec4* a, const Vec4* b);
void vu0_normalize(Vec4* result, const Vec4* v);
void vu0_apply(Vec4* result, const Matrix* m, const Vec4* v);
void vu0_multiply(Matrix* result, const Matrix* a, const Matrix* b); /* The result may not be `a`. */
void vu0_identity(Matrix* result);
void vu0_turn_x(Matrix* m, float angle); /* Turns what `m` gives. */
void vu0_turn_z(Matrix* m, float angle);
