/* The game's three cameras, the field camera's rules on open ground, and the view matrices. */
#include "camera.h"

enum { RESTING_PITCH = 1512 };

static Lens lens_object;
static Screen screen_object;

Camera PLACED(cameras)[3];
Camera* PLACED(active_camera);
s16 PLACED(camera_id);
Screen* PLACED(screen) = &screen_object;

void camera_change(int id) {
    camera_id = id;
    active_camera = camera(id);
}

void camera_place(Camera* placed, const Vec4* eye, const Vec4* look_at) {
    vu0_copy(&placed->eye, eye);
    vu0_copy(&placed->look_at, look_at);
}

float camera_heading(int id) {
    const Camera* seen = camera(id);
    if (id == FIELD_CAMERA)
        return seen->rot.z;
    return arctangent2(seen->look_at.x - seen->eye.x, -(seen->look_at.y - seen->eye.y));
}

float camera_pitch(const Camera* seen) {
    Vec4 d;
    vu0_subtract(&d, &seen->look_at, &seen->eye);
    return arctangent2(seen->eye.z - seen->look_at.z, nearest_root(d.x * d.x + d.y * d.y));
}

static void field_camera_aim(float above_player) {
    Camera* field = camera(FIELD_CAMERA);
    field->rot = (Vec4){angle_from_16(field->pitch16), 0, angle_from_16(field->yaw16), 0};
    const float back = angle_from_16((s16)(angle_to_16(field->rot.z) + 32768));
    const float flat = field->distance * cosine(field->rot.x);
    const Vec4 offset = {flat * sine(back), -flat * cosine(back), field->distance * sine(field->rot.x), 0};

    vu0_copy(&field->look_at, &player->body.position);
    field->look_at.z += above_player;
    vu0_add(&field->eye, &field->look_at, &offset);
}

void cameras_start(void) {
    Camera* field = camera(FIELD_CAMERA);
    field->lens = &lens_object;
    field->yaw16 = angle_to_16(player->body.rotation.z);
    field->pitch16 = RESTING_PITCH;
    field->distance = 970;
    field_camera_aim(120);
    *camera(BOSS_CAMERA) = *camera(EVENT_CAMERA) = *field;
    camera_change(FIELD_CAMERA);
}

/* 0 for a button that is not held, or too lightly to count. */
static s32 button_turn(bool held, u8 pressure) {
    if (!held)
        return 0;
    if (pressure == 0)
        return 500;
    return pressure > 10 ? 2 * pressure + 364 : 0;
}

static s32 pad_turn(const Pad* pad) {
    const s32 by_stick = (s32)(pad->right_power * (2 * sine(pad->right_angle)));
    if (by_stick != 0 || !is_scheme_a())
        return by_stick;
    const s32 left = button_turn(pad->held & BUTTON_L1, pad->l1_pressure);
    return left != 0 ? left : -button_turn(pad->held & BUTTON_R1, pad->r1_pressure);
}

void field_camera_follow(const Pad* pad) {
    const float nearest = 280, farthest = 1950;
    Camera* field = camera(FIELD_CAMERA);
    field->distance = smaller(larger(field->distance + pad_zoom_step(pad), nearest), farthest);
    field->yaw16 += is_scheme_reversed() ? -pad_turn(pad) : pad_turn(pad);

    s16 pitch = RESTING_PITCH;
    if (!is_scheme_a())
        pitch = field->pitch16 - (s32)(pad->right_power * (2 * cosine(pad->right_angle)));
    if (pitch > 8191)
        pitch = 8191;
    const float least = 896 - 896 * ((farthest - field->distance) / (farthest - nearest));
    field->pitch16 = pitch < least ? (s32)least : pitch;
    field_camera_aim(140);
}

/* The game wraps the map about the player. On open ground only the rounding of that is left. */
INLINE Vec4 wrapped(const Vec4* point) {
    const Vec4* centre = &player->body.position;
    return (Vec4){(point->x - centre->x) + centre->x, (point->y - centre->y) + centre->y, point->z, point->w};
}

void camera_build_matrices(void) {
    /* 45 degrees across, onto 512 by 448 pixels around (2048, 2048). */
    static const Matrix projection = {{{0x1.3504f4p+9f, 0, 0, 0},
                                       {0, 0x1.6885c6p+9f, 0, 0},
                                       {2048, 0x1.fffffep+10f, -0x1.ffc0fep+10f, 1},
                                       {0, 0, 0x1.00007ep+31f, 0}}};
    static const Vec4 down_hint = {0, 0, -1, 0}, hint_from_above = {1, 0, 0, 0}, zero;

    const Vec4 eye = wrapped(&active_camera->eye);
    Vec4 right, down, ahead = wrapped(&active_camera->look_at);
    vu0_subtract(&ahead, &ahead, &eye);
    vu0_cross(&right, ahead.x == 0 && ahead.y == 0 ? &hint_from_above : &down_hint, &ahead);
    vu0_normalize(&right, &right);
    vu0_normalize(&ahead, &ahead);
    vu0_cross(&down, &ahead, &right);

    Matrix* view = &active_camera->lens->world_view;
    const Vec4 shift = {vu0_dot(&right, &eye), vu0_dot(&down, &eye), vu0_dot(&ahead, &eye), -1};
    view->v[0] = (Vec4){right.x, down.x, ahead.x, 0};
    view->v[1] = (Vec4){right.y, down.y, ahead.y, 0};
    view->v[2] = (Vec4){right.z, down.z, ahead.z, 0};
    vu0_subtract(&view->v[3], &zero, &shift);
    vu0_multiply(&screen->world_screen, &projection, view);
}
