#pragma once

#include "layout.h"

enum { MAX_SUBJECTS = 70 };

extern Camera camera;
extern Stage stage;
extern Tuning tuning;
extern float weights[5]; /* By the number of framed subjects. */
extern ViewDescriptor view_descriptor;
extern Pad pads[4];
extern Subject* subject_pool;
extern Subject* newest_subject;

/* The game adds the offset on every read. */
INLINE Bounds stage_bounds(void) {
    return (Bounds){stage.bounds.left + stage.offset.x, stage.bounds.right + stage.offset.x,
                    stage.bounds.top + stage.offset.y, stage.bounds.bottom + stage.offset.y};
}

/* The same, but only as far down as subjects are followed. */
INLINE Bounds followed_bounds(void) {
    Bounds bounds = stage_bounds();
    bounds.bottom = larger(bounds.bottom, stage.floor_y + 1);
    return bounds;
}

INLINE float box_spread(const FrameBox* box) {
    return larger(box->right - box->left, box->top - box->bottom);
}

/* subjects.c */
void subjects_allocate(int count);
void subject_reset(Subject* subject, s32 state);
Subject* subject_create(s32 state);
void subject_remove(Subject* subject);
bool subject_check(Subject* subject); /* Whether it is framed. Asking changes it. */
void subjects_ease_extents(void);

/* targets.c */
void camera_measure_box(FrameBox* box, const Transform* transform);
void camera_aim_at_box(const FrameBox* box, Transform* transform);
void camera_slide_into_bounds(Transform* transform);

/* camera.c */
void camera_reset(int pool_size);
void camera_update(void);
void camera_update_and_snap(void);

/* view.c */
extern GameObject camera_object;
void camera_draw(void);

/* match.c: what the camera asks the rest of the game. */
typedef struct Fighter Fighter;
enum { CHARACTER_SANDBAG = 0x1F };
void* allocate(u32 size);
bool match_is_single_player(void);
int player_pad_port(int slot);
int player_character(int slot);
Fighter* player_fighter(int slot); /* Null if there is none. */
Subject* fighter_subject(Fighter* fighter);
bool fighter_is_dead(Fighter* fighter);
void fighter_position(Fighter* fighter, Vec3* position);
