/* One frame of the standard camera. */
#include "camera.h"

Camera PLACED(camera);
Pad PLACED(pads)[4];
ViewDescriptor PLACED(view_descriptor) = {.aspect = 1.2173333f};
float PLACED(weights)[5] = {0, 1.5f, 1.32f, 1.16f, 1};

Stage PLACED(stage) = {
    .bounds = {.left = -170, .right = 170, .top = 120, .bottom = -60},
    .fov = 30,
    .pan_degrees = -10,
    .yaw_gain = 0.2f,
    .pitch_gain = 0.2f,
    .track_ratio = 1,
    .track_smooth = 1,
    .min_depth = 82,
    .max_depth = 1000,
    .floor_y = -10000,
};

Tuning PLACED(tuning) = {
    .pitch_ref = -30,
    .pitch_max = 5,
    .pitch_min = -7,
    .yaw_max = 17.5f,
    .yaw_min = -17.5f,
    .bias_far = 0.0682f,
    .bias_spread_near = 60,
    .bias_spread_far = 120,
    .look_rate_near = 0.05f,
    .look_rate_far = 0.1f,
    .look_spread_near = 120,
    .look_spread_far = 900,
    .eye_rate = 0.15f,
    .fov = 30,
    .fov_rate = 0.1f,
    .quake_y_near = 1,
    .quake_x_near = 1,
    .quake_y_far = 0.6f,
    .quake_x_far = 0.6f,
    .zoom_rate = 0.02f,
    .zoom_max = 1,
    .zoom_min = 0.14f,
    .zoom_hold_frames = 1200,
    .zoom_return = -0.2f,
    .quake_single_player = 1.2f,
};

/* The game has these on its stack, where no profile can read them. */
FrameBox main_box, copy_box;

void camera_reset(int pool_size) {
    const Vec3 look_at = {0, 10, 0};
    const Vec3 eye = {0, 40.241425f, 300.241f};
    camera.object = &camera_object;
    camera.main = camera.copy = (Transform){look_at, look_at, eye, eye, 30, 30};
    camera.quake_scale = 1;
    camera.zoom = 1;
    camera.zoom_distance = -1;
    subjects_allocate(pool_size);
}

static void camera_control_zoom(void) {
    if (!match_is_single_player() || !(camera.zoom_distance > 0))
        return;
    const float stick = pads[player_pad_port(0)].cstick_y;
    float drive = 0;
    if (magnitude(stick) >= 0.85f) {
        camera.zoom_hold = (s16)(s32)tuning.zoom_hold_frames;
        drive = stick;
    } else if (camera.zoom_hold > 0) {
        --camera.zoom_hold;
    } else {
        drive = tuning.zoom_return;
    }
    const float zoom = fused(-drive, tuning.zoom_rate, camera.zoom);
    camera.zoom = zoom < tuning.zoom_min ? tuning.zoom_min : smaller(zoom, tuning.zoom_max);
}

static void camera_ease_fov(Transform* transform) {
    transform->target_fov = tuning.fov;
    transform->fov = fused(transform->target_fov - transform->fov, tuning.fov_rate, transform->fov);
}

static void camera_measure_depth(FrameBox* box, float t) {
    const float for_height = (box->top - box->bottom) / t;
    const float for_width = (box->right - box->left) / (view_descriptor.aspect * t);
    box->depth = limit(larger(for_height, for_width), stage.min_depth, stage.max_depth);
}

static bool is_player_off_plane(void) {
    Fighter* player = player_fighter(0);
    if (player == NULL)
        return false;
    Vec3 position;
    fighter_position(player, &position);
    return magnitude(position.z) > 30;
}

static void camera_frame_subjects(void) {
    camera_measure_box(&main_box, &camera.main);
    camera_measure_box(&copy_box, &camera.copy);
    camera_ease_fov(&camera.main);
    camera_ease_fov(&camera.copy);
    const float t = tangent(radians(tuning.fov)); /* Of the whole angle, not of half. */
    camera_measure_depth(&main_box, t);
    camera_measure_depth(&copy_box, t);
}

static void camera_find_targets(void) {
    if ((camera.flags & HOLD_OFF_PLANE) && is_player_off_plane())
        return;
    camera_aim_at_box(&main_box, &camera.main);
    camera_slide_into_bounds(&camera.main);

    /* The targets depend on nothing else, and the two transforms nearly always agree on these. */
    if (copy_box.left == main_box.left && copy_box.right == main_box.right && copy_box.top == main_box.top &&
        copy_box.bottom == main_box.bottom && camera.copy.fov == camera.main.fov) {
        camera.copy.target_eye = camera.main.target_eye;
        camera.copy.target_look_at = camera.main.target_look_at;
    } else {
        camera_aim_at_box(&copy_box, &camera.copy);
        camera_slide_into_bounds(&camera.copy);
    }
}

/* Makes a framing check, with all its effects. */
static bool can_zoom_on(Fighter* fighter) {
    Subject* subject = fighter ? fighter_subject(fighter) : NULL;
    if (subject == NULL || !subject_check(subject))
        return false;
    const Bounds bounds = followed_bounds();
    const Vec3* bone = &subject->bone_pos;
    return bounds.left <= bone->x && bone->x <= bounds.right && bounds.bottom <= bone->y &&
           bone->y <= bounds.top;
}

INLINE Vec3 scaled_from(const Vec3* origin, Vec3 v, float scale) {
    return (Vec3){v.x * scale + origin->x, v.y * scale + origin->y, v.z * scale + origin->z};
}

static void camera_pull_zoom(Transform* transform) {
    Vec3* eye = &transform->target_eye;
    Vec3* look_at = &transform->target_look_at;
    if (camera.zoom == 1) {
        camera.zoom_distance = length_of(difference(eye, look_at));
        return;
    }

    Fighter* fighter = player_fighter(0);
    if (!can_zoom_on(fighter) || fighter_is_dead(fighter)) {
        fighter = player_fighter(1);
        if (player_character(1) != CHARACTER_SANDBAG || !can_zoom_on(fighter))
            return;
    }
    const Vec3* focus = &fighter_subject(fighter)->bone_pos;
    *look_at = scaled_from(focus, difference(look_at, focus), camera.zoom * camera.zoom);
    *eye = scaled_from(look_at, unit(difference(eye, look_at)), camera.zoom_distance * camera.zoom);
}

INLINE void approach(float* value, float target, float rate) {
    *value = fused(target - *value, rate, *value);
}

static void camera_smooth_look_at(const FrameBox* box, Transform* transform) {
    const float spread = box->count == 0 ? 99999 : box_spread(box);
    const float boost = camera.zoom > 0.0001f ? 1 / camera.zoom : 1000;
    const float by_spread = ramp(spread, tuning.look_spread_near, tuning.look_spread_far,
                                 tuning.look_rate_near, tuning.look_rate_far);
    const float rate = limit(by_spread * stage.track_smooth * boost, 0.0001f, 1);
    approach(&transform->smooth_look_at.x, transform->target_look_at.x, rate);
    approach(&transform->smooth_look_at.y, transform->target_look_at.y, rate);
}

static void camera_smooth_eye(Transform* transform) {
    const float rate = smaller(tuning.eye_rate * stage.track_smooth, 1);
    approach(&transform->smooth_eye.x, transform->target_eye.x, rate);
    approach(&transform->smooth_eye.y, transform->target_eye.y, rate);
    approach(&transform->smooth_eye.z, transform->target_eye.z, rate);
}

static float quake_amount(float offset) {
    const float amount = offset * camera.quake_scale * 10;
    return (match_is_single_player() ? amount * tuning.quake_single_player : amount) * camera.zoom;
}

static void camera_shake(const FrameBox* box, const Transform* transform) {
    if (camera.quake.x == 0 && camera.quake.y == 0) {
        camera.shake = camera.quake;
        return;
    }
    const float half = box->depth * tangent(0.5f * radians(transform->fov));
    const float span = stage.max_depth - stage.min_depth;
    const float farness = span < 0.001f ? 0.5f : (box->depth - stage.min_depth) / span;
    const Vec2 gain = {fused(farness, tuning.quake_x_far - tuning.quake_x_near, tuning.quake_x_near),
                       fused(farness, tuning.quake_y_far - tuning.quake_y_near, tuning.quake_y_near)};
    camera.shake.x = gain.x * (quake_amount(camera.quake.x) * (view_descriptor.aspect * (half / 320)));
    camera.shake.y = gain.y * (quake_amount(camera.quake.y) * (half / 240));
    camera.quake = (Vec2){0, 0};
}

static void camera_average_width(void) {
    if (camera.width_count > 1000) {
        camera.width_sum = camera.width_mean;
        camera.width_count = 1;
    }
    const Bounds bounds = stage_bounds();
    camera.width_sum += bounds.right - bounds.left;
    ++camera.width_count;
    camera.width_mean = camera.width_sum / camera.width_count;
}

void camera_update(void) {
    subjects_ease_extents();
    camera_control_zoom();
    camera_frame_subjects();
    camera_find_targets();
    camera_pull_zoom(&camera.main);
    camera_smooth_look_at(&main_box, &camera.main);
    camera_smooth_eye(&camera.main);
    camera_smooth_look_at(&copy_box, &camera.copy);
    camera_smooth_eye(&camera.copy);
    camera_shake(&main_box, &camera.main);
    camera_average_width();
}

static void camera_snap(Transform* transform) {
    transform->smooth_eye = transform->target_eye;
    transform->smooth_look_at = transform->target_look_at;
    transform->fov = transform->target_fov;
}

void camera_update_and_snap(void) {
    camera_update();
    camera_snap(&camera.main);
    camera_snap(&camera.copy);
}
