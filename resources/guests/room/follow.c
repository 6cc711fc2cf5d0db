/* The spring on which the eye hangs behind the player. */
#include "camera.h"

enum { CIRCLING_SPEED = 512, TOP_SPEED = 2796, NEAREST_REACH = 1024, HEIGHT_BAND = 1512 };
enum { SWING_GAP = 2048, BACK_OFF_GAP = 4096, SWINGING = SWING_NEG | SWING_POS };
enum { AXIS_X, AXIS_Y, AXIS_Z };

typedef struct {
    Vector inward; /* From the spring to the player, before the move, */
    s32 gap;       /* and its length over the ground. */
    Vector push;
    Vector old_velocity;
    Vector outward; /* From the player to the spring, after the move, */
    s32 reach;      /* and its length over the ground. */
} Step;

static Vector in_player_frame(Vector v) {
    const s16(*m)[3] = player.facing.m;
    const Matrix back = {
        {{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}}};
    return gte_apply(&back, v);
}

static Vector way_home(void) {
    const Vector home = plus(aim_point(), from_player_frame(0, 0, -follow_distance));
    Contact wall;
    return flat(minus(world_trace(aim_point(), home, &wall) == HIT ? wall.point : home, spring));
}

INLINE void rest(void) {
    camera.velocity = ZERO;
    flags |= RESTING;
}

static void spring_move(Step* step) {
    step->old_velocity = camera.velocity;
    advance(&spring.x, &camera.velocity.x, step->push.x);
    advance(&spring.y, &camera.velocity.y, step->push.y);
    advance(&spring.z, &camera.velocity.z, step->push.z);
    step->outward = minus(spring, aim_point());
    step->reach = vector_length(flat(step->outward));
}

static bool has_turned_back(const Step* step) {
    const Vector a = gte_unit(step->old_velocity), b = gte_unit(camera.velocity);
    return a.x * b.x + a.y * b.y + a.z * b.z <= -ONE;
}

static void spring_hold_in_limits(const Step* step, bool is_hidden) {
    if (vector_length(camera.velocity) > TOP_SPEED)
        camera.velocity = stretch(camera.velocity, TOP_SPEED);
    if ((!is_hidden && has_turned_back(step)) || (is_zero(step->push) && is_zero(camera.velocity)))
        rest();

    const s32 allowed = limit(step->reach, NEAREST_REACH, farthest_reach);
    if (allowed != step->reach)
        spring = at_level(plus(aim_point(), stretch(flat(step->outward), allowed)), spring.y);
    const s32 y = limit(spring.y, eye_level() - HEIGHT_BAND, eye_level() + HEIGHT_BAND);
    if (y != spring.y)
        spring.y = y;
}

/* While the player stands, the eye circles round behind him. */
static void follow_idle(Step* step) {
    const Vector inward = step->inward;
    const s32 way = in_player_frame(inward).x <= 0 ? -1 : 1;
    Vector velocity = ZERO, ignored = ZERO;
    if (!(flags & SPACED))
        velocity = stretch(flat(inward), step->gap < follow_distance ? -CIRCLING_SPEED : CIRCLING_SPEED);
    if (!(flags & LINED_UP))
        velocity = plus(velocity, stretch((Vector){way * inward.z, 0, -way * inward.x}, CIRCLING_SPEED));
    if (feel_for_walls(velocity, &ignored) || is_player_hidden(NULL)) {
        velocity = ZERO;
        flags |= LINED_UP | SPACED;
    }
    camera.velocity = velocity;
    spring_move(step);

    if (step->gap < follow_distance ? step->reach >= follow_distance
                                    : step->gap > follow_distance && step->reach <= follow_distance)
        flags |= SPACED;
    if (!(flags & LINED_UP) && (in_player_frame(step->outward).x > 0) == (way > 0))
        flags |= LINED_UP | SPACED;
    spring_hold_in_limits(step, false);
    look_at_lead_player(step->reach);
}

static void choose_swing_side(Vector facing_in_view) {
    bool is_positive = flags & WAS_POS;
    if (swing_timer <= 0) {
        flags &= ~(WAS_NEG | WAS_POS);
        is_positive = facing_in_view.x >= 0;
    }
    swing_timer = 4096;
    const Vector aside = scaled(from_player_frame(2048, 0, 0), is_positive ? 1 : -1, 1);
    if (world_trace(aim_point(), plus(aim_point(), aside), NULL) != CLEAR)
        is_positive = !is_positive;
    flags |= is_positive ? SWING_POS | WAS_POS : SWING_NEG | WAS_NEG;
}

/* Gets out of the way of a player who comes at the camera. False if it reset the camera instead. */
static bool give_way(Step* step) {
    const Vector facing_in_view = gte_apply(&camera.view, from_player_frame(0, 0, 2048));
    if (facing_in_view.z > 0 && !(flags & SWINGING))
        return true;
    if (step->gap > SWING_GAP) {
        flags &= ~SWINGING;
        if (step->gap <= BACK_OFF_GAP)
            step->push = from_player_frame(0, 0, in_player_frame(step->inward).z > 0 ? -18 : 18);
        return true;
    }
    if (level == 7)
        return !camera_reset_nearest();
    if (!(flags & SWINGING))
        choose_swing_side(facing_in_view);
    step->push = from_player_frame(flags & SWING_NEG ? -74 : 74, 0, -18);
    return true;
}

static void add_drag(Vector* push) {
    const s32 speed = vector_length(camera.velocity);
    if (speed <= 0)
        return;
    const Vector drag = stretch(camera.velocity, -(speed / 32));
    if (is_zero(drag) && is_zero(*push))
        camera.velocity = ZERO;
    *push = plus(*push, drag);
}

INLINE u32 sign_flag(s32 push, int axis) {
    return push == 0 ? 0 : (push > 0 ? UP_X : DOWN_X) << axis;
}

static void record_push(const Vector* push) {
    const u32 of_all_axes = 7 * (UP_X | DOWN_X | HELD_X);
    /* The game's own slip: z goes into y's flags. */
    flags = (flags & ~of_all_axes) | sign_flag(push->x, AXIS_X) | sign_flag(push->y, AXIS_Y) |
            sign_flag(push->z, AXIS_Y);
}

/* Once the push on an axis turns round it is held at zero, so that the spring does not swing to and fro. */
static s32 settle_axis(s32 push, int axis) {
    if (flags & HELD_X << axis)
        return 0;
    const bool has_reversed = flags & sign_flag(-push, axis);
    flags =
        (flags & ~((UP_X | DOWN_X) << axis)) | (has_reversed ? (u32)HELD_X << axis : sign_flag(push, axis));
    return has_reversed ? 0 : push;
}

static void follow_on_spring(Step* step, bool is_active) {
    Vector* push = &step->push;
    const Vector homeward = way_home();
    flags &= ~(RESTING | LINED_UP | SPACED);
    if (!give_way(step))
        return;
    if (step->gap > follow_distance)
        *push = plus(*push, stretch(homeward, 16));
    if (!vertical_push(&push->y))
        return;

    feel_for_walls(*push, push);
    Contact screen;
    const bool is_hidden = is_player_hidden(&screen);
    if (is_hidden)
        *push = plus(*push, plus(flat(stretch(screen.normal, 18)), stretch(homeward, 32)));
    add_drag(push);

    if (is_active) {
        record_push(push);
    } else {
        *push = (Vector){settle_axis(push->x, AXIS_X), settle_axis(push->y, AXIS_Y),
                         settle_axis(push->z, AXIS_Z)};
        if (is_zero(*push))
            rest();
    }
    spring_move(step);
    spring_hold_in_limits(step, is_hidden);
    look_at_lead_player(step->reach);
}

void camera_follow(void) {
    Step step;
    step.inward = minus(aim_point(), spring);
    step.gap = vector_length(flat(step.inward));
    step.push = ZERO;
    if (swing_timer > 0)
        swing_timer -= TIMER_TICK;

    const bool is_active = player.speed != 0 || (player.flags & PLAYER_MOVED);
    if (!is_active && (flags & RESTING) && (flags & AT_HEIGHT))
        follow_idle(&step);
    else
        follow_on_spring(&step, is_active);
}
