#include "core/analysis/diagnosis/rules.h"

#include <numbers>

namespace camscope::diagnosis {
namespace {

constexpr double degree = std::numbers::pi / 180;

constexpr double poleReach = 15 * degree;
constexpr double minFlip = 120 * degree;
constexpr double maxFlipSeconds = 0.25;

constexpr double minSpin = 225 * degree;
constexpr double maxSpinSeconds = 3;

/// How far the picture rolls on the step into `frame`.
double rollAt(const Clip& clip, FrameIndex frame) {
    return dot(clip[Part::Aim][frame].move(), clip.sample(frame).lens.forward);
}

double angleFromPole(const Clip& clip, FrameIndex frame) {
    return lengthOf(cross(clip.sample(frame).lens.forward, clip.footage().axes.up));
}

/// A camera that always looks straight down has no roll that its look-at could tell.
bool isRollKnown(const Clip& clip, FrameIndex frame) {
    if (clip.footage().knowsRoll)
        return true;
    const double rounding = clip.footage().aimRounding(clip.sample(frame).lens);
    const FrameIndex reach = clip.stepsIn(2, frame);
    return angleFromPole(clip, std::max(frame - reach, 0)) > Signal::roundingReach * rounding ||
           angleFromPole(clip, std::min(frame + reach, clip.size() - 1)) > Signal::roundingReach * rounding;
}

/// The frames round `frame` on which `rateAt` has the same sign, and at least `share` of its size there.
template <class RateAt>
FrameRange burstRound(const Clip& clip, FrameIndex frame, double share, double maxSeconds, RateAt rateAt) {
    const double peak = rateAt(frame);
    const FrameIndex reach = clip.stepsIn(maxSeconds, frame);
    FrameRange burst{frame, frame};
    while (burst.first > std::max(frame - reach, 1) && rateAt(burst.first - 1) / peak > share)
        --burst.first;
    while (burst.last < std::min(frame + reach, clip.size() - 1) && rateAt(burst.last + 1) / peak > share)
        ++burst.last;
    return burst;
}

} // namespace

void findFlips(Clip& clip) {
    const Signal& aim = clip[Part::Aim];
    const auto rollRate = [&](FrameIndex frame) { return rollAt(clip, frame) / aim[frame].seconds; };
    for (FrameIndex frame = 1; frame < clip.size(); ++frame) {
        const double rate = std::abs(rollRate(frame));
        const bool isAtPole = rate > minFlip / maxFlipSeconds && angleFromPole(clip, frame) < poleReach;
        if (!isAtPole && !(std::abs(rollAt(clip, frame)) > minFlip))
            continue;
        if (frame + 1 < clip.size() && std::abs(rollRate(frame + 1)) > rate)
            continue;
        // Passing beside the pole spreads the half turn over some frames.
        const FrameRange burst = burstRound(clip, frame, 0.02, maxFlipSeconds, rollRate);
        double roll = 0;
        for (FrameIndex each = burst.first; each <= burst.last; ++each)
            roll += rollAt(clip, each);
        const Point before = clip.sample(burst.first - 1).lens.forward;
        const bool keepsDirection =
            dot(before, clip.sample(burst.last).lens.forward) > std::cos(3 * poleReach);
        const bool passesPole = angleFromPole(clip, frame) * 2 < angleFromPole(clip, burst.first - 1);
        const bool isSudden = std::abs(rollAt(clip, frame)) > minFlip;
        if (std::abs(roll) < minFlip || !keepsDirection || !(isSudden || passesPole))
            continue;
        if (isRollKnown(clip, frame))
            clip.report({isAtPole ? Cause::Pole : Cause::Rollover, Part::Aim, burst, frame,
                         std::abs(roll) * pictureHeight / 2, std::abs(roll)});
        clip.cutOut(burst);
    }
}

void findSpins(Clip& clip) {
    const Signal& aim = clip[Part::Aim];
    const auto yawRate = [&](FrameIndex frame) { return dot(aim[frame].velocity, clip.footage().axes.up); };
    for (FrameIndex frame = 2; frame < clip.size(); ++frame) {
        const double peak = yawRate(frame);
        if (!(std::abs(peak) > minSpin / maxSpinSeconds) || std::abs(yawRate(frame + 1)) > std::abs(peak))
            continue;
        const FrameRange burst = burstRound(clip, frame, 0.04, maxSpinSeconds, yawRate);
        double turn = 0;
        double fastest = 0;
        for (FrameIndex each = burst.first; each <= burst.last; ++each) {
            turn += std::abs(yawRate(each)) * aim[each].seconds;
            fastest = std::max(fastest, std::abs(yawRate(each)));
        }
        FrameIndex underWay = burst.first;
        while (std::abs(yawRate(underWay)) < fastest / 2)
            ++underWay;

        // Smoothing that is handed a wrapped angle sets off at once and eases out, or else turns back at a
        // steady rate for nearly a circle. A player's own turn does neither.
        const double seconds = clip.secondsOf(burst);
        const double before = yawRate(burst.first - 2) / peak;
        const bool setsOffAtOnce = underWay - burst.first <= (burst.last - burst.first) / 6;
        const bool easesOut = fastest > 1.8 * turn / seconds;
        const bool turnsBack = before < -0.01 && turn > 300 * degree;
        if (turn > minSpin && turn < 370 * degree && seconds < maxSpinSeconds && setsOffAtOnce &&
            std::abs(before) < 0.5 && (easesOut || turnsBack)) {
            clip.report(
                {Cause::LongWayRound, Part::Aim, burst, burst.first, turn * aim[frame].pixelsPerUnit, turn});
            clip.cutOut(burst);
        }
        frame = burst.last;
    }
}

} // namespace camscope::diagnosis
