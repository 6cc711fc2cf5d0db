#pragma once

#include "layout.h"

enum { FIELD_CAMERA = 1, BOSS_CAMERA, EVENT_CAMERA };

extern Camera cameras[3];
extern s16 camera_id;
extern Player* player;
extern SystemData* system_data;
extern SaveData* save_data;

INLINE Camera* camera(int id) {
    return &cameras[id - 1];
}

/* Schemes A zoom with the right stick, and schemes B with the shoulder buttons. */
INLINE bool is_scheme_a(void) {
    return save_data->scheme < 2;
}

/* A-2 and B-2 turn the other way. */
INLINE bool is_scheme_reversed(void) {
    return save_data->scheme & 1;
}

/* cameras.c */
void cameras_start(void);
void camera_change(int id);
void camera_place(Camera* placed, const Vec4* eye, const Vec4* look_at);
float camera_heading(int id);
float camera_pitch(const Camera* seen);
void field_camera_follow(const Pad* pad);
void camera_build_matrices(void);

/* zoom.c */
float pad_zoom_step(const Pad* pad);
void boss_cam_zoom(BossCam* cam, const Pad* pad);

/* boss_cam.c */
void boss_cam_construct(BossCam* cam, const Vec4* transfer, const Vec4* target);
void boss_cam_main(BossCam* cam);
void boss_cam_quake(BossCam* cam, const Vec4* size);
void boss_cam_set_mode(BossCam* cam, s32 mode, float range);
void boss_camera_off(Boss* owner);
void boss_begin_death(Boss* owner, float distance, float height);
