#include "maths.h"

enum { QUARTER_TURN = 1024 };

s16 PLACED(sines)[QUARTER_TURN + 1];
s16 PLACED(reciprocal_roots)[192];

static u32 integer_root(u32 n) {
    u32 root = 0;
    for (u32 bit = 1u << 30; bit != 0; bit >>= 2) {
        const u32 trial = root + bit;
        root >>= 1;
        if (n >= trial) {
            n -= trial;
            root += bit;
        }
    }
    return root;
}

/* With 30 bits of fraction. */
INLINE u32 fine_product(u32 a, u32 b) {
    return (u64)a * b >> 30;
}

/* Taylor's series, which is good enough to round every entry as the console's library has it. */
static s16 quarter_wave(u32 angle) {
    const u32 half_pi = 1686629713;
    const u32 x = fine_product(half_pi, angle << 20);
    const u32 square = fine_product(x, x);
    u32 sum = 1 << 30;
    for (u32 power = 15; power > 1; power -= 2)
        sum = (1 << 30) - fine_product(square, sum) / (power * (power - 1));
    return (fine_product(x, sum) + (1 << 17)) >> 18;
}

void maths_fill_tables(void) {
    for (int angle = 0; angle <= QUARTER_TURN; ++angle)
        sines[angle] = quarter_wave(angle);
    for (int i = 0; i < COUNT(reciprocal_roots); ++i)
        reciprocal_roots[i] = integer_root((1 << 30) / (64 + i));
}

s32 sine(s32 angle) {
    const s32 in_half = angle & (2 * QUARTER_TURN - 1);
    const s32 size = sines[in_half <= QUARTER_TURN ? in_half : 2 * QUARTER_TURN - in_half];
    return angle & 2 * QUARTER_TURN ? -size : size;
}

s32 cosine(s32 angle) {
    return sine(angle + QUARTER_TURN);
}

s32 vector_length(Vector v) {
    const u32 x = __builtin_abs(v.x), y = __builtin_abs(v.y), z = __builtin_abs(v.z);
    return (x | y | z) >= 65536 ? 0 : (s16)integer_root(x * x + y * y + z * z);
}

s32 share_of(s32 whole, u32 numerator, u32 denominator) {
    const u64 product = (u64)(u32)__builtin_abs(whole) * numerator;
    u32 remainder = product >> 32, quotient = product;
    if (remainder == 0) {
        quotient /= denominator;
    } else {
        /* The processor divides only 32 bits, so this is long division. */
        for (int bit = 0; bit < 32; ++bit) {
            remainder = remainder << 1 | quotient >> 31;
            quotient <<= 1;
            if (remainder >= denominator) {
                remainder -= denominator;
                ++quotient;
            }
        }
    }
    return whole < 0 ? -quotient : quotient;
}
