/* One frame of the camera: the level's constants, the buttons and the rooms' camera bytes. */
#include "camera.h"

enum { SPIKE = 6, GLANCE_ANGLE = 341 };
enum { BYTE_DEFAULT = 1, BYTE_POST = 3, BYTE_NO_SNAP = 13 };

Camera PLACED(camera) = {.room = NO_ROOM};
Target PLACED(target);
Vector PLACED(spring);
Glance PLACED(glance);
u32 PLACED(flags);
s32 PLACED(last_byte) = BYTE_DEFAULT;
s32 PLACED(eye_height);
s32 PLACED(swing_timer);
s32 PLACED(lead);
s32 PLACED(lead_speed);
s32 PLACED(level);
s32 PLACED(aim_height);
s32 PLACED(look_lift);
s32 PLACED(follow_distance);
s32 PLACED(farthest_reach);

Vector posts[MAX_ROOMS];
s32 post_room = NO_ROOM, snapped, snap_on_switch;

static void level_set_constants(void) {
    aim_height = player.character == SPIKE ? 400 : 768;
    follow_distance = level == 7 ? 6400 : 4096;
    farthest_reach = level == 7 ? 7200 : 4800;
    look_lift = level == 15 ? 256 : 0;
}

static s32 level_height(void) {
    if (level == 7)
        return -1000;
    return level == 4 || level == 15 ? 512 : 1024;
}

static s32 height_for_byte(u8 byte) {
    if (level == 7)
        return level_height();
    switch (byte) {
    case 6:
        return 200;
    case 7:
    case 11:
        return 500;
    case 8:
        return 1600;
    case 9:
        return 2000;
    default:
        return level_height();
    }
}

static void camera_switch(s32 number) {
    const u8 byte = rooms[number].camera_byte;
    if (!(rooms[number].flags & ROOM_HAS_CAMERA) || ((level == 20 || level == 21) && byte != BYTE_POST))
        return;
    const bool is_new = byte != last_byte;
    last_byte = byte;
    if (byte == BYTE_POST)
        post_room = number;
    if (!is_new || !(byte == BYTE_DEFAULT || (byte >= 6 && byte <= BYTE_NO_SNAP)))
        return;
    post_room = NO_ROOM;
    eye_height = height_for_byte(byte);
    if (byte != BYTE_NO_SNAP && !camera.just_set_up && snap_on_switch)
        camera_set_up_follow();
}

static void player_enter_room(void) {
    const s32 found = world_find(&player.position, player.room);
    if (found == player.room)
        return;
    player.room = found;
    if (found != NO_ROOM)
        camera_switch(found);
}

static void glance_start(s32 to_yaw, s32 to_pitch) {
    glance_end();
    glance.to_yaw = to_yaw;
    glance.to_pitch = to_pitch;
}

static void glance_move(s32* angle, s32 goal) {
    const s32 outward = goal > 0 ? 1 : -1;
    const s32 stride = (sine(*angle * 2048 / goal) / 16 + 128) * TIMER_TICK / ONE;
    if (flags & GLANCE_BACK) {
        *angle -= outward * stride;
        if (outward * *angle <= 0)
            glance_end();
        return;
    }
    *angle += outward * stride;
    if (outward * *angle >= outward * goal) {
        *angle = goal;
        flags |= GLANCE_BACK;
    }
}

INLINE bool is_pressed(int button) {
    return (pad.history[button] & 3) == 1;
}

static void camera_answer_buttons(void) {
    if (post_room == NO_ROOM && glance.to_yaw == 0 && glance.to_pitch == 0) {
        if (is_pressed(BUTTON_L1))
            glance_start(0, GLANCE_ANGLE);
        else if (is_pressed(BUTTON_L2))
            glance_start(-GLANCE_ANGLE, 0);
        else if (is_pressed(BUTTON_R2))
            glance_start(GLANCE_ANGLE, 0);
    }
    if (glance.to_yaw != 0)
        glance_move(&glance.yaw, glance.to_yaw);
    else if (glance.to_pitch != 0)
        glance_move(&glance.pitch, glance.to_pitch);
    if (post_room == NO_ROOM && is_pressed(BUTTON_R1)) {
        glance_end();
        camera_reset_in_order();
    }
}

/* An edit can remove a room that is in use, or name one that never was. */
static void forget_missing_rooms(void) {
    if (player.room != NO_ROOM && !world_has_room(player.room))
        player.room = NO_ROOM;
    if (camera.room != NO_ROOM && !world_has_room(camera.room))
        camera.room = NO_ROOM;
    if (post_room != NO_ROOM && !world_has_room(post_room))
        post_room = NO_ROOM;
}

static void camera_start_level(void) {
    eye_height = level_height();
    last_byte = BYTE_DEFAULT;
    camera.just_set_up = true;
    player.room = camera.room = post_room = NO_ROOM;
    camera_set_up_follow();
}

static void camera_end_cinematic(void) {
    player.room = NO_ROOM;
    last_byte = BYTE_DEFAULT;
    camera_set_up_follow();
}

void camera_frame(bool starts_level, bool ends_cinematic, bool reenters) {
    const bool was_on_post = post_room != NO_ROOM && !starts_level;
    level_set_constants();
    forget_missing_rooms();
    snapped = false;
    if (starts_level)
        camera_start_level();
    if (ends_cinematic)
        camera_end_cinematic();
    if (reenters)
        player.room = NO_ROOM;
    camera_answer_buttons();
    player_enter_room();

    camera.just_set_up = false;
    if (post_room != NO_ROOM) {
        look_at_from_post();
    } else if (was_on_post) {
        camera_set_up_follow();
        camera.just_set_up = true;
    } else {
        camera_follow();
        camera_place_eye();
    }
    camera_build_view();
}
