#include "core/rigs/room/height.h"

#include "core/rigs/room/placement.h"

#include <algorithm>

namespace camscope::room {
namespace {

using Purpose = Probe::Purpose;

constexpr Word clearance = 256;
constexpr Word strength = 9;

Vector atLevel(const Vector& point, Word y) {
    return {point.x, y, point.z};
}

bool isBlockedAt(const Context& context, Purpose purpose, const Vector& from, const Vector& to, Word y) {
    return context.trace(purpose, atLevel(from, y), atLevel(to, y)).isBlocked();
}

/// Something such as a lintel is in the way at the eye's level, but not lower down.
bool mustDuck(const Context& context, const Vector& spring) {
    return !context.level.climbsFreely &&
           isBlockedAt(context, Purpose::Duck, spring, context.aim, spring.y - clearance) &&
           !isBlockedAt(context, Purpose::Duck, spring, context.aim, context.aim.y - context.level.aim / 2);
}

Word duckingPush(const Context& context, const State& state, Headroom headroom) {
    if (context.level.ducksUpward)
        return headroom.ceiling + clearance < state.spring.y ? -strength : 0;
    return state.spring.y < headroom.floor - state.height ? strength : 0;
}

Word wantedY(const Context& context, const State& state, std::optional<Headroom> headroom) {
    Word wanted = context.eyeLevel(state);
    const auto stayUnderCeilingAt = [&](const Vector& point, Word margin) {
        const Trace upward = context.trace(Purpose::Height, point, point - Vector{0, state.height, 0});
        if (upward.isBlocked())
            wanted = std::max(wanted, upward.point.y + margin);
    };

    if (headroom)
        wanted = limited(wanted, headroom->ceiling + clearance, headroom->floor - clearance);
    if (context.level.probesHeadroom) {
        if (headroom)
            stayUnderCeilingAt(state.spring, 0);
        stayUnderCeilingAt(context.aim, clearance);
    }
    return wanted;
}

Word strengthToward(const Context& context, const Vector& spring, Word y) {
    if (context.level.climbsFreely)
        return 2 * strength;
    const bool isBlocked = isBlockedAt(context, Purpose::Height, spring, context.aim, y) ||
                           isBlockedAt(context, Purpose::Height, context.aim, spring, y);
    return isBlocked ? 0 : strength;
}

} // namespace

std::optional<Word> verticalPush(const Context& context, State& state, FollowIntermediates& intermediates) {
    const bool ducks = mustDuck(context, state.spring);
    if (ducks)
        state.flags.clear(flag::atHeight);

    const std::optional<Headroom> headroom = context.world.column(state.spring);
    if (!headroom && intermediates.resetWhenBuried.emplace(nearestReset(context, state)).succeeded())
        return std::nullopt;
    if (ducks) {
        intermediates.climb = Climb::Ducking;
        return headroom ? duckingPush(context, state, *headroom) : 0;
    }

    const Word wanted = intermediates.wantedY.emplace(wantedY(context, state, headroom));
    const Word error = wanted - state.spring.y;
    if (error >= -nearEnough && error <= nearEnough) {
        state.flags.set(flag::atHeight);
        intermediates.climb = Climb::AtHeight;
        return 0;
    }
    state.flags.clear(flag::atHeight);
    const Word push = strengthToward(context, state.spring, wanted);
    intermediates.climb = push == 0 ? Climb::Blocked : Climb::Pushed;
    return error < 0 ? -push : push;
}

} // namespace camscope::room
