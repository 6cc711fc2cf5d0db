/* From the subjects to a box, and from the box to the eye and look-at that would show it. */
#include "camera.h"

/* The order of the tests decides which bound wins when they cross. */
INLINE float inside_x(const Bounds* bounds, float x) {
    return x > bounds->right ? bounds->right : larger(x, bounds->left);
}

INLINE float inside_y(const Bounds* bounds, float y) {
    return y < bounds->bottom ? bounds->bottom : smaller(y, bounds->top);
}

static int count_framed_subjects(void) {
    int count = 0;
    for (Subject* s = newest_subject; s; s = s->prev)
        count += subject_check(s);
    return count;
}

static void enclose_subjects(FrameBox* box, float scale) {
    const Bounds bounds = followed_bounds();
    float left = __FLT_MAX__, bottom = __FLT_MAX__, right = -__FLT_MAX__, top = -__FLT_MAX__;
    int count = 0;
    for (Subject* s = newest_subject; s; s = s->prev) {
        if (!subject_check(s))
            continue;
        const float x = inside_x(&bounds, s->pos.x);
        const float y = inside_y(&bounds, s->pos.y);
        const float x0 = inside_x(&bounds, fused(s->ext.left, scale, x));
        const float x1 = inside_x(&bounds, fused(s->ext.right, scale, x));
        const float y0 = inside_y(&bounds, fused(s->ext.bottom, scale, y));
        const float y1 = inside_y(&bounds, fused(s->ext.top, scale, y));
        left = smaller(left, smaller(x0, x1));
        right = larger(right, larger(x0, x1));
        bottom = smaller(bottom, smaller(y0, y1));
        top = larger(top, larger(y0, y1));
        ++count;
    }
    *box = (FrameBox){left, bottom, right, top, count, 0};
}

void camera_measure_box(FrameBox* box, const Transform* transform) {
    const int framed = count_framed_subjects();
    const Vec2 centre = stage.offset;
    if (framed > 0)
        enclose_subjects(box, (framed < COUNT(weights) ? weights[framed] : 1) * stage.track_ratio);
    else
        *box = (FrameBox){centre.x - 40, centre.y - 40, centre.x + 40, centre.y + 40, 0, 0};

    const float farness = ramp(magnitude(transform->smooth_eye.z), 80, 5000, 0, 1);
    box->bottom -= fused(390, farness, 10);
}

/* Here the lower limit wins when they cross. */
INLINE float hold_angle(float angle, float low_degrees, float high_degrees) {
    return larger(smaller(angle, radians(high_degrees)), radians(low_degrees));
}

static float pitch_toward(const FrameBox* box) {
    const float bias = ramp(box_spread(box), tuning.bias_spread_near, tuning.bias_spread_far,
                            tuning.bias_near, tuning.bias_far);
    const float oy = stage.offset.y;
    const float height = fused((box->bottom - oy) + (box->top - oy), 0.5f - bias, oy);
    const float wanted = -radians((height + tuning.pitch_ref) * stage.pitch_gain);
    return hold_angle(wanted, tuning.pitch_min, tuning.pitch_max) + radians(stage.pan_degrees);
}

static float yaw_toward(const FrameBox* box) {
    const float wanted = -radians((0.5f * (box->left + box->right) - stage.offset.x) * stage.yaw_gain);
    return hold_angle(wanted, tuning.yaw_min, tuning.yaw_max);
}

/* The game stops here too. */
static void assert_side_below_90_degrees(float half_fov, float angle) {
    if (half_fov + magnitude(angle) >= radians(90))
        __builtin_trap();
}

void camera_aim_at_box(const FrameBox* box, Transform* transform) {
    const float aspect = view_descriptor.aspect;
    const float half = 0.5f * radians(transform->fov);
    const float pitch = pitch_toward(box);
    const float yaw = yaw_toward(box);
    assert_side_below_90_degrees(half, pitch);
    assert_side_below_90_degrees(half, yaw);

    const float up = tangent(half + pitch);
    const float fit_y = (box->top - box->bottom) / (up + tangent(half - pitch));
    const float lift = fit_y * tangent(pitch);

    const float east = aspect * tangent(half - yaw);
    const float fit_x = (box->right - box->left) / (east + aspect * tangent(half + yaw));
    const float side = aspect * (fit_x * tangent(yaw));

    const float x = fused(-fit_x, east, box->right) - side;
    const float y = lift + fused(-fit_y, up, box->top);
    const float depth = limit(larger(fit_y, fit_x), stage.min_depth, stage.max_depth);
    transform->target_look_at = (Vec3){x, y, 0};
    transform->target_eye = (Vec3){x + side, y - lift, depth};
}

INLINE float shift_from(float push, float opposite) {
    return push != 0 && opposite != 0 ? 0.5f * (push + opposite) : push + opposite;
}

void camera_slide_into_bounds(Transform* transform) {
    const Vec3 eye = transform->target_eye;
    const Vec3 ahead = unit(difference(&transform->target_look_at, &eye));
    const Rotation pitch = rotation_by(arctangent(ahead.y / -ahead.z));
    const Rotation yaw = rotation_by(arctangent(-ahead.x / -ahead.z));
    const float half = 0.5f * radians(transform->target_fov);
    const Rotation plus = rotation_by(half), minus = rotation_by(-half);

    const Bounds bounds = stage_bounds();
    Bounds push = {0, 0, 0, 0};
    for (int i = 0; i < 4; ++i) {
        /* Where this corner of the view meets the plane of the fight, unless it misses. */
        const bool is_top = i & 1, is_left = i & 2;
        Vec3 ray = turned_about_x((Vec3){0, 0, -1}, is_top ? plus : minus);
        ray = turned_about_y(ray, is_left ? plus : minus);
        ray.x *= view_descriptor.aspect;
        ray = turned_about_y(turned_about_x(unit(ray), pitch), yaw);
        if (!(ray.z < -0.001f))
            continue;
        const float reach = -eye.z / ray.z;
        const Vec2 corner = {ray.x * reach + eye.x, ray.y * reach + eye.y};

        if (is_left)
            push.left = larger(push.left, bounds.left - corner.x);
        else
            push.right = smaller(push.right, bounds.right - corner.x);
        if (is_top)
            push.top = smaller(push.top, bounds.top - corner.y);
        else
            push.bottom = larger(push.bottom, bounds.bottom - corner.y);
    }

    const Vec2 shift = {shift_from(push.left, push.right), shift_from(push.top, push.bottom)};
    transform->target_eye.x += shift.x;
    transform->target_eye.y += shift.y;
    transform->target_look_at.x += shift.x;
    transform->target_look_at.y += shift.y;
}
