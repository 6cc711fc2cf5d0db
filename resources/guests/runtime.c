/* The compiler calls these to copy and clear structs. */
#include "guest.h"

void* memcpy(void* to, const void* from, size_t size) {
    for (size_t i = 0; i < size; ++i)
        ((u8*)to)[i] = ((const u8*)from)[i];
    return to;
}

void* memset(void* to, int byte, size_t size) {
    for (size_t i = 0; i < size; ++i)
        ((u8*)to)[i] = (u8)byte;
    return to;
}
