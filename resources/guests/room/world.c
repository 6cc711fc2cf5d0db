#include "camera.h"

static Room room_table[MAX_ROOMS];

Room* PLACED(rooms) = room_table;
s32 PLACED(room_count);

/* The rooms that exist, lowest first. A number that is not used has a box that is inside out. */
static const Room* used_rooms[MAX_ROOMS + 1];

#define FOR_EACH_ROOM(room) for (const Room *const *next = used_rooms, *room; (room = *next); ++next)

bool world_has_room(s32 number) {
    return number >= 0 && number < larger(room_count, 1) && rooms[number].min.x <= rooms[number].max.x;
}

void world_prepare(void) {
    /* While there is no room, room 0 stands in. */
    if (room_count == 0) {
        rooms[0].flags = ROOM_HAS_CAMERA;
        rooms[0].min = (Vector){-16384, -16384, -16384};
        rooms[0].max = (Vector){16384, 16384, 16384};
        rooms[0].camera_byte = 1;
    }
    const Room** next = used_rooms;
    for (const Room* room = rooms; room < rooms + larger(room_count, 1); ++room) {
        if (room->min.x <= room->max.x)
            *next++ = room;
    }
    *next = NULL;
}

INLINE bool holds(const Room* room, const Vector* p) {
    return room->min.x <= p->x && p->x <= room->max.x && room->min.z <= p->z && p->z <= room->max.z &&
           room->min.y <= p->y && p->y <= room->max.y;
}

s32 world_find(const Vector* point, s32 hint) {
    if (hint != NO_ROOM && holds(&rooms[hint], point))
        return hint;
    FOR_EACH_ROOM(room) {
        if (holds(room, point))
            return room - rooms;
    }
    return NO_ROOM;
}

bool world_column(const Vector* point, s32* ceiling, s32* floor) {
    bool is_open = false;
    *ceiling = *floor = point->y;
    FOR_EACH_ROOM(room) {
        if (holds(room, point)) {
            *ceiling = smaller(*ceiling, room->min.y);
            *floor = larger(*floor, room->max.y);
            is_open = true;
        }
    }
    return is_open;
}

/* An exact share of a segment. `span` is positive. */
typedef struct {
    s32 gap, span;
} Share;

INLINE bool is_before(Share a, Share b) {
    return (s64)a.gap * b.span < (s64)b.gap * a.span;
}

typedef struct {
    Share at;
    Vector normal;
} Exit;

/* False unless the line is between two faces at `now`. Otherwise `exit` becomes where it leaves them, if
 * that is sooner. The faces are measured from the line's start. */
INLINE bool is_between(s32 low, s32 high, s32 span, Share now, Vector axis, Exit* exit) {
    if (span == 0)
        return low <= 0 && high >= 0;
    const Share enters = span > 0 ? (Share){low, span} : (Share){-high, -span};
    const Share leaves = span > 0 ? (Share){high, span} : (Share){-low, -span};
    if (is_before(now, enters) || is_before(leaves, now))
        return false;
    if (is_before(leaves, exit->at))
        *exit = (Exit){leaves, scaled(axis, span > 0 ? -ONE : ONE, 1)};
    return true;
}

/* Where the line last leaves a room that it is in at `now`. It is followed only as far as its end. */
static Exit farthest_exit(const Vector* from, const Vector* line, Share now) {
    Exit farthest = {.at = {-1, 1}};
    FOR_EACH_ROOM(room) {
        const Vector low = minus(room->min, *from), high = minus(room->max, *from);
        Exit exit = {.at = {1, 1}};
        if (is_between(low.x, high.x, line->x, now, (Vector){1, 0, 0}, &exit) &&
            is_between(low.y, high.y, line->y, now, (Vector){0, 1, 0}, &exit) &&
            is_between(low.z, high.z, line->z, now, (Vector){0, 0, 1}, &exit) &&
            is_before(farthest.at, exit.at))
            farthest = exit;
    }
    return farthest;
}

Outcome world_trace(Vector from, Vector to, Contact* contact) {
    const s32 start = world_find(&from, player.room);
    if (start == NO_ROOM) {
        if (contact)
            *contact = (Contact){from, gte_unit(minus(from, to))};
        return BURIED;
    }
    if (holds(&rooms[start], &to)) /* A box is convex. */
        return CLEAR;

    const Vector line = minus(to, from);
    Share now = {0, 1};
    Exit exit;
    for (;; now = exit.at) {
        exit = farthest_exit(&from, &line, now);
        if (exit.at.gap >= exit.at.span)
            return CLEAR;
        if (!is_before(now, exit.at))
            break;
    }
    if (contact) {
        const Vector part = {share_of(line.x, now.gap, now.span), share_of(line.y, now.gap, now.span),
                             share_of(line.z, now.gap, now.span)};
        *contact = (Contact){plus(from, part), exit.normal};
    }
    return HIT;
}
