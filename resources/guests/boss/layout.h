/* The structs of .hack//Infection (SLUS_202.67) that its boss camera uses. */
#pragma once

#include "maths.h"

typedef struct {
    UNUSED_BYTES(0x00, 0x40);
    Vec4 position;
    UNUSED_BYTES(0x50, 0x60);
    Vec4 rotation; /* z is the heading. */
} Character;
CHECK_OFFSET(Character, position, 0x40);
CHECK_OFFSET(Character, rotation, 0x60);

typedef struct {
    Character body;
    UNUSED_BYTES(0x070, 0x104);
    float run_speed;
    UNUSED_BYTES(0x108, 0x290);
    Vec4 step;
} Player;
CHECK_OFFSET(Player, run_speed, 0x104);
CHECK_OFFSET(Player, step, 0x290);

enum {
    MODE_PAD,
    MODE_EASING_IN,
    MODE_EASING_OUT,
    MODE_DRAWING_BACK,
    MODE_COMING_BACK,
    MODE_FREE,
    MODE_END_FREE
};

/* ccBossCam, with the game's names. Where the members marked ? lie in Infection is not known. */
typedef struct {
    u8 lock;
    u8 init_lock;          /* InitLock */
    u8 quake_pending;      /* QuakeFlg */
    u8 pitch_follows_zoom; /* RenXrotFlg */
    s32 mode;              /* ResetFlg */
    Vec4 view, pos, rot;   /* CamView, CamPos, CamRot */
    Vec4 kept_view, kept_pos, kept_rot;
    UNUSED_BYTES(0x70, 0xA0);
    Vec4 transfer;
    Vec4 move_transfer;  /* MoveTransfer */
    Vec4 quake_offset;   /* Quakevector */
    s32 range_goal;      /* ? */
    const Vec4* target;  /* PView ? */
    float max_range;     /* MaxRenge */
    float pitch;         /* Xrot */
    s16 heading16;       /* deg */
    s16 target16;        /* memDircZ */
    s16 turn_limit;      /* RemitRotMax */
    s16 turn_limit_base; /* RemitRot */
    s32 count;
    UNUSED_BYTES(0xEC, 0x100);
    float sway;       /* ZrotCont */
    float pitch_base; /* BasisRot */
    float pitch_span; /* LimitRot */
    s32 camera_type;
    UNUSED_BYTES(0x110, 0x120);
    s32 range_started; /* ? */
    float range_saved; /* ? */
    u8 ex_lock;
    u8 sway_enabled;           /* ZrotControlFlg */
    const Character* followed; /* tempChar */
    UNUSED_BYTES(0x130, 0x140);
} BossCam;
CHECK_OFFSET(BossCam, mode, 0x04);
CHECK_OFFSET(BossCam, view, 0x10);
CHECK_OFFSET(BossCam, kept_view, 0x40);
CHECK_OFFSET(BossCam, transfer, 0xA0);
CHECK_OFFSET(BossCam, move_transfer, 0xB0);
CHECK_OFFSET(BossCam, max_range, 0xD8);
CHECK_OFFSET(BossCam, heading16, 0xE0);
CHECK_OFFSET(BossCam, count, 0xE8);
CHECK_OFFSET(BossCam, sway, 0x100);
CHECK_OFFSET(BossCam, camera_type, 0x10C);
CHECK_OFFSET(BossCam, ex_lock, 0x128);
CHECK_OFFSET(BossCam, followed, 0x12C);
CHECK_SIZE(BossCam, 0x140);

typedef struct {
    Character body;
    UNUSED_BYTES(0x070, 0x14C);
    BossCam* cam; /* bossCam. Null if the boss never made one. */
    s32 running;  /* bossCamSW */
} Boss;
CHECK_OFFSET(Boss, cam, 0x14C);
CHECK_OFFSET(Boss, running, 0x150);

/* ccCam. */
typedef struct {
    UNUSED_BYTES(0x00, 0x10);
    Matrix world_view;
} Lens;
CHECK_OFFSET(Lens, world_view, 0x10);

/* ccView. */
typedef struct {
    UNUSED_BYTES(0x00, 0xD0);
    Matrix world_screen;
} Screen;
CHECK_OFFSET(Screen, world_screen, 0xD0);

typedef struct {
    Vec4 eye, look_at, rot;
    UNUSED_BYTES(0x30, 0x50);
    Lens* lens;
    float distance;
    s16 yaw16, pitch16;
    UNUSED_BYTES(0x5C, 0x70);
} Camera;
CHECK_OFFSET(Camera, lens, 0x50);
CHECK_OFFSET(Camera, yaw16, 0x58);
CHECK_SIZE(Camera, 0x70);

enum { BUTTON_L2 = 0x1, BUTTON_R2 = 0x2, BUTTON_L1 = 0x4, BUTTON_R1 = 0x8 };

typedef struct {
    UNUSED_BYTES(0x00, 0x48);
    u8 left_power, right_power;
    float left_angle, right_angle;
    UNUSED_BYTES(0x54, 0x5C);
    u8 l1_pressure, r1_pressure, l2_pressure, r2_pressure;
    UNUSED_BYTES(0x60, 0x64);
    u32 held;
} Pad;
CHECK_OFFSET(Pad, left_angle, 0x4C);
CHECK_OFFSET(Pad, l1_pressure, 0x5C);
CHECK_OFFSET(Pad, held, 0x64);

/* ccSys. */
typedef struct {
    UNUSED_BYTES(0x000, 0x268);
    Pad pad;
} SystemData;
CHECK_OFFSET(SystemData, pad, 0x268);

typedef struct {
    UNUSED_BYTES(0x0000, 0x8429);
    u8 scheme; /* B-1 or B-2. */
} SaveData;
