#pragma once

#include "core/rigs/room/intermediates.h"
#include "core/rigs/room/level.h"

namespace camscope::room {

/// A frame, as the game's timers count it: 4096 is a second.
constexpr Word timerTick = 136;

/// What stays the same throughout one step.
struct Context {
    Context(const Parameters& given, const Player& followed, const World& around, ProbeLog* probeLog)
        : parameters(given), player(followed), world(around), log(probeLog), level(levelOf(given)),
          facing(ps1::headingMatrix(followed.heading)), body(followed.position - Vector{0, level.aim, 0}),
          aim{body.x, level.aimsFromFloor ? followed.floorY - level.aim : body.y, body.z} {}

    const Parameters& parameters;
    const Player& player;
    const World& world;
    ProbeLog* log; ///< May be null.
    Level level;
    Matrix facing; ///< From the player's frame, where +x is right and +z ahead, to the world.
    Vector body;   ///< What the look-at's height follows.
    Vector aim;    ///< What the spring follows.

    Vector inPlayersFrame(const Vector& v) const { return facing.transposed() * v; }
    Vector aheadOfAim(Word distance) const { return aim + facing * Vector{0, 0, distance}; }

    /// The y that the eye aims for, before floors and ceilings limit it.
    Word eyeLevel(const State& state) const { return state.lookAt.y + level.lift - state.height; }

    Trace trace(Probe::Purpose purpose, const Vector& from, const Vector& to) const {
        const Trace result = world.trace(from, to);
        if (log != nullptr)
            log->add({purpose, from, to, result});
        return result;
    }
};

} // namespace camscope::room
