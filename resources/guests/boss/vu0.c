/* Vectors and matrices on VU0, in macro mode. vf0 is always (0, 0, 0, 1). */
#include "maths.h"

/* Runs `code` with `a` in vf4 and `b` in vf5, and stores vf6. */
#define VU0(result, a, b, code)                                                                              \
    __asm__("lqc2 $vf4, %1\nlqc2 $vf5, %2\n" code "\nsqc2 $vf6, %0" : "=R"(*(result)) : "R"(*(a)), "R"(*(b)))

#define DOT_INTO_VF6_X                                                                                       \
    "vmul.xyz $vf6, $vf4, $vf5\n"                                                                            \
    "vaddy.x $vf6, $vf6, $vf6y\n"                                                                            \
    "vaddz.x $vf6, $vf6, $vf6z\n"

void vu0_copy(Vec4* result, const Vec4* v) {
    __asm__("lq $8, %1\nsq $8, %0" : "=R"(*result) : "R"(*v) : "$8");
}

void vu0_add(Vec4* result, const Vec4* a, const Vec4* b) {
    VU0(result, a, b, "vadd.xyzw $vf6, $vf4, $vf5");
}

void vu0_subtract(Vec4* result, const Vec4* a, const Vec4* b) {
    VU0(result, a, b, "vsub.xyzw $vf6, $vf4, $vf5");
}

float vu0_dot(const Vec4* a, const Vec4* b) {
    Vec4 sum;
    VU0(&sum, a, b, DOT_INTO_VF6_X);
    return sum.x;
}

void vu0_cross(Vec4* result, const Vec4* a, const Vec4* b) {
    VU0(result, a, b,
        "vopmula.xyz $ACC, $vf4, $vf5\n"
        "vopmsub.xyz $vf6, $vf5, $vf4\n"
        "vsub.w $vf6, $vf0, $vf0");
}

void vu0_normalize(Vec4* result, const Vec4* v) {
    VU0(result, v, v,
        DOT_INTO_VF6_X "vsqrt $Q, $vf6x\n"
                       "vwaitq\n"
                       "vaddq.x $vf6, $vf0, $Q\n"
                       "vdiv $Q, $vf0w, $vf6x\n"
                       "vwaitq\n"
                       "vmulq.xyz $vf6, $vf4, $Q\n"
                       "vsub.w $vf6, $vf0, $vf0");
}

void vu0_apply(Vec4* result, const Matrix* m, const Vec4* v) {
    __asm__("lqc2 $vf4, 0(%1)\n"
            "lqc2 $vf5, 16(%1)\n"
            "lqc2 $vf6, 32(%1)\n"
            "lqc2 $vf7, 48(%1)\n"
            "lqc2 $vf8, %2\n"
            "vmulax.xyzw $ACC, $vf4, $vf8x\n"
            "vmadday.xyzw $ACC, $vf5, $vf8y\n"
            "vmaddaz.xyzw $ACC, $vf6, $vf8z\n"
            "vmaddw.xyzw $vf9, $vf7, $vf8w\n"
            "sqc2 $vf9, %0"
            : "=R"(*result)
            : "r"(m), "R"(*v), "m"(*m));
}

void vu0_multiply(Matrix* result, const Matrix* a, const Matrix* b) {
    for (int i = 0; i < 4; ++i)
        vu0_apply(&result->v[i], a, &b->v[i]);
}

void vu0_identity(Matrix* result) {
    __asm__("sqc2 $vf0, 48(%1)\n"
            "vmr32.xyzw $vf4, $vf0\n"
            "sqc2 $vf4, 32(%1)\n"
            "vmr32.xyzw $vf4, $vf4\n"
            "sqc2 $vf4, 16(%1)\n"
            "vmr32.xyzw $vf4, $vf4\n"
            "sqc2 $vf4, 0(%1)"
            : "=m"(*result)
            : "r"(result));
}

typedef struct {
    float cosine, sine, minus_sine;
} Rotation;

/* Not the C library's pair: the sine comes from the cosine, and is coarse near 0 and pi. */
static Rotation vu0_rotation(float angle) {
    static const Vec4 terms = {0x1.5d3828p-19f, -0x1.9f643ep-13f, 0x1.110e7cp-7f, -0x1.555548p-3f};
    const Vec4 t = {HALF_PI - magnitude(angle), 0, 0, 0};
    Vec4 out;
    VU0(&out, &t, &terms,
        "vmul.x $vf7, $vf4, $vf4\n"
        "vmulx.xyzw $vf5, $vf5, $vf4x\n"
        "vmulx.xyzw $vf5, $vf5, $vf7x\n"
        "vmulx.xyz $vf5, $vf5, $vf7x\n"
        "vmulx.xy $vf5, $vf5, $vf7x\n"
        "vmulx.x $vf5, $vf5, $vf7x\n"
        "vaddw.x $vf6, $vf4, $vf5w\n"
        "vaddz.x $vf6, $vf6, $vf5z\n"
        "vaddy.x $vf6, $vf6, $vf5y\n"
        "vaddx.x $vf6, $vf6, $vf5x\n" /* The cosine. */
        "vmul.x $vf7, $vf6, $vf6\n"
        "vsubx.w $vf7, $vf0, $vf7x\n"
        "vsqrt $Q, $vf7w\n"
        "vwaitq\n"
        "vaddq.y $vf6, $vf0, $Q\n" /* The size of the sine, */
        "vsubq.z $vf6, $vf0, $Q"); /* and 0 less that. */
    return angle < 0 ? (Rotation){out.x, out.z, out.y} : (Rotation){out.x, out.y, out.z};
}

void vu0_turn_x(Matrix* m, float angle) {
    const Rotation r = vu0_rotation(angle);
    Matrix turn;
    vu0_identity(&turn);
    turn.v[1].y = turn.v[2].z = r.cosine;
    turn.v[1].z = r.sine;
    turn.v[2].y = r.minus_sine;
    vu0_multiply(m, &turn, m);
}

void vu0_turn_z(Matrix* m, float angle) {
    const Rotation r = vu0_rotation(angle);
    Matrix turn;
    vu0_identity(&turn);
    turn.v[0].x = turn.v[1].y = r.cosine;
    turn.v[0].y = r.sine;
    turn.v[1].x = r.minus_sine;
    vu0_multiply(m, &turn, m);
}
