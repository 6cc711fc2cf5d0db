/* Stands in for the rest of the game, which reads the pad and moves the player before the camera's turn. */
#include "camera.h"

enum { WORK_IT_OUT = -1 };

Player PLACED(player) = {.room = NO_ROOM};
Pad PLACED(pad);

/* What the game has no place for. The profile writes it. */
struct {
    s32 moved, pad, level_start, cine_end, reenter;
} script;

struct {
    s32 exists, x, z, pad;
} last_frame;

static void pad_read(void) {
    for (int button = BUTTON_L2; button <= BUTTON_R1; ++button)
        pad.history[button] = (last_frame.pad >> button & 1) << 1 | (script.pad >> button & 1);
}

static void player_update(bool starts_level) {
    const s32 s = sine(player.heading), c = cosine(player.heading);
    set_row(&player.facing, 0, gte_unit((Vector){c, 0, s}));
    set_row(&player.facing, 1, (Vector){0, ONE, 0});
    set_row(&player.facing, 2, gte_unit((Vector){-s, 0, c}));

    bool moved = script.moved;
    if (script.moved == WORK_IT_OUT)
        moved = !starts_level && (player.position.x != last_frame.x || player.position.z != last_frame.z);
    player.flags = moved ? PLAYER_MOVED : 0;
}

void level_frame(void) {
    const bool starts_level = script.level_start || !last_frame.exists;
    world_prepare();
    pad_read();
    player_update(starts_level);
    camera_frame(starts_level, script.cine_end, script.reenter);
    last_frame.exists = true;
    last_frame.x = player.position.x;
    last_frame.z = player.position.z;
    last_frame.pad = script.pad;
}
