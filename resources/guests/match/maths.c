#include "maths.h"

static const double pi = 3.14159265358979323846;

float ramp(float s, float s0, float s1, float v0, float v1) {
    if (s > s1)
        return v1;
    if (s < s0)
        return v0;
    return fused((s - s0) / (s1 - s0), v1 - v0, v0);
}

/* The processor has no square root, only an estimate of its reciprocal. */
float square_root(float x) {
    if (!(x > 0))
        return x;
    double guess;
    __asm__("frsqrte %0, %1" : "=d"(guess) : "d"((double)x));
    for (int round = 0; round < 3; ++round)
        guess = 0.5 * guess * __builtin_fma(-guess * guess, x, 3);
    return (float)(x * guess);
}

float tangent(float x) {
    const s32 quarter_turns = (s32)(0.63661975f * x + (x < 0 ? -0.5f : 0.5f));
    /* What is left, in eighths of a turn. The four factors add up to 4/pi - 1. */
    const float y = (x - 2.0f * (float)quarter_turns) + 0.25f * x + 0.0232393741608f * x +
                    1.70555722434e-7f * x + 1.86736494323e-11f * x;
    const bool is_odd = quarter_turns & 1;
    if (magnitude(y) < 3.45266983e-4f)
        return is_odd ? 1.0f / -y : y * 0.7853982f;

    const float w = y * y;
    const float c = (((3.5287617e-6f * w - 3.259365e-4f) * w + 0.015854323f) * w - 0.30842513f) * w + 1.0f;
    const float s =
        ((((3.089747e-7f * w - 3.657235e-5f) * w + 0.0024903931f) * w - 0.08074551f) * w + 0.7853982f) * y;
    return is_odd ? c / -s : s / c;
}

static float arctangent_series(float r) {
    const float w = r * r;
    const float k =
        ((((0.0471424349f * w - 0.0845975578f) * w + 0.1104118f) * w - 0.142816499f) * w + 0.19999887f) * w -
        0.333333313f;
    return r * w * k + r;
}

/* One stretch of the arctangent's range. Each constant is split into a coarse and a fine part. */
typedef struct {
    float from, p, p_fine, q, q_fine, angle, angle_fine;
} Segment;

static const Segment arctangent_segments[] = {
    {0, 2.41421294f, 5.62e-7f, 6.82842016f, 7.135e-6f, 0.39269f, 9.08169841e-6f},
    {0.534511149f, 1.49660575f, 0, 3.23982811f, 8.2e-7f, 0.589048624f, 2.3e-8f},
    {0.820678771f, 1, 0, 2, 0, 0.785398126f, 6.3e-8f},
    {1.21850348f, 0.668178618f, 0, 1.44646204f, 6.3e-7f, 0.981746972f, 7.04e-7f},
    {1.87086844f, 0.414213568f, 0, 1.17157292f, 0, 1.17809701f, 2.5e-7f},
};

float arctangent(float x) {
    if (x < 0)
        return -arctangent(-x);
    if (x >= 2.41421366f)
        return 1.57079637f - arctangent_series(1.0f / x);
    if (!(x > 0.41421357f))
        return arctangent_series(x);

    const Segment* s = &arctangent_segments[COUNT(arctangent_segments) - 1];
    while (s->from > x)
        --s;
    const float t = 1.0f / (s->p + (x + s->p_fine));
    return arctangent_series(fused(-t, s->q, s->p) + fused(-t, s->q_fine, s->p_fine)) + s->angle_fine +
           s->angle;
}

float rough_sine(float x) {
    if (x > pi)
        x = (float)(x - 2 * pi);
    else if (x < -pi)
        x = (float)(x + 2 * pi);
    return 0.98786199f * x - 0.15527099f * x * x * x + 0.0056429999f * x * x * x * x * x;
}

float rough_cosine(float x) {
    return rough_sine((float)(x + pi / 2));
}

/* Below, psq_l and psq_st move two floats, or with W = 1 one float; such a load makes the second 1. */

float paired_dot(const Vec3* a, const Vec3* b) {
    float sum;
    __asm__("psq_l 2, 0(%1), 0, 0\n"
            "psq_l 3, 0(%2), 0, 0\n"
            "ps_mul 2, 2, 3\n"
            "ps_sum0 %0, 2, 2, 2"
            : "=f"(sum)
            : "b"(a), "b"(b), "m"(*a), "m"(*b)
            : "fr2", "fr3");
    return fused(a->z, b->z, sum);
}

void paired_cross(const Vec3* a, const Vec3* b, Vec3* result) {
    const float z = fused(a->x, b->y, -(a->y * b->x));
    __asm__("psq_l 2, 0(%1), 0, 0\n" /* a.x, a.y */
            "psq_l 3, 4(%1), 0, 0\n" /* a.y, a.z */
            "psq_l 4, 0(%2), 0, 0\n"
            "psq_l 5, 4(%2), 0, 0\n"
            "ps_merge10 2, 3, 2\n" /* a.z, a.x */
            "ps_merge10 4, 5, 4\n"
            "ps_mul 2, 2, 5\n"
            "ps_msub 2, 3, 4, 2\n"
            "psq_st 2, 0(%3), 0, 0"
            : "=m"(*result)
            : "b"(a), "b"(b), "b"(result), "m"(*a), "m"(*b)
            : "fr2", "fr3", "fr4", "fr5");
    result->z = z;
}

void paired_normalize(Vec3* v) {
    const float scale = 1.0f / square_root(paired_dot(v, v));
    __asm__("psq_l 2, 0(%1), 0, 0\n"
            "psq_l 3, 8(%1), 1, 0\n"
            "ps_muls0 2, 2, %2\n"
            "ps_muls0 3, 3, %2\n"
            "psq_st 2, 0(%1), 0, 0\n"
            "psq_st 3, 8(%1), 1, 0"
            : "+m"(*v)
            : "b"(v), "f"(scale)
            : "fr2", "fr3");
}

INLINE float row_times(const float (*row)[4], const Vec3* v) {
    float sum;
    __asm__("psq_l 2, 0(%2), 0, 0\n"
            "psq_l 3, 8(%2), 1, 0\n" /* v.z, 1 */
            "psq_l 4, 0(%1), 0, 0\n"
            "psq_l 5, 8(%1), 0, 0\n"
            "ps_mul 2, 4, 2\n"
            "ps_madd 2, 5, 3, 2\n"
            "ps_sum0 %0, 2, 2, 2"
            : "=f"(sum)
            : "b"(row), "b"(v), "m"(*row), "m"(*v)
            : "fr2", "fr3", "fr4", "fr5");
    return sum;
}

void paired_transform(const Matrix m, const Vec3* v, Vec3* result) {
    *result = (Vec3){row_times(&m[0], v), row_times(&m[1], v), row_times(&m[2], v)};
}
