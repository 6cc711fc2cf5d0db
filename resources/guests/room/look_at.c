#include "camera.h"

enum {
    SLACK = 512,           /* How far the player may rise or fall before the look-at goes after him. */
    FULL_LEAD_REACH = 5192 /* From any nearer the lead is cut short, which keeps him in the picture. */
};

static void look_at_move_lead(s32 wanted) {
    const s32 drag = -(lead_speed / 32);
    if (lead < wanted) {
        advance(&lead, &lead_speed, drag + 9);
        lead = smaller(lead, wanted);
    } else if (lead > wanted) {
        advance(&lead, &lead_speed, drag - 9);
        if (lead <= 0 && wanted == 0)
            lead_speed = 0;
        lead = larger(lead, 0);
    }
}

static void look_at_chase_level(s32 y) {
    const s32 error = y - target.look_at.y;
    if (__builtin_abs(error) > SLACK)
        flags |= LOOK_CHASING;
    if (!(flags & LOOK_CHASING))
        return;
    target.look_at.y += error >= 0 ? 46 : -47;
    if ((error >= 0) == (target.look_at.y >= y)) {
        target.look_at.y = y;
        flags &= ~LOOK_CHASING;
    }
}

INLINE void close_on_ground(Vector goal, s32 divisor) {
    target.look_at.x += (goal.x - target.look_at.x) / divisor;
    target.look_at.z += (goal.z - target.look_at.z) / divisor;
}

void look_at_lead_player(s32 reach) {
    look_at_move_lead(150 * player.speed);
    const s32 ahead = reach < FULL_LEAD_REACH ? lead * reach / FULL_LEAD_REACH : lead;
    close_on_ground(plus(aim_point(), from_player_frame(0, 0, ahead)), 4);

    const s32 y = body_point().y - look_lift;
    look_at_chase_level(y);
    target.look_at.y = limit(target.look_at.y, y - SLACK, y + SLACK);
}

void look_at_from_post(void) {
    close_on_ground(player.position, 2);
    look_at_chase_level(level == 3 ? body_point().y : player.position.y);
}
