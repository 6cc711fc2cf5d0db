/* Fixed-point geometry. 4096 is 1 in sines, unit vectors and matrices, and a whole turn in angles. */
#pragma once

#include "guest.h"

enum { ONE = 4096 };

typedef struct {
    s32 x, y, z;
} Vector;

typedef struct __attribute__((aligned(4))) {
    s16 m[3][3];
} Matrix;

#define ZERO ((Vector){0, 0, 0})

INLINE s32 larger(s32 a, s32 b) {
    return a < b ? b : a;
}

INLINE s32 smaller(s32 a, s32 b) {
    return b < a ? b : a;
}

/* `low` wins if the limits cross. */
INLINE s32 limit(s32 value, s32 low, s32 high) {
    return larger(smaller(value, high), low);
}

INLINE Vector plus(Vector a, Vector b) {
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE Vector minus(Vector a, Vector b) {
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE Vector scaled(Vector v, s32 numerator, s32 denominator) {
    return (Vector){v.x * numerator / denominator, v.y * numerator / denominator,
                    v.z * numerator / denominator};
}

INLINE Vector at_level(Vector v, s32 y) {
    return (Vector){v.x, y, v.z};
}

INLINE Vector flat(Vector v) {
    return at_level(v, 0);
}

INLINE bool is_zero(Vector v) {
    return (v.x | v.y | v.z) == 0;
}

/* One frame of motion under `push`, at the game's best frame time. */
INLINE void advance(s32* position, s32* velocity, s32 push) {
    *position += (50 * push + 10 * *velocity) >> 6;
    *velocity += 10 * push;
}

/* maths.c */
extern s16 reciprocal_roots[192];
void maths_fill_tables(void);
s32 sine(s32 angle);
s32 cosine(s32 angle);
s32 vector_length(Vector v); /* Wrapped to 16 bits, and 0 if a component reaches 65536. */
s32 share_of(s32 whole, u32 numerator, u32 denominator); /* Toward zero. The share is below 1. */

/* gte.c: on the geometry coprocessor. */
Vector gte_unit(Vector v); /* Up to 0.8% too long, which is part of the camera. */
Vector gte_cross(Vector a, Vector b);
Vector gte_apply(const Matrix* matrix, Vector v);

INLINE Vector stretch(Vector v, s32 length) {
    return scaled(gte_unit(v), length, ONE);
}

INLINE void set_row(Matrix* matrix, int row, Vector v) {
    matrix->m[row][0] = v.x;
    matrix->m[row][1] = v.y;
    matrix->m[row][2] = v.z;
}
