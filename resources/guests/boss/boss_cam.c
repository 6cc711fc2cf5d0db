/* The boss camera: its update, and what a boss may ask of it. */
#include "camera.h"

/* How far one 16-bit angle is from another. */
#ifdef PLANTED_BUG
typedef s32 Turn;
#else
typedef s16 Turn;
#endif

enum { DEAD_BAND = 112, ARRIVAL_GAP = 128, PATIENT_FRAMES = 20, TURN_LIMIT = 1280 };
enum { LOCKED_BY_FREE_CAMERA = 0x01, LOCKED_BY_RANGE = 0x10 };

static const Vec4 origin = {0, 0, 0, 1};

void boss_cam_construct(BossCam* cam, const Vec4* transfer, const Vec4* target) {
    cam->target = target;
    cam->followed = &player->body;
    vu0_copy(&cam->transfer, transfer);
    vu0_copy(&cam->move_transfer, transfer);
    vu0_copy(&cam->pos, &cam->followed->position);
    vu0_copy(&cam->rot, &origin);
    vu0_copy(&cam->quake_offset, &origin);
    cam->init_lock = cam->pitch_follows_zoom = true;
    cam->turn_limit = cam->turn_limit_base = TURN_LIMIT;
    cam->max_range = 1000;
    cam->pitch_span = 1;
    cam->camera_type = is_scheme_a() ? 0 : 1;
    camera_change(BOSS_CAMERA);
}

static void boss_cam_find_boss(BossCam* cam) {
    const Vec4* from = &cam->followed->position;
    cam->target16 = angle_to_16(bearing(cam->target->x - from->x, cam->target->y - from->y));
    cam->heading16 = angle_to_16(cam->rot.z);
}

static void boss_cam_turn(BossCam* cam) {
    const Turn difference = cam->target16 - cam->heading16;
    /* Half a turn has the size -32768, so it falls in the dead band and is snapped to. */
    const Turn size = __builtin_abs(difference);
    s32 pull = difference;
    if (!cam->init_lock && size > cam->turn_limit) {
        pull = difference > 0 ? cam->turn_limit : -cam->turn_limit;
        ++cam->count;
    }
    if (cam->count > PATIENT_FRAMES)
        pull = (s16)(2 * pull);
    if (size > DEAD_BAND && size < ARRIVAL_GAP) {
        pull = pull > 0 ? ARRIVAL_GAP : -ARRIVAL_GAP;
        cam->count = 2;
    }
    if (size < DEAD_BAND)
        pull = cam->count = 0;

    s16 next = cam->init_lock || pull == 0 ? cam->target16 : cam->heading16 + (pull >> 2);
    cam->init_lock = false;
    /* The game does not wrap this difference, so the heading never arrives across the seam. */
    if (__builtin_abs(cam->target16 - next) <= ARRIVAL_GAP) {
        next = cam->target16;
        cam->count = 0;
        cam->turn_limit = cam->turn_limit_base;
    }
    cam->rot.z = angle_from_16(next);
}

static float boss_cam_tilt(const BossCam* cam) {
    if (!cam->pitch_follows_zoom)
        return cam->pitch;
    const float left = cam->transfer.y + cam->max_range - cam->move_transfer.y;
    const float quotient = left / cam->max_range;
    const float share = left < 0 || quotient <= 0 ? 0 : quotient;
    return cam->pitch * (cam->pitch_base + share * cam->pitch_span);
}

static void boss_cam_place(BossCam* cam) {
    static const Vec4 ahead = {0, -1000, 0, 1};
    const bool is_usual_mode = cam->mode >= MODE_PAD && cam->mode <= MODE_COMING_BACK;
    Matrix level, tilted;
    vu0_identity(&level);
    vu0_identity(&tilted);
    if (is_usual_mode)
        vu0_turn_x(&tilted, boss_cam_tilt(cam));
    vu0_turn_z(&level, cam->rot.z);
    vu0_turn_z(&tilted, cam->rot.z);
    if (is_usual_mode) {
        vu0_turn_z(&level, cam->sway);
        vu0_turn_z(&tilted, cam->sway);
    }

    Vec4 offset;
    vu0_apply(&offset, &level, &cam->move_transfer);
    vu0_add(&cam->pos, &cam->followed->position, &offset);
    vu0_apply(&offset, &tilted, &ahead);
    vu0_add(&cam->view, &cam->pos, &offset);
}

static void boss_cam_publish(BossCam* cam) {
    Camera* published = camera(BOSS_CAMERA);
    if (cam->quake_pending) {
        vu0_add(&published->eye, &cam->pos, &cam->quake_offset);
        vu0_add(&published->look_at, &cam->view, &cam->quake_offset);
    } else {
        vu0_copy(&published->eye, &cam->pos);
        vu0_copy(&published->look_at, &cam->view);
    }
    cam->quake_pending = false;
    vu0_copy(&cam->quake_offset, &origin);
}

void boss_cam_main(BossCam* cam) {
    if (!cam->lock) {
        vu0_copy(&cam->view, cam->target); /* Only mode 3 reads this. */
        boss_cam_zoom(cam, &system_data->pad);
        boss_cam_find_boss(cam);
        boss_cam_turn(cam);
        boss_cam_place(cam);
    }
    boss_cam_publish(cam);
}

void boss_cam_quake(BossCam* cam, const Vec4* size) {
    cam->quake_offset.x = random_between_signs(size->x);
    cam->quake_offset.y = random_between_signs(size->y);
    cam->quake_offset.z = random_between_signs(size->z);
    cam->quake_pending = true;
}

void boss_cam_set_mode(BossCam* cam, s32 mode, float range) {
    cam->mode = mode;
    switch (mode) {
    case MODE_DRAWING_BACK:
        cam->range_goal = (s32)range;
        cam->ex_lock |= LOCKED_BY_RANGE;
        break;
    case MODE_COMING_BACK:
        cam->range_goal = (s32)range;
        cam->ex_lock &= ~LOCKED_BY_RANGE;
        break;
    case MODE_FREE:
        cam->ex_lock |= LOCKED_BY_FREE_CAMERA;
        cam->lock = true;
        vu0_copy(&cam->kept_pos, &cam->pos);
        vu0_copy(&cam->kept_view, &cam->view);
        vu0_copy(&cam->kept_rot, &cam->rot);
        break;
    case MODE_END_FREE:
        cam->ex_lock &= ~LOCKED_BY_FREE_CAMERA;
        cam->lock = false;
        vu0_copy(&cam->pos, &cam->kept_pos);
        vu0_copy(&cam->view, &cam->kept_view);
        camera_place(camera(BOSS_CAMERA), &cam->pos, &cam->view);
        cam->mode = MODE_PAD;
        break;
    }
}

void boss_camera_off(Boss* owner) {
    if (owner->cam == NULL || !owner->running)
        return;
    const Camera* last = camera(BOSS_CAMERA);
    camera_place(camera(FIELD_CAMERA), &last->eye, &last->look_at);
    /* The game leaves whatever was on its stack in y and w. */
    camera(FIELD_CAMERA)->rot = (Vec4){camera_pitch(last), 0, camera_heading(BOSS_CAMERA), 0};
    camera_change(FIELD_CAMERA);
    owner->running = false;
}

void boss_begin_death(Boss* owner, float distance, float height) {
    boss_camera_off(owner);
    Matrix facing;
    vu0_identity(&facing);
    vu0_turn_z(&facing, owner->body.rotation.z);
    vu0_turn_z(&facing, -HALF_PI);
    Vec4 offset = {distance, 0, height, 1};
    vu0_apply(&offset, &facing, &offset);

    /* The game works relative to the player, and that rounds. */
    const Vec4* at = &owner->body.position;
    const Vec4* centre = &player->body.position;
    const Vec4 eye = {(at->x - centre->x) + offset.x + centre->x, (at->y - centre->y) + offset.y + centre->y,
                      at->z + offset.z, 1};
    camera_place(camera(EVENT_CAMERA), &eye, at);
    camera_change(EVENT_CAMERA);
}
