/* What all the demo guests share. They are freestanding: there is no C library and no libgcc. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef signed char s8;
typedef unsigned char u8;
typedef short s16;
typedef unsigned short u16;
typedef int s32;
typedef unsigned int u32;
typedef long long s64;
typedef unsigned long long u64;

/* The profiles' field maps hold the same numbers, so a struct that drifts from them must not compile. */
#define CHECK_OFFSET(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)
#define CHECK_SIZE(type, size) _Static_assert(sizeof(type) == (size), #type)

/* Bytes from `from` up to `to` that the game has and the guest does not use. */
#define UNUSED_BYTES(from, to) u8 unused_##from[(to) - (from)]

/* Puts a global where the guest's memory.ld says: at the game's own address. */
#define PLACED(name) __attribute__((section(".game." #name))) name

/* Only what is marked so is inlined. Everything else keeps its name in a disassembly. */
#define INLINE static inline __attribute__((always_inline))

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
