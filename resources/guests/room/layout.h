/* The structs of Rugrats: Search for Reptar (SLUS_006.50) that its camera uses. y points down. */
#pragma once

#include "maths.h"

typedef struct {
    Matrix view; /* The rows are right, down and forward. */
    Vector eye;
    UNUSED_BYTES(0x20, 0x4A);
    s16 just_set_up; /* The game's mode is here, and may mean more. */
    UNUSED_BYTES(0x4C, 0x80);
    s32 room;
    UNUSED_BYTES(0x84, 0x98);
    Vector velocity;
    UNUSED_BYTES(0xA4, 0xAC);
} Camera;
CHECK_OFFSET(Camera, eye, 0x14);
CHECK_OFFSET(Camera, just_set_up, 0x4A);
CHECK_OFFSET(Camera, room, 0x80);
CHECK_OFFSET(Camera, velocity, 0x98);
CHECK_SIZE(Camera, 172);

typedef struct {
    UNUSED_BYTES(0x00, 0x14);
    Vector look_at;
} Target;
CHECK_OFFSET(Target, look_at, 0x14);

enum { PLAYER_MOVED = 32 };

typedef struct {
    UNUSED_BYTES(0x000, 0x004);
    Matrix facing; /* From his frame, where +z is ahead, to the world. */
    Vector position;
    s16 heading;
    UNUSED_BYTES(0x026, 0x03B);
    s8 room;
    UNUSED_BYTES(0x03C, 0x148);
    s32 floor_y;
    UNUSED_BYTES(0x14C, 0x15C);
    s16 character;
    UNUSED_BYTES(0x15E, 0x184);
    s32 speed;
    u32 flags;
    UNUSED_BYTES(0x18C, 0x66C);
} Player;
CHECK_OFFSET(Player, facing, 0x004);
CHECK_OFFSET(Player, position, 0x018);
CHECK_OFFSET(Player, heading, 0x024);
CHECK_OFFSET(Player, room, 0x03B);
CHECK_OFFSET(Player, floor_y, 0x148);
CHECK_OFFSET(Player, character, 0x15C);
CHECK_OFFSET(Player, speed, 0x184);
CHECK_OFFSET(Player, flags, 0x188);
CHECK_SIZE(Player, 1644);

enum { ROOM_HAS_CAMERA = 4 };

typedef struct {
    UNUSED_BYTES(0x00, 0x0C);
    u32 flags;
    Vector min; /* y is the ceiling. */
    UNUSED_BYTES(0x1C, 0x20);
    Vector max; /* y is the floor. */
    UNUSED_BYTES(0x2C, 0x5D);
    u8 camera_byte;
    UNUSED_BYTES(0x5E, 0x70);
} Room;
CHECK_OFFSET(Room, flags, 0x0C);
CHECK_OFFSET(Room, min, 0x10);
CHECK_OFFSET(Room, max, 0x20);
CHECK_OFFSET(Room, camera_byte, 0x5D);
CHECK_SIZE(Room, 112);

/* Each button's samples, the newest in bit 0. */
typedef struct {
    UNUSED_BYTES(0, 4);
    u32 history[20];
} Pad;
CHECK_SIZE(Pad, 21 * 4);

enum { BUTTON_L2 = 8, BUTTON_R2, BUTTON_L1, BUTTON_R1 };

typedef struct {
    s32 yaw, pitch, to_yaw, to_pitch;
} Glance;

/* The bits of `flags`. Those for y and z follow those for x. */
enum {
    SWING_NEG = 0x4,
    SWING_POS = 0x8,
    GLANCE_BACK = 0x20,
    RESTING = 0x40,
    LINED_UP = 0x80,
    SPACED = 0x100,
    LOOK_CHASING = 0x400,
    AT_HEIGHT = 0x800,
    WAS_NEG = 0x8000,
    WAS_POS = 0x10000,
    UP_X = 0x100000,
    DOWN_X = 0x1000000,
    HELD_X = 0x8000000,
};
