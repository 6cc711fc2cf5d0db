#include "maths.h"

/* A number held as a sum, for more precision than one float has. */
typedef struct {
    float head, tail;
} Split;

INLINE float with_sign_of(float x, float value) {
    return from_bits(bits_of(value) ^ (bits_of(x) & 0x80000000));
}

INLINE s32 exponent_of(float x) {
    return bits_of(x) >> 23 & 0xFF;
}

INLINE u32 significand_of(float x) {
    return (bits_of(x) & 0x7FFFFF) | 0x800000;
}

/* The processor has no 64-bit multiply, and the compiler would call a library for this. */
INLINE u64 wide_product(u32 a, u32 b) {
    u32 high, low;
    __asm__("multu %2, %3\nmfhi %0\nmflo %1" : "=r"(high), "=r"(low) : "r"(a), "r"(b) : "hi", "lo");
    return (u64)high << 32 | low;
}

/* The terms are given by their bits, lowest power first. */
static float polynomial(float z, const u32* terms, int count) {
    float sum = from_bits(terms[count - 1]);
    for (int i = count - 2; i >= 0; --i)
        sum = from_bits(terms[i]) + z * sum;
    return sum;
}

static const u32 sine_terms[] = {0xbe2aaaab, 0x3c088889, 0xb9500d01, 0x3638ef1b, 0xb2d72f34, 0x2f2ec9d3};
static const u32 cosine_terms[] = {0x3d2aaaab, 0xbab60b61, 0x37d00d01, 0xb493f27c, 0x310f74f6, 0xad47d74e};

#define NEGLIGIBLE_ANGLE 0x1p-27f
#define LARGEST_UNREDUCED from_bits(0x3f490fd8)

static float small_sine(float h, float l) {
    if (magnitude(h) < NEGLIGIBLE_ANGLE)
        return h;
    const float z = h * h;
    const float v = z * h;
    const float p = polynomial(z, sine_terms + 1, COUNT(sine_terms) - 1);
    return h - ((z * (l * 0.5f - v * p) - l) - v * from_bits(sine_terms[0]));
}

static float small_cosine(float h, float l) {
    if (magnitude(h) < NEGLIGIBLE_ANGLE)
        return 1;
    const float z = h * h;
    const float e = z * (z * polynomial(z, cosine_terms, COUNT(cosine_terms))) - h * l;
    if (magnitude(h) < from_bits(0x3e99999a))
        return 1 - (z * 0.5f - e);
    const float q = magnitude(h) > 0.78125f ? 0.28125f : magnitude(h) / 4;
    return (1 - q) - ((z * 0.5f - q) - e);
}

/* pi/2, with more of it taken off at each stage. */
static const Split quarter_turn[] = {
    {0x1.921fp+0f, 0x1.6a8886p-17f}, {0x1.6a88p-17f, 0x1.0b461p-34f}, {0x1.0b46p-34f, 0x1.1a6264p-54f}};

/* Takes `n` quarter turns off `a`. The remainder is head - tail. */
static Split reduce_large_angle(float a, s32 n) {
    static const u32 near_multiple[] = {0, 0x3fc90f, 0x40490f, 0x4096cb, 0x40c90f};
    static const s32 bits_lost_allowed[] = {0, 8, 25};
    const float count = n;
    float r = a - count * quarter_turn[0].head;
    float w = count * quarter_turn[0].tail;
    /* The camera passes no more than pi, so the table stops at a whole turn. */
    if (n < COUNT(near_multiple) && bits_of(a) >> 8 != near_multiple[n])
        return (Split){r, w};
    for (int stage = 1; stage < 3 && exponent_of(a) - exponent_of(r - w) > bits_lost_allowed[stage];
         ++stage) {
        const float u = count * quarter_turn[stage].head;
        const float finer = r - u;
        w = count * quarter_turn[stage].tail - ((r - finer) - u);
        r = finer;
    }
    return (Split){r, w};
}

/* The sine of `a`, which is above pi/4, plus `extra` quarter turns. */
static float reduced_sine(float a, s32 extra) {
    s32 n = 1;
    Split rest = {a - quarter_turn[0].head, quarter_turn[0].tail};
    if (a >= from_bits(0x4016cbe4)) {
        n = (s32)(a * from_bits(0x3f22f984) + 0.5f);
        rest = reduce_large_angle(a, n);
    } else if (bits_of(a) >> 4 == bits_of(HALF_PI) >> 4) {
        rest = (Split){rest.head - quarter_turn[1].head, quarter_turn[1].tail};
    }
    const float h = rest.head - rest.tail;
    const float l = (rest.head - h) - rest.tail;
    const u32 quarters = (u32)n + extra;
    const float value = quarters & 1 ? small_cosine(h, l) : small_sine(h, l);
    return quarters & 2 ? -value : value;
}

float sine(float x) {
    const float a = magnitude(x);
    if (a > LARGEST_UNREDUCED)
        return with_sign_of(x, reduced_sine(a, 0));
    if (a < NEGLIGIBLE_ANGLE)
        return x;
    const float z = a * a;
    return with_sign_of(x, a + z * a * polynomial(z, sine_terms, COUNT(sine_terms)));
}

float cosine(float x) {
    const float a = magnitude(x);
    return a > LARGEST_UNREDUCED ? reduced_sine(a, 1) : small_cosine(a, 0);
}

static float arctangent_series(float u) {
    static const u32 even[] = {0x3eaaaaab, 0x3e124925, 0x3dba2e6e, 0x3d886b35, 0x3d4bda59, 0x3c8569d7};
    static const u32 odd[] = {0xbe4ccccd, 0xbde38e38, 0xbd9d8795, 0xbd6ef16b, 0xbd15a221};
    const float z = u * u;
    const float w = z * z;
    return u * (z * polynomial(w, even, COUNT(even)) + w * polynomial(w, odd, COUNT(odd)));
}

/* A known angle, given by the bits of its head and tail, plus the arctangent of `u`. */
static float arctangent_from(u32 head, u32 tail, float u) {
    return from_bits(head) - ((arctangent_series(u) - from_bits(tail)) - u);
}

static float positive_arctangent(float a) {
    if (a < 0x1p-29f)
        return a;
    if (a < 0.4375f)
        return a - arctangent_series(a);
    if (a < 0.6875f)
        return arctangent_from(0x3eed6338, 0x31ac3769, ((a + a) - 1) / (a + 2));
    if (a < 1.1875f)
        return arctangent_from(0x3f490fda, 0x33222168, (a - 1) / (a + 1));
    if (a < 2.4375f)
        return arctangent_from(0x3f7b985e, 0x33140fb4, (a - 1.5f) / (a * 1.5f + 1));
    if (a < 0x1p34f)
        return arctangent_from(0x3fc90fda, 0x33a22168, -1 / a);
    return from_bits(0x3fc90fda);
}

float arctangent2(float y, float x) {
    const Split half_turn = {from_bits(0x40490fda), from_bits(0x34222168)};
    const bool is_behind = bits_of(x) >> 31;
    if (x == 1)
        return with_sign_of(y, positive_arctangent(magnitude(y)));
    if (y == 0)
        return is_behind ? with_sign_of(y, half_turn.head) : y;
    if (x == 0)
        return with_sign_of(y, HALF_PI);

    const s32 exponent_gap = (s32)(bits_of(magnitude(y)) - bits_of(magnitude(x))) >> 23;
    float z = 0;
    if (exponent_gap > 60)
        z = from_bits(0x3fc90fdc);
    else if (!is_behind || exponent_gap >= -60)
        z = positive_arctangent(magnitude(y / x));
    return with_sign_of(y, is_behind ? half_turn.head - (z - half_turn.tail) : z);
}

/* The processor's own root is cut toward zero. `x` is not negative. */
float nearest_root(float x) {
    if (exponent_of(x) == 0)
        return x;
    const u32 biased = exponent_of(x) + 127;
    const u64 square = (u64)significand_of(x) << (25 + (biased & 1));
    u32 root = 0; /* It gets one bit more than a float has. */
    for (u32 bit = 1 << 24; bit != 0; bit >>= 1) {
        if (wide_product(root | bit, root | bit) <= square)
            root |= bit;
    }
    return from_bits(((biased / 2 - 1) << 23) + (root + 1) / 2);
}

s16 angle_to_16(float radians) {
    return (s16)(s32)(32768 * (PI + radians) / PI - 32768);
}

float angle_from_16(s16 angle) {
    return PI * angle / 32768;
}

float bearing(float dx, float dy) {
    float heading = HALF_PI + arctangent2(dy, dx);
    if (heading > PI)
        heading -= TWO_PI;
    return heading < -PI ? heading + TWO_PI : heading;
}

/* The profile has a stub for this, as the game's has. */
__attribute__((noipa)) s32 random_draw(void) {
    __builtin_trap();
}

/* Rounds to a multiple of 2^bits, a tie to an even one. */
static u64 round_off(u64 n, int bits) {
    return (n + (1ull << (bits - 1)) - 1 + (n >> bits & 1)) >> bits << bits;
}

/* size * (draw / 2^31). The game works in software doubles, so this rounds to 53 bits and then to 24. */
float random_between_signs(float size) {
    const s32 draw = random_draw();
    const u32 sign = (bits_of(size) ^ (u32)draw) & 0x80000000;
    if (draw == 0 || size == 0)
        return from_bits(sign);

    u64 product = wide_product(significand_of(size), draw < 0 ? -(u32)draw : (u32)draw);
    s32 exponent = exponent_of(size) + 8;
    for (; !(product >> 62); product <<= 1)
        --exponent;
    const u32 significand = round_off(round_off(product, 63 - 53), 63 - 24) >> (63 - 24);
    return from_bits(exponent > 0 ? sign | (((exponent - 1) << 23) + significand) : sign);
}
