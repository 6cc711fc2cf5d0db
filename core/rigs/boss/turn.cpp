#include "core/rigs/boss/turn.h"

#include "core/math/ps2_angles.h"

#include <cstdlib>

namespace camscope::boss {
namespace {

using ps2::wrap16;

Turn pullOn(Chase& chase) {
    constexpr int deadBand = 112;
    Turn turn;
    turn.difference = wrap16(chase.target16 - chase.heading16);
    turn.pull = turn.difference;
    // In 16 bits the absolute value of half a turn is -32768, so it passes for a small difference and snaps.
    const int size = wrap16(std::abs(turn.difference));

    turn.limited = !chase.initLock && size > chase.turnLimit;
    if (turn.limited) {
        turn.pull = turn.difference > 0 ? chase.turnLimit : -chase.turnLimit;
        chase.count = static_cast<std::int32_t>(std::int64_t{chase.count} + 1);
    }
    turn.count = chase.count;
    turn.doubled = chase.count > patientFrames;
    if (turn.doubled)
        turn.pull = wrap16(2 * turn.pull);
    if (size > deadBand && size < arrivalGap) {
        turn.pull = turn.pull > 0 ? arrivalGap : -arrivalGap;
        chase.count = 2;
    }
    if (size < deadBand) {
        turn.pull = 0;
        chase.count = 0;
    }
    return turn;
}

} // namespace

Turn turnToBoss(const Parameters& parameters, const Vec4& player, const Vec4& boss, Chase& chase) {
    const Arithmetic fpu = parameters.fpu();
    chase.target16 = to16(bearing(fpu(boss.x) - player.x, fpu(boss.y) - player.y));
    chase.heading16 = to16(fpu(chase.heading));

    Turn turn = pullOn(chase);
    turn.snapped = chase.initLock || turn.pull == 0;
    chase.initLock = false;
    std::int16_t next = turn.snapped ? chase.target16 : wrap16(chase.heading16 + (turn.pull >> 2));

    // The game does not wrap this difference, so the heading never arrives across the seam at ±32768.
    turn.arrived = std::abs(chase.target16 - next) <= arrivalGap;
    if (turn.arrived) {
        next = chase.target16;
        chase.count = 0;
        chase.turnLimit = parameters.turnLimitBase;
    }
    chase.heading = from16(fpu, next);
    return turn;
}

} // namespace camscope::boss
