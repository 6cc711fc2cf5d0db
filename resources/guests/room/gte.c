/* The geometry coprocessor. The assembler has no names for its registers or commands. */
#include "maths.h"

enum { IR0 = 8, IR1, IR2, IR3, MAC1 = 25, MAC2, MAC3, LZCS = 30, LZCR };

enum {
    SHIFTED = 1 << 19, /* The command drops 12 bits of fraction. */
    SQR = 0x0A00428,   /* The squares of IR1 to IR3. */
    GPF = 0x190003D,   /* IR1 to IR3, times IR0. */
    OP = 0x170000C,    /* The rotation's diagonal, crossed with IR1 to IR3. */
    MVMVA = 0x041E012, /* The rotation times IR1 to IR3, with no translation. */
};

#define SET_DATA(number, value) __asm__ volatile("mtc2 %0, $%1" : : "r"(value), "n"(number))
#define SET_CONTROL(number, value) __asm__ volatile("ctc2 %0, $%1" : : "r"(value), "n"(number))
#define GET_DATA(number, variable) __asm__ volatile("mfc2 %0, $%1\nnop" : "=r"(variable) : "n"(number))
/* A write takes two instructions to arrive. */
#define WAIT() __asm__ volatile("nop\nnop")
#define RUN(command) __asm__ volatile("nop\nnop\ncop2 %0" : : "n"(command))

/* These registers take 16 bits. */
INLINE void set_operand(Vector v) {
    SET_DATA(IR1, v.x);
    SET_DATA(IR2, v.y);
    SET_DATA(IR3, v.z);
}

INLINE Vector result(void) {
    Vector v;
    GET_DATA(MAC1, v.x);
    GET_DATA(MAC2, v.y);
    GET_DATA(MAC3, v.z);
    return v;
}

Vector gte_unit(Vector v) {
    set_operand(v);
    RUN(SQR);
    const Vector squares = result();
    const s32 sum = (u32)squares.x + squares.y + squares.z;
    if (sum <= 0) /* The game traps on the overflow. */
        return ZERO;

    s32 leading_zeros;
    SET_DATA(LZCS, sum);
    WAIT();
    GET_DATA(LZCR, leading_zeros);
    const s32 shift = (31 - leading_zeros) >> 1;
    const u32 index = (u32)sum << (leading_zeros & ~1) >> 24;

    SET_DATA(IR0, reciprocal_roots[index - 64]);
    set_operand(v);
    RUN(GPF);
    const Vector product = result();
    return (Vector){product.x >> shift, product.y >> shift, product.z >> shift};
}

Vector gte_cross(Vector a, Vector b) {
    SET_CONTROL(0, a.x);
    SET_CONTROL(2, a.y);
    SET_CONTROL(4, a.z);
    set_operand(b);
    RUN(OP | SHIFTED);
    return result();
}

Vector gte_apply(const Matrix* matrix, Vector v) {
    typedef u32 __attribute__((may_alias)) TwoEntries;
    const TwoEntries* entries = (const TwoEntries*)matrix;
    SET_CONTROL(0, entries[0]);
    SET_CONTROL(1, entries[1]);
    SET_CONTROL(2, entries[2]);
    SET_CONTROL(3, entries[3]);
    SET_CONTROL(4, entries[4]);

    /* The vector is too wide for the registers, so it goes through in two parts. */
    set_operand((Vector){v.x >> 15, v.y >> 15, v.z >> 15});
    RUN(MVMVA);
    const Vector high = result();
    set_operand((Vector){v.x & 0x7FFF, v.y & 0x7FFF, v.z & 0x7FFF});
    RUN(MVMVA | SHIFTED);
    return plus(scaled(high, 8, 1), result());
}
