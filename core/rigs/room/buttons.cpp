#include "core/rigs/room/buttons.h"

#include "core/rigs/room/placement.h"

namespace camscope::room {
namespace {

constexpr Word glanceAngle = 341;

/// A glance's speed, in angle a second, follows half a sine wave above `slowestGlance`.
constexpr Word halfTurnAngle = 2048;
constexpr Word slowestGlance = 128;
constexpr Word glanceSineDivisor = 16;

void startGlance(Flags pressed, Glance& glance) {
    if (pressed.has(button::l1))
        glance = {0, 0, 0, glanceAngle};
    else if (pressed.has(button::l2))
        glance = {0, 0, -glanceAngle, 0};
    else if (pressed.has(button::r2))
        glance = {0, 0, glanceAngle, 0};
}

void moveGlance(Glance& glance) {
    const bool isYaw = glance.toYaw != 0;
    Word& angle = isYaw ? glance.yaw : glance.pitch;
    const Word target = isYaw ? glance.toYaw : glance.toPitch;
    const Word outward = target > 0 ? 1 : -1;
    const Word stride =
        (ps1::sine(scaled(angle, halfTurnAngle, target)) / glanceSineDivisor + slowestGlance) * timerTick /
        ps1::one;

    if (glance.back) {
        angle -= outward * stride;
        if (outward * angle <= 0)
            glance = {};
        return;
    }
    angle += outward * stride;
    if (outward * angle >= outward * target) {
        angle = target;
        glance.back = true;
    }
}

} // namespace

std::optional<Reset> answerButtons(const Context& context, Flags pressed, State& state) {
    if (!state.isOnPost() && !state.glance.isActive())
        startGlance(pressed, state.glance);
    if (state.glance.isActive())
        moveGlance(state.glance);
    if (state.isOnPost() || !pressed.has(button::r1))
        return std::nullopt;
    state.glance = {};
    return orderedReset(context, state);
}

} // namespace camscope::room
