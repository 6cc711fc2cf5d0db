/* What GCC calls on its own, and the PlayStations have no library for. */

typedef unsigned long long u64;

void* memcpy(void* to, const void* from, __SIZE_TYPE__ size) {
    for (__SIZE_TYPE__ i = 0; i < size; ++i)
        ((volatile char*)to)[i] = ((const char*)from)[i];
    return to;
}

#ifdef __mips__

u64 __muldi3(u64 a, u64 b) {
    u64 product = 0;
    for (; b != 0; a += a, b >>= 1)
        product += b & 1 ? a : 0;
    return product;
}

u64 __ashldi3(u64 value, int count) {
    while (count-- > 0)
        value += value;
    return value;
}

u64 __lshrdi3(u64 value, int count) {
    while (count-- > 0)
        value >>= 1;
    return value;
}

long long __ashrdi3(long long value, int count) {
    while (count-- > 0)
        value >>= 1;
    return value;
}

#endif
