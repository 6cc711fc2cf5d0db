#pragma once

#include "layout.h"

enum { NO_ROOM = -1, MAX_ROOMS = 128 };
enum { TIMER_TICK = 136 }; /* A frame, where 4096 is a second. */

extern Camera camera;
extern Target target;
extern Vector spring; /* The follow camera's own eye, before the rooms have their say. */
extern Player player;
extern Glance glance;
extern Pad pad;
extern Room* rooms;
extern u32 flags;
extern s32 level, eye_height, swing_timer, lead, lead_speed;
extern s32 aim_height, look_lift, follow_distance, farthest_reach; /* The level's constants. */

/* Where the game keeps these is not known. */
extern Vector posts[MAX_ROOMS];
extern s32 post_room, snapped, snap_on_switch;

/* What the look-at's height follows, */
INLINE Vector body_point(void) {
    return at_level(player.position, player.position.y - aim_height);
}

/* and what the spring follows. */
INLINE Vector aim_point(void) {
    return at_level(player.position, (level == 7 ? player.floor_y : player.position.y) - aim_height);
}

INLINE Vector from_player_frame(s32 right, s32 down, s32 ahead) {
    return gte_apply(&player.facing, (Vector){right, down, ahead});
}

/* Where the eye belongs, before floors and ceilings have their say. */
INLINE s32 eye_level(void) {
    return target.look_at.y + look_lift - eye_height;
}

/* world.c: the rooms' boxes are the open space, and all else is solid. */
typedef enum { CLEAR, HIT, BURIED } Outcome;
typedef struct {
    Vector point, normal;
} Contact;
void world_prepare(void);
bool world_has_room(s32 number);
s32 world_find(const Vector* point, s32 hint);
bool world_column(const Vector* point, s32* ceiling, s32* floor); /* False in the solid. */
Outcome world_trace(Vector from, Vector to, Contact* contact);    /* `contact` may be null. */

/* placement.c */
void camera_reset_in_order(void);
bool camera_reset_nearest(void);
void camera_set_up_follow(void);
void camera_place_eye(void);
void camera_build_view(void);
void glance_end(void);

/* follow.c */
void camera_follow(void);

/* obstacles.c */
bool feel_for_walls(Vector heading, Vector* push); /* Adds to `push`. True if a feeler touched. */
bool is_player_hidden(Contact* contact);
bool vertical_push(s32* push); /* False if it reset the camera instead. */

/* look_at.c */
void look_at_lead_player(s32 reach);
void look_at_from_post(void);

/* camera.c */
void camera_frame(bool starts_level, bool ends_cinematic, bool reenters);
