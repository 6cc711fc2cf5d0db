/* Putting the camera in place: the resets, the snap, the eye and the view. */
#include "camera.h"

enum { SHORT_REACH = 2048 };

/* Directions from the player: behind, in front, the sides, and then the diagonals. */
static const struct {
    s8 left, back;
} reset_spots[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

static Vector reset_spot(Vector origin, int number, bool is_short) {
    const s32 reach = is_short ? SHORT_REACH : follow_distance;
    return minus(origin, from_player_frame(reset_spots[number].left * reach, eye_height,
                                           reset_spots[number].back * reach));
}

static void camera_stand_still(Vector place, Vector watched, u32 new_flags) {
    spring = place;
    target.look_at = at_level(watched, watched.y - look_lift);
    flags = (flags & GLANCE_BACK) | new_flags;
    camera.velocity = ZERO;
    swing_timer = lead = lead_speed = 0;
}

INLINE void camera_rest_on(Vector spot) {
    camera_stand_still(spot, body_point(), RESTING | LINED_UP | SPACED | AT_HEIGHT);
}

/* Tries the spots from `first` to `last` at the long reach, and then at the short. */
static bool camera_try_spots(int first, int last) {
    for (int is_short = 0; is_short <= 1; ++is_short) {
        for (int number = first; number <= last; ++number) {
            const Vector spot = reset_spot(body_point(), number, is_short);
            if (world_trace(body_point(), spot, NULL) == CLEAR) {
                camera_rest_on(spot);
                return true;
            }
        }
    }
    return false;
}

void camera_reset_in_order(void) {
    if (!camera_try_spots(0, 0))
        camera_try_spots(1, 3);
}

bool camera_reset_nearest(void) {
    const u64 none = ~0ull;
    u64 least = none;
    Vector best = ZERO;
    for (int is_short = 0; is_short <= 1; ++is_short) {
        for (int number = 0; number < COUNT(reset_spots); ++number) {
            const Vector spot = reset_spot(aim_point(), number, is_short);
            const Vector way = minus(spot, spring);
            const u64 distance = (u64)((s64)way.x * way.x) + (u64)((s64)way.z * way.z);
            if (distance < least && world_trace(aim_point(), spot, NULL) == CLEAR) {
                least = distance;
                best = spot;
            }
        }
    }
    if (least != none)
        camera_rest_on(best);
    return least != none;
}

void glance_end(void) {
    glance.yaw = glance.pitch = glance.to_yaw = glance.to_pitch = 0;
    flags &= ~GLANCE_BACK;
}

void camera_set_up_follow(void) {
    snapped = true;
    glance_end();
    /* This place stands only if the reset fails. */
    const Vector aim = aim_point();
    const Vector behind = plus(aim, from_player_frame(0, 0, -follow_distance));
    camera_stand_still(at_level(behind, aim.y - eye_height), aim, 0);
    camera_reset_in_order();
    camera_place_eye();
    camera_build_view();
}

static Vector spring_inside(const Room* room) {
    return (Vector){limit(spring.x, room->min.x, room->max.x), limit(spring.y, room->min.y, room->max.y),
                    limit(spring.z, room->min.z, room->max.z)};
}

void camera_place_eye(void) {
    const s32 found = world_find(&spring, camera.room);
    if (found != NO_ROOM) {
        camera.room = found;
    } else if (camera.room == NO_ROOM && player.room != NO_ROOM) {
        camera.room = player.room;
        spring = spring_inside(&rooms[camera.room]);
    }
    camera.eye = camera.room == NO_ROOM ? spring : spring_inside(&rooms[camera.room]);
}

static void view_turn_by_glance(Matrix* view) {
    const s32 angle = glance.yaw != 0 ? glance.yaw : glance.pitch;
    const s16 s = sine(angle), c = cosine(angle);
    const Matrix turn = glance.yaw != 0 ? (Matrix){{{c, 0, -s}, {0, ONE, 0}, {s, 0, c}}}
                                        : (Matrix){{{ONE, 0, 0}, {0, c, s}, {0, -s, c}}};
    for (int i = 0; i < 3; ++i) {
        const Vector column = gte_apply(&turn, (Vector){view->m[0][i], view->m[1][i], view->m[2][i]});
        view->m[0][i] = column.x;
        view->m[1][i] = column.y;
        view->m[2][i] = column.z;
    }
}

void camera_build_view(void) {
    if (post_room != NO_ROOM)
        camera.eye = posts[post_room];
    const Vector f = gte_unit(minus(target.look_at, camera.eye));
    const Vector down = {-(f.x * f.y / ONE), (f.x * f.x + f.z * f.z) / ONE, -(f.y * f.z / ONE)};
    const Vector forward = gte_cross((Vector){f.z, 0, -f.x}, down);
    set_row(&camera.view, 0, gte_unit(gte_cross(down, forward)));
    set_row(&camera.view, 1, gte_unit(down));
    set_row(&camera.view, 2, gte_unit(forward));
    if (post_room == NO_ROOM && (glance.yaw != 0 || glance.pitch != 0))
        view_turn_by_glance(&camera.view);
}
