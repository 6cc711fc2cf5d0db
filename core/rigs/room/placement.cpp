#include "core/rigs/room/placement.h"

#include "core/rigs/room/view.h"

namespace camscope::room {
namespace {

constexpr Word shortReach = 2048;

/// A direction from the player, in his frame.
struct Bearing {
    Reset::Side side;
    std::int32_t left;
    std::int32_t back;
};

constexpr std::array<Bearing, 8> bearings{{{Reset::Side::Behind, 0, 1},
                                           {Reset::Side::InFront, 0, -1},
                                           {Reset::Side::Left, 1, 0},
                                           {Reset::Side::Right, -1, 0},
                                           {Reset::Side::BehindLeft, 1, 1},
                                           {Reset::Side::BehindRight, -1, 1},
                                           {Reset::Side::FrontLeft, 1, -1},
                                           {Reset::Side::FrontRight, -1, -1}}};

Vector spotAt(const Context& context, const Vector& origin, Bearing bearing, Word reach, Word height) {
    return origin - context.facing * Vector{bearing.left * reach, height, bearing.back * reach};
}

bool isFree(const Context& context, const Vector& origin, const Vector& spot) {
    return !context.trace(Probe::Purpose::ResetSpot, origin, spot).isBlocked();
}

std::uint64_t squaredOnGround(const Vector& v) {
    return static_cast<std::uint64_t>(v.x.wide() * v.x.wide()) +
           static_cast<std::uint64_t>(v.z.wide() * v.z.wide());
}

void standStill(const Context& context, const Vector& spring, const Vector& target, Flags flags,
                State& state) {
    state.spring = spring;
    state.lookAt = target - Vector{0, context.level.lift, 0};
    state.flags = flags;
    state.velocity = {};
    state.swingTimer = 0;
    state.lead = 0;
    state.leadSpeed = 0;
}

void restOn(const Context& context, const Vector& spot, State& state) {
    standStill(context, spot, context.body, flag::resting | flag::linedUp | flag::spaced | flag::atHeight,
               state);
}

} // namespace

Reset orderedReset(const Context& context, State& state) {
    const std::span behind = std::span(bearings).subspan(0, 1);
    const std::span frontAndSides = std::span(bearings).subspan(1, 3);
    for (const std::span choices : {behind, frontAndSides}) {
        for (const Word reach : {context.level.distance, shortReach}) {
            for (const Bearing bearing : choices) {
                const Vector spot = spotAt(context, context.body, bearing, reach, state.height);
                if (isFree(context, context.body, spot)) {
                    restOn(context, spot, state);
                    return {bearing.side, reach};
                }
            }
        }
    }
    return {};
}

Reset nearestReset(const Context& context, State& state) {
    Reset best;
    Vector bestSpot;
    std::uint64_t least = UINT64_MAX;
    for (const Word reach : {context.level.distance, shortReach}) {
        for (const Bearing bearing : bearings) {
            const Vector spot = spotAt(context, context.aim, bearing, reach, state.height);
            const std::uint64_t distance = squaredOnGround(spot - state.spring);
            if (distance < least && isFree(context, context.aim, spot)) {
                best = {bearing.side, reach};
                bestSpot = spot;
                least = distance;
            }
        }
    }
    if (best.succeeded())
        restOn(context, bestSpot, state);
    return best;
}

Reset setUpFollow(const Context& context, State& state) {
    state.snapped = true;
    state.glance = {};

    // This position is kept only if the reset fails.
    const Vector behind = context.aheadOfAim(-context.level.distance);
    standStill(context, {behind.x, context.aim.y - state.height, behind.z}, context.aim, {}, state);
    const Reset reset = orderedReset(context, state);

    placeEye(context, state);
    buildView(context.parameters, state);
    return reset;
}

EyePlace placeEye(const Context& context, State& state) {
    const auto clampedInto = [&](RoomNumber number) {
        return context.parameters.rooms[number].box.nearestTo(state.spring);
    };

    state.eye = state.spring;
    if (const RoomNumber found = context.world.find(state.spring, state.cameraRoom); found != noRoom) {
        state.cameraRoom = found;
        return EyePlace::OnSpring;
    }
    if (state.cameraRoom != noRoom) {
        state.eye = clampedInto(state.cameraRoom);
        return EyePlace::Clamped;
    }
    if (state.playerRoom != noRoom) {
        state.cameraRoom = state.playerRoom;
        state.spring = clampedInto(state.cameraRoom);
        state.eye = state.spring;
        return EyePlace::SpringClamped;
    }
    return EyePlace::OutsideRooms;
}

} // namespace camscope::room
