#include "core/rigs/room/look_at.h"

#include <algorithm>

namespace camscope::room {
namespace {

/// How far the player may rise or fall before the look-at goes after him.
constexpr Word slack = 512;

/// From any nearer than this the lead is cut short, which keeps the player in the picture.
constexpr Word fullLeadReach = 5192;

constexpr Word leadPush = 9;
constexpr Word leadDragDivisor = 32;

/// How far the look-at moves on each frame while it chases the player's height. y points down.
constexpr Word chaseDown = 46;
constexpr Word chaseUp = -47;

void moveLead(Word wanted, State& state) {
    const Word drag = -(state.leadSpeed / leadDragDivisor);
    if (state.lead < wanted) {
        ps1::advance(state.lead, state.leadSpeed, drag + leadPush);
        state.lead = std::min(state.lead, wanted);
    } else if (state.lead > wanted) {
        ps1::advance(state.lead, state.leadSpeed, drag - leadPush);
        if (state.lead <= 0) {
            state.lead = 0;
            if (wanted == 0)
                state.leadSpeed = 0;
        }
    }
}

void closeOnGround(const Vector& target, Word divisor, Vector& lookAt) {
    lookAt = lookAt + ps1::divided(ps1::flat(target - lookAt), divisor);
}

void chase(Word y, State& state) {
    const Word error = y - state.lookAt.y;
    if (error > slack || error < -slack)
        state.flags.set(flag::lookChasing);
    if (!state.flags.has(flag::lookChasing))
        return;
    state.lookAt.y += error >= 0 ? chaseDown : chaseUp;
    if (error >= 0 ? state.lookAt.y >= y : state.lookAt.y < y) {
        state.lookAt.y = y;
        state.flags.clear(flag::lookChasing);
    }
}

} // namespace

void leadPlayer(const Context& context, Word reach, State& state) {
    moveLead(leadWanted(context.player), state);
    const Word ahead = reach < fullLeadReach ? scaled(state.lead, reach, fullLeadReach) : state.lead;
    closeOnGround(context.aheadOfAim(ahead), 4, state.lookAt);

    const Word y = context.body.y - context.level.lift;
    chase(y, state);
    state.lookAt.y = limited(state.lookAt.y, y - slack, y + slack);
}

void watchFromPost(const Context& context, State& state) {
    closeOnGround(context.player.position, 2, state.lookAt);
    chase(context.level.postsAimAtBody ? context.body.y : context.player.position.y, state);
}

} // namespace camscope::room
