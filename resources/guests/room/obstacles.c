/* How walls, floors and ceilings push the spring. */
#include "camera.h"

enum { FEELER_LENGTH = 768, CLEARANCE = 256, CLIMB_PUSH = 9 };

bool feel_for_walls(Vector heading, Vector* push) {
    const Vector direction = gte_unit(flat(is_zero(heading) ? minus(aim_point(), spring) : heading));
    const Vector ahead = scaled(direction, FEELER_LENGTH, ONE);
    Contact wall;
    bool touched = world_trace(spring, plus(spring, ahead), &wall) != CLEAR;
    if (touched)
        *push = plus(*push, stretch(plus(scaled(gte_unit(flat(wall.normal)), 2, 1), direction), 37));

    for (s32 side = 1; side >= -1; side -= 2) {
        if (world_trace(spring, plus(spring, (Vector){side * ahead.z, 0, -side * ahead.x}), &wall) == CLEAR)
            continue;
        const s32 distance = limit(vector_length(minus(wall.point, spring)), 0, FEELER_LENGTH);
        const s32 nearness = 2048 - distance * 2048 / FEELER_LENGTH;
        *push = plus(*push, stretch(scaled(flat(wall.normal), 1, 2), nearness * 65536 / 1800000));
        touched = true;
    }
    return touched;
}

/* A little ahead of a player who is moving. */
static Vector sight_origin(void) {
    const Vector aim = aim_point();
    if (player.speed == 0)
        return aim;
    Vector origin = plus(aim, from_player_frame(0, 0, 512));
    Contact wall;
    if (world_trace(aim, origin, &wall) != CLEAR) {
        const Vector off_wall = scaled(minus(aim, wall.point), 1, 256);
        origin = is_zero(off_wall) ? aim : plus(wall.point, off_wall);
    }
    return world_find(&origin, player.room) == NO_ROOM ? aim : origin;
}

bool is_player_hidden(Contact* contact) {
    return world_trace(sight_origin(), spring, contact) != CLEAR;
}

INLINE bool is_blocked_at(s32 y, Vector from, Vector to) {
    return world_trace(at_level(from, y), at_level(to, y), NULL) != CLEAR;
}

/* Something such as a lintel is in the way at the eye's level, but not lower down. */
static bool must_duck(void) {
    const Vector aim = aim_point();
    return level != 15 && is_blocked_at(spring.y - CLEARANCE, spring, aim) &&
           !is_blocked_at(aim.y - aim_height / 2, spring, aim);
}

static s32 under_ceiling(s32 y, Vector above, s32 margin) {
    Contact ceiling;
    if (level == 7 || world_trace(above, at_level(above, above.y - eye_height), &ceiling) == CLEAR)
        return y;
    return larger(y, ceiling.point.y + margin);
}

static s32 push_toward_level(s32 y) {
    if (__builtin_abs(y - spring.y) <= 64) {
        flags |= AT_HEIGHT;
        return 0;
    }
    flags &= ~AT_HEIGHT;
    s32 strength = CLIMB_PUSH;
    if (level == 15)
        strength = 2 * CLIMB_PUSH;
    else if (is_blocked_at(y, spring, aim_point()) || is_blocked_at(y, aim_point(), spring))
        strength = 0;
    return y < spring.y ? -strength : strength;
}

bool vertical_push(s32* push) {
    const bool ducks = must_duck();
    if (ducks)
        flags &= ~AT_HEIGHT;
    s32 ceiling, floor;
    const bool is_open = world_column(&spring, &ceiling, &floor);
    if (!is_open && camera_reset_nearest())
        return false;

    if (!ducks) {
        s32 wanted = eye_level();
        if (is_open)
            wanted = under_ceiling(limit(wanted, ceiling + CLEARANCE, floor - CLEARANCE), spring, 0);
        *push = push_toward_level(under_ceiling(wanted, aim_point(), CLEARANCE));
    } else if (level == 7) {
        *push = is_open && ceiling + CLEARANCE < spring.y ? -CLIMB_PUSH : 0;
    } else {
        *push = is_open && spring.y < floor - eye_height ? CLIMB_PUSH : 0;
    }
    return true;
}
