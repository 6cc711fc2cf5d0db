#include "core/formats/log/columns/units.h"

#include "core/model/camera/camera_parts.h"
#include "core/model/camera/timebase.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace camscope {
namespace {

/// With room for rounding.
constexpr double mostRadians = 2 * std::numbers::pi + 0.02;

struct AngleEvidence {
    double largest = 0;
    double first = 0;
    double longestStep = 0;
    bool isWhole = true;

    explicit AngleEvidence(const Column& column) {
        std::optional<double> last;
        for (FrameIndex row = 0; row < column.size(); ++row) {
            const double angle = column[row].number();
            if (column.isGap(row) || !std::isfinite(angle))
                continue;
            first = last ? first : std::abs(angle);
            largest = std::max(largest, std::abs(angle));
            longestStep = std::max(longestStep, std::abs(angle - last.value_or(angle)));
            isWhole = isWhole && angle == std::trunc(angle);
            last = angle;
        }
    }

    /// Whether it jumps by nearly a turn of `unit`, as an angle does at its seam.
    bool wrapsAs(AngleUnit unit) const {
        const double turn = fullTurnOf(unit) * 1.004;
        return largest <= turn && longestStep > 0.9 * turn && longestStep <= turn;
    }
};

/// The steps of the first rows, less those over a gap.
std::vector<double> firstStepsOf(const Column& clock) {
    constexpr std::size_t enough = 1024;
    std::vector<double> steps;
    for (FrameIndex row = 1; row < clock.size() && steps.size() < enough; ++row) {
        if (const double step = ticksBetween(clock, row - 1, row);
            !clock.isGap(row) && !clock.isGap(row - 1) && std::isfinite(step) && step != 0)
            steps.push_back(step);
    }
    return steps;
}

} // namespace

std::optional<AngleUnit> angleUnitShownBy(std::span<const Column> angles) {
    using enum AngleUnit;
    const std::vector<AngleEvidence> all(angles.begin(), angles.end());
    const auto count = [&](auto holds) { return std::ranges::count_if(all, holds); };
    const auto beyond = [&](double limit) {
        return count([=](const AngleEvidence& e) { return e.largest > limit; });
    };
    const auto wraps = [&](AngleUnit unit) {
        return count([=](const AngleEvidence& e) { return e.wrapsAs(unit); }) > 0;
    };

    if (count([](const AngleEvidence& e) { return !e.isWhole; }) == 0 && beyond(2 * fullTurnOf(Degrees)) > 0)
        return beyond(fullTurnOf(Turn12)) > 0 ? Turn16 : wraps(Turn12) ? Turn12 : UnknownTurn;
    // In radians a yaw may wind on past a turn, but it does not start there, and a pitch never gets there.
    if (beyond(mostRadians) > 1 || wraps(Degrees) ||
        count([](const AngleEvidence& e) { return e.first > mostRadians; }) > 0)
        return Degrees;
    return wraps(Radians) && beyond(mostRadians) == 0 ? std::optional(Radians) : std::nullopt;
}

AngleUnit fovUnitShownBy(const Column& fov) {
    // No game's view is under 3.2 degrees for most of the time.
    constexpr FrameIndex samples = 1024;
    FrameIndex lead = 0;
    for (FrameIndex row = 0; row < fov.size(); row += fov.size() / samples + 1) {
        if (const double angle = fov[row].number(); !fov.isGap(row) && angle > 0 && std::isfinite(angle))
            lead += angle > std::numbers::pi ? 1 : -1;
    }
    return lead < 0 ? AngleUnit::Radians : AngleUnit::Degrees;
}

bool behavesAsClock(const Column& column, bool hasStatedUnit) {
    const std::vector<double> steps = firstStepsOf(column);
    const auto backwards = std::ranges::count_if(steps, [](double step) { return step < 0; });
    const bool countsRows =
        !hasStatedUnit && !steps.empty() && 2 * std::ranges::count(steps, 1.0) > std::ssize(steps);
    return !countsRows && (backwards <= 1 || 10 * backwards <= std::ssize(steps));
}

double secondsPerTickShownBy(const Column& clock) {
    std::vector<double> steps = firstStepsOf(clock);
    if (steps.empty())
        return 1;
    std::ranges::sort(steps);
    const double step = steps[steps.size() / 2];
    constexpr std::array units{1.0, 1e-3, 1e-6, 1e-9};
    for (const double unit : units) {
        const double sinceEpoch = clock[clock.size() - 1].number() * unit;
        if (sinceEpoch > 1e9 && sinceEpoch < 2.5e9 && step * unit > 1e-4 && step * unit < 10)
            return unit;
    }
    // A frame takes from 2 ms to 2 s, or from 0.5 ms where the clock is fine enough to tell.
    return step < 2 ? units[0] : step < 2e3 ? units[1] : step < 5e5 ? units[2] : units[3];
}

} // namespace camscope
