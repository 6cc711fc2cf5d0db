/* The structs of Super Smash Bros. Melee (NTSC 1.02) that its standard camera uses. */
#pragma once

#include "maths.h"

typedef struct {
    float left, right, top, bottom;
} Bounds;

typedef struct {
    float left, right, top, bottom, radius;
} Extents;

enum { SUBJECT_ACTIVE, SUBJECT_INACTIVE, SUBJECT_AUTO };
enum { ON_LEDGE = 0x80, FORCE_INACTIVE = 0x40, WAS_FRAMED = 0x20 };

/* CmSubject. */
typedef struct Subject {
    struct Subject* next; /* The next newer one. */
    struct Subject* prev; /* The next older one, or the next free one. */
    s32 state;
    u8 flags;
    s16 state_timer;
    Vec3 pos;
    Vec3 bone_pos;
    float facing_dir;
    Extents ext;
    Extents target_ext;
    UNUSED_BYTES(0x54, 0x6C);
} Subject;
CHECK_OFFSET(Subject, state, 0x08);
CHECK_OFFSET(Subject, flags, 0x0C);
CHECK_OFFSET(Subject, state_timer, 0x0E);
CHECK_OFFSET(Subject, pos, 0x10);
CHECK_OFFSET(Subject, bone_pos, 0x1C);
CHECK_OFFSET(Subject, facing_dir, 0x28);
CHECK_OFFSET(Subject, ext, 0x2C);
CHECK_OFFSET(Subject, target_ext, 0x40);
CHECK_SIZE(Subject, 0x6C);

typedef struct {
    Vec3 smooth_look_at;
    Vec3 target_look_at;
    Vec3 smooth_eye;
    Vec3 target_eye;
    float fov;
    float target_fov;
} Transform;
CHECK_OFFSET(Transform, smooth_eye, 0x18);
CHECK_OFFSET(Transform, fov, 0x30);
CHECK_SIZE(Transform, 0x38);

typedef struct {
    float left, bottom, right, top;
    s32 count;
    float depth;
} FrameBox;
CHECK_SIZE(FrameBox, 0x18);

typedef struct {
    UNUSED_BYTES(0x00, 0x0C);
    Vec3 position;
} ViewPoint;

typedef struct {
    UNUSED_BYTES(0x00, 0x24);
    ViewPoint* eye;
    ViewPoint* look_at;
    UNUSED_BYTES(0x2C, 0x40);
    float fov;
    float aspect;
    float focal; /* The places of these two are the guest's choice. */
    Matrix to_view;
} View;
CHECK_OFFSET(View, eye, 0x24);
CHECK_OFFSET(View, look_at, 0x28);
CHECK_OFFSET(View, fov, 0x40);

typedef struct {
    UNUSED_BYTES(0x00, 0x28);
    View* view;
} GameObject;

enum { HOLD_OFF_PLANE = 0x20 };

typedef struct {
    GameObject* object;
    s32 mode;
    UNUSED_BYTES(0x008, 0x014);
    Transform main; /* The one on screen. */
    Transform copy; /* The same without the zoom pull. */
    Vec2 shake;
    UNUSED_BYTES(0x08C, 0x0A4);
    Vec2 quake;
    float quake_scale;
    UNUSED_BYTES(0x0B0, 0x2B0);
    float width_mean;
    float width_sum;
    s16 width_count;
    s16 zoom_hold;
    float zoom;
    float zoom_distance;
    UNUSED_BYTES(0x2C4, 0x399);
    u8 flags;
} Camera;
CHECK_OFFSET(Camera, main, 0x014);
CHECK_OFFSET(Camera, copy, 0x04C);
CHECK_OFFSET(Camera, shake, 0x084);
CHECK_OFFSET(Camera, quake, 0x0A4);
CHECK_OFFSET(Camera, width_mean, 0x2B0);
CHECK_OFFSET(Camera, zoom_hold, 0x2BA);
CHECK_OFFSET(Camera, zoom_distance, 0x2C0);
CHECK_OFFSET(Camera, flags, 0x399);
CHECK_SIZE(Camera, 0x39C);

typedef struct {
    Bounds bounds; /* Relative to the offset. */
    Vec2 offset;
    float fov; /* The camera reads the copy in the tuning table. */
    float pan_degrees;
    float yaw_gain;
    float pitch_gain;
    float track_ratio;
    UNUSED_BYTES(0x02C, 0x030);
    float track_smooth;
    float min_depth;
    float max_depth;
    UNUSED_BYTES(0x03C, 0x724);
    float floor_y;
    UNUSED_BYTES(0x728, 0x748);
} Stage;
CHECK_OFFSET(Stage, offset, 0x010);
CHECK_OFFSET(Stage, track_smooth, 0x030);
CHECK_OFFSET(Stage, floor_y, 0x724);
CHECK_SIZE(Stage, 0x748);

typedef struct {
    UNUSED_BYTES(0x00, 0x08);
    float pitch_ref, pitch_max, pitch_min;
    float yaw_max, yaw_min;
    float bias_near, bias_far, bias_spread_near, bias_spread_far;
    float look_rate_near, look_rate_far, look_spread_near, look_spread_far;
    float eye_rate;
    float fov, fov_rate;
    UNUSED_BYTES(0x48, 0x54);
    float quake_y_near, quake_x_near, quake_y_far, quake_x_far;
    UNUSED_BYTES(0x64, 0xD4);
    float zoom_rate, zoom_max, zoom_min, zoom_hold_frames, zoom_return;
    float quake_single_player;
    UNUSED_BYTES(0xEC, 0xF0);
} Tuning;
CHECK_OFFSET(Tuning, fov, 0x40);
CHECK_OFFSET(Tuning, quake_y_near, 0x54);
CHECK_OFFSET(Tuning, zoom_rate, 0xD4);
CHECK_SIZE(Tuning, 0xF0);

typedef struct {
    UNUSED_BYTES(0x00, 0x34);
    float aspect;
} ViewDescriptor;
CHECK_SIZE(ViewDescriptor, 0x38);

typedef struct {
    UNUSED_BYTES(0x00, 0x2C);
    float cstick_y;
    UNUSED_BYTES(0x30, 0x44);
} Pad;
CHECK_SIZE(Pad, 0x44);
