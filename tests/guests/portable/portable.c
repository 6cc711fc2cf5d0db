/* Functions whose results must be the same on each console and on the host, which compiles this as C++. */

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;

#define OUT_OF_LINE __attribute__((noinline))

static u32 mixed(u32 hash, u32 value) {
    return (hash << 5 | hash >> 27) * 33 ^ value;
}

static u32 mixedWide(u32 hash, u64 value) {
    return mixed(mixed(hash, (u32)value), (u32)(value >> 32));
}

u32 branches(u32 a, u32 b) {
    const int x = (int)a;
    const int y = (int)b;
    u32 hash = (a < b) + 2U * (x < y) + 4U * (x <= 0) + 8U * (y > 0) + 16U * (a == b) + 32U * (x >= -5);
    for (u32 n = a % 1000 + 1; n != 1; n = n % 2 ? 3 * n + 1 : n / 2) {
        if (x < 0 && n > 100)
            hash += n;
        else if (y >= 0 || n == 16)
            hash = mixed(hash, n);
        else
            hash -= b;
    }
    return hash;
}

u32 switches(u32 a, u32 b) {
    for (u32 step = 0; step < 40; ++step) {
        switch ((a + step) % 11) {
        case 0: b += a; break;
        case 1: b ^= b >> 7; break;
        case 2: b = ~(b | step); break;
        case 3: b <<= step % 32; break;
        case 4: b = (u32)((int)b >> step % 32); break;
        case 5: b = b / (step + 1) + b % (a | 1); break;
        case 6: b = (u32)((int)b / -7 + (int)b % (int)(step + 1)); break;
        case 7: b = (u32)((int)b / 16); break;
        case 8: b = b * a + 12345; break;
        default: b -= step;
        }
        a = mixed(a, b);
    }
    return a;
}

/* It keeps enough alive across its calls that -Os on PowerPC uses the library to restore registers. */
OUT_OF_LINE static u32 tree(u32 depth, u32 a, u32 b) {
    if (depth == 0)
        return a ^ b;
    const u32 left = tree(depth - 1, b, a + depth);
    const u32 right = tree(depth - 1, left, b * 3);
    return mixed(left + a, right - b) + depth;
}

u32 recursion(u32 a, u32 b) {
    static u32 (*const volatile functions[])(u32, u32) = {branches, switches};
    return functions[a % 2](tree(7, a, b), b);
}

u32 widths(u32 a, u32 b) {
    static volatile u8 bytes[9];
    static volatile signed char signedBytes[9];
    static volatile u16 halves[9];
    static volatile short signedHalves[9];
    static volatile u32 words[9];
    static volatile u64 doubleWords[9];
    for (u32 i = 0; i < 9; ++i) {
        a = mixed(a, b);
        bytes[i] = (u8)a;
        signedBytes[i] = (signed char)(a >> 3);
        halves[i] = (u16)(a >> 5);
        signedHalves[i] = (short)(a >> 9);
        words[i] = a;
        doubleWords[i] = (u64)a << 19;
    }
    for (u32 i = 9; i-- > 0;) {
        b = mixed(mixed(mixed(b, bytes[i]), (u32)signedBytes[i]), halves[i]);
        b = mixedWide(mixed(mixed(b, (u32)signedHalves[i]), words[i]), doubleWords[i]);
    }
    return b;
}

/* Its size is odd, so in an array each member takes every alignment. */
struct __attribute__((packed)) Packed {
    u8 tag;
    u32 word;
    short half;
    u64 wide;
};

OUT_OF_LINE static void copyPacked(struct Packed* to, const struct Packed* from) {
    *to = *from;
    to->word += to->tag;
}

u32 unaligned(u32 a, u32 b) {
    struct Packed from[8];
    struct Packed to[8];
    for (u32 i = 0; i < 8; ++i) {
        a = mixed(a, b);
        from[i].tag = (u8)a;
        from[i].word = a * 7;
        from[i].half = (short)(a >> 4);
        from[i].wide = (u64)a << 32 | (b + i);
        copyPacked(&to[7 - i], &from[i]);
    }
    for (u32 i = 0; i < 8; ++i)
        b = mixedWide(mixed(mixed(b, to[i].word), (u32)to[i].half), to[i].wide);
    return b;
}

u32 wide(u32 a, u32 b) {
    const u64 x = (u64)a << 32 | b;
    const u64 y = (u64)((long long)(int)a * (int)b);
    u32 hash = mixedWide(mixedWide(mixedWide(0, x + y), x - y), x * y);
    hash = mixedWide(mixedWide(hash, (u64)a * b), 0 - x);
    hash = mixedWide(mixedWide(hash, x << b % 64), y >> a % 64);
    hash = mixedWide(hash, (u64)((long long)x >> (a + b) % 64));
    return hash + (x < y) + 2U * ((long long)x < (long long)y);
}

int smallData = -3;
u32 smallZeros;
const short smallConstants[2] = {-2, 7};

u32 globals(u32 a, u32 b) {
    *(volatile u32*)&smallZeros = smallZeros + a;
    const u32 hash = mixed(smallZeros, (u32)(smallData * *(const volatile short*)&smallConstants[b % 2]));
    smallZeros = 0;
    return hash;
}

OUT_OF_LINE u32 twelve(u32 a, int b, u32 c, int d, u32 e, int f, u32 g, int h, u32 i, int j, u32 k, int l) {
    const u32 all[] = {a, (u32)b, c, (u32)d, e, (u32)f, g, (u32)h, i, (u32)j, k, (u32)l};
    u32 hash = (j < 0) + 2U * (k > i) + 4U * (l < b);
    for (u32 n = 0; n < 12; ++n)
        hash = mixed(hash, all[n]);
    return hash;
}

u32 manyArguments(u32 a, u32 b) {
    return twelve(a, -1, b, -2, a + b, 3, a * b, 4, ~a, (int)b, ~b, (int)a) + 1;
}

#ifndef __mips_soft_float

/* Every result is exact, so the PS2's rounding does not show. */
u32 exactFloats(u32 a, u32 b) {
    const float x = (float)((int)(a % 1024) - 512) / 4;
    const float y = (float)(int)(b % 256 + 1);
    const float z = x * y + (x - y) * 0.5F;
    const u32 order = (x < y) + 2U * (x <= -y) + 4U * (z == x) + 8U * (z >= 0);
    return mixed(mixed(order, (u32)(int)z), (u32)(int)(__builtin_fabsf(-z) * 8));
}

float scaled(int factor, float x, int offset, float y) {
    return x * (float)factor + y - (float)offset;
}

#endif

#ifndef __mips__

u32 roundedFloats(u32 a, u32 b) {
    union {
        double number;
        u64 bits;
    } precise;
    union {
        float number;
        u32 bits;
    } single;
    precise.number = (double)a / ((double)(int)b + 0.3);
    single.number = (float)(int)a * 0.001F;
    u32 hash = 0;
    for (u32 i = 1; i < 20; ++i) {
        single.number = __builtin_fmaf(single.number, 0.7F, (float)precise.number) / (float)i - 1.1F;
        precise.number = __builtin_fma(precise.number, -0.9, (double)single.number) * 1.01;
        hash = mixed(mixedWide(hash, precise.bits), single.bits);
    }
    return hash;
}

#endif

/* For the benchmark: a sort and a checksum, with the mix of loads, stores and branches of ordinary code. */
u32 workload(u32 a, u32 b) {
    static u32 numbers[64];
    for (u32 i = 0; i < 64; ++i) {
        a = mixed(a, b + i);
        u32 place = i;
        for (; place > 0 && numbers[place - 1] > a; --place)
            numbers[place] = numbers[place - 1];
        numbers[place] = a;
    }
    for (u32 i = 0; i < 64; ++i)
        b = mixed(b, numbers[i]);
    return switches(b, tree(5, a, b));
}
