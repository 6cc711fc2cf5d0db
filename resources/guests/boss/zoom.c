/* How far back the eye stands, which is move_transfer.y, and how far the pad has swayed it. */
#include "camera.h"

static float zoom_rate(u8 pressure) {
    if (pressure == 0)
        return 125.25f;
    return pressure <= 128 ? 30 : 30 + 0.75f * (pressure - 128);
}

float pad_zoom_step(const Pad* pad) {
    if (is_scheme_a()) {
        const float gain = 0x1.99999ap-2f; /* 0.4 */
        const float down = pad->right_power * cosine(pad->right_angle);
        if (down > 64)
            return (down - 32) * gain;
        return down < -64 ? (down + 32) * gain : 0;
    }
    if (pad->held & BUTTON_R2)
        return zoom_rate(pad->r2_pressure);
    return pad->held & BUTTON_R1 ? -zoom_rate(pad->r1_pressure) : 0;
}

static float sway_rate(u8 pressure) {
    const float least = 0x1.eb851ep-7f;     /* 0.015 */
    const float boost = 0x1.47ae14p-4f;     /* 0.08 */
    const float per_step = 0x1.a36e2ep-11f; /* 0.0008 */
    if (pressure == 0)
        return least + boost;
    return pressure <= 155 ? least : least + per_step * (pressure - 155);
}

static void boss_cam_sway(BossCam* cam, const Pad* pad) {
    const float lean = pad->right_power * sine(pad->right_angle);
    float amount = 0;
    if (magnitude(lean) > 1)
        amount = lean * 0x1.e2585p-13f; /* 0.00023 */
    else if (is_scheme_a() && (pad->held & BUTTON_L1))
        amount = sway_rate(pad->l1_pressure);
    else if (is_scheme_a() && (pad->held & BUTTON_R1))
        amount = -sway_rate(pad->r1_pressure);

    float sway = cam->sway;
    if (amount != 0)
        sway = is_scheme_reversed() ? sway - amount : sway + amount;
    cam->sway = smaller(larger(sway, -0.5f), 0.5f);
}

INLINE float near_end(const BossCam* cam) {
    return cam->transfer.y;
}

INLINE float far_end(const BossCam* cam) {
    return cam->transfer.y + cam->max_range;
}

static void boss_cam_follow_pad(BossCam* cam, const Pad* pad) {
    cam->camera_type = save_data->scheme;
    if (cam->ex_lock != 0)
        return;

    const bool leans = pad->right_power >= 2;
    const float angle = magnitude(pad->right_angle);
    const bool outward = is_scheme_a() ? leans && angle < PI / 4 : pad->held & BUTTON_R2;
    const bool inward = is_scheme_a() ? leans && angle > from_bits(0x4016cbe4) : pad->held & BUTTON_R1;
    /* Each nudge minds only its own end, so R1 and R2 together take the eye past the far one. */
    if (outward)
        cam->move_transfer.y = smaller(cam->move_transfer.y + pad_zoom_step(pad), far_end(cam));
    if (inward)
        cam->move_transfer.y = larger(cam->move_transfer.y + pad_zoom_step(pad), near_end(cam));

    if (is_scheme_a() ? pad->held & BUTTON_R2 : (pad->held & (BUTTON_L1 | BUTTON_L2)) == BUTTON_L1)
        cam->mode = MODE_EASING_IN;
    else if (pad->held & BUTTON_L2)
        cam->mode = MODE_EASING_OUT;
    if (cam->sway_enabled)
        boss_cam_sway(cam, pad);
}

/* Moves a quarter of `gap` toward `goal`, or else ends the mode on the goal. */
static void boss_cam_ease(BossCam* cam, float goal, float gap) {
    const float y = cam->move_transfer.y;
    if (gap < 8) {
        cam->move_transfer.y = goal;
        cam->mode = MODE_PAD;
    } else {
        cam->move_transfer.y = y < goal ? y + gap / 4 : y - gap / 4;
    }
}

static void boss_cam_move_to_range(BossCam* cam) {
    const float y = cam->move_transfer.y;
    const float goal = cam->range_goal;
    if (cam->range_started) {
        boss_cam_ease(cam, goal, magnitude(goal - y));
    } else if (cam->mode == MODE_DRAWING_BACK) {
        /* Along the world's y axis, whichever way the camera faces. */
        const float extra = __builtin_abs((s32)magnitude(cam->pos.y - cam->view.y) - cam->range_goal);
        cam->range_goal = (s32)(magnitude(cam->pos.y) < goal ? y + extra : y - extra);
        cam->range_saved = y;
    } else {
        if (cam->range_saved != 0)
            cam->range_goal = (s32)cam->range_saved;
        cam->range_saved = 0;
    }
    cam->range_started = cam->mode != MODE_PAD;
}

void boss_cam_zoom(BossCam* cam, const Pad* pad) {
    const float y = cam->move_transfer.y;
    if (cam->mode == MODE_PAD)
        boss_cam_follow_pad(cam, pad);
    else if (cam->mode == MODE_EASING_IN)
        boss_cam_ease(cam, near_end(cam), y - near_end(cam));
    else if (cam->mode == MODE_EASING_OUT)
        boss_cam_ease(cam, far_end(cam), far_end(cam) - y);
    else if (cam->mode == MODE_DRAWING_BACK || cam->mode == MODE_COMING_BACK)
        boss_cam_move_to_range(cam);
}
