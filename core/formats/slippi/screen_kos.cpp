#include "core/formats/slippi/screen_kos.h"

#include "camscope/model/stepper.h"
#include "core/formats/slippi/import.h"
#include "core/rigs/match/view.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camscope::slippi {
namespace {

constexpr int screenKoAction = 6;

/// The fighter is on its way on these frames of the action, which count from 0.
constexpr int firstFlightFrame = 2;
constexpr int lastFlightFrame = 50;

struct Flight {
    int subject = 0;
    std::int32_t start = 0; ///< The index of the action's first frame,
    std::int32_t end = 0;   ///< and of the one after the last to compare.
    std::vector<double> errors{};
};

bool isInScreenKo(const FighterFrame& fighter) {
    return fighter.present && fighter.action == screenKoAction;
}

std::vector<Flight> flightsIn(const Replay& replay) {
    // Frames that were not drawn leave the fighter where it was.
    const auto repeats = [](const FighterFrame& a, const FighterFrame& b) {
        return a.x == b.x && a.y == b.y;
    };
    std::vector<Flight> flights;
    for (int slot = 0; slot < fighterCount && !replay.mods.changesScreenKos; ++slot) {
        const std::vector<FighterFrame>& frames = replay.fighters[slot];
        for (auto start = std::ranges::find_if(frames, isInScreenKo); start != frames.end();) {
            const auto after = std::find_if_not(start, frames.end(), isInScreenKo);
            const auto end = start + std::min<std::ptrdiff_t>(after - start, lastFlightFrame + 1);
            if (end - start > firstFlightFrame &&
                std::adjacent_find(start + firstFlightFrame, end, repeats) == end) {
                flights.push_back({slot, static_cast<std::int32_t>(start - frames.begin()),
                                   static_cast<std::int32_t>(end - frames.begin())});
            }
            start = std::find_if(after, frames.end(), isInScreenKo);
        }
    }
    std::ranges::stable_sort(flights, {}, &Flight::start);
    return flights;
}

/// `before` is the frame before the fighter's, which is the `age`th of its action.
double flightError(const match::Frame& before, const FighterFrame& fighter, int age) {
    const match::View view(before.state.copy, before.parameters.aspect);
    const double share = (age - 1) / 50.0;
    const Point placed = Point(view.eye) + Point(view.above) * (66.66 - 81.66 * share) +
                         Point(view.back) * (-100 + 50 * share);
    return std::hypot(placed.x - fighter.x, placed.y - fighter.y);
}

/// Rounded up to `digits` digits that count, with no exponent.
std::string upperBoundText(double distance, int digits) {
    const int decimals =
        std::clamp(digits - 1 - static_cast<int>(std::floor(std::log10(distance + 1e-9))), 0, 6);
    const double unit = std::pow(10.0, -decimals);
    return fmt::format("{:.{}f}", std::ceil(distance / unit) * unit, decimals);
}

} // namespace

std::vector<ScreenKo> measureScreenKos(const Replay& replay, const Recording& recording,
                                       const EditList& edits) {
    std::vector<Flight> flights = flightsIn(replay);
    std::vector<ScreenKo> kos;
    if (flights.empty())
        return kos;
    Stepper stepper(recording, edits);
    // Flights may overlap, so all that are under way are measured on each frame.
    for (auto oldest = flights.begin(); oldest != flights.end() && !stepper.step();) {
        const std::int32_t index = stepper.next() - rowOf(0);
        for (auto flight = oldest; flight != flights.end() && flight->start + firstFlightFrame <= index;
             ++flight) {
            if (index < flight->end)
                flight->errors.push_back(flightError(stepper.data().as<match::Frame>(),
                                                     replay.fighters[flight->subject][index],
                                                     index - flight->start));
        }
        for (; oldest != flights.end() && oldest->end <= index + 1; ++oldest) {
            std::vector<double>& errors = oldest->errors;
            std::ranges::sort(errors);
            kos.push_back({{rowOf(oldest->start + firstFlightFrame), rowOf(oldest->end - 1)},
                           oldest->subject,
                           errors[errors.size() / 2],
                           errors.back()});
        }
    }
    return kos;
}

void describeScreenKos(const Replay& replay, Recording& recording) {
    const std::vector<ScreenKo> kos = measureScreenKos(replay, recording);
    if (kos.empty())
        return;
    Lane& lane = recording.source.lanes.emplace_back(Lane{.title = "True camera"});
    FrameIndex next = 0;
    for (const ScreenKo& ko : kos) {
        for (next = std::max(next, ko.frames.first); next <= ko.frames.last; ++next)
            lane.extend(next, {{"A screen KO shows the game's own camera", hue::white}});
    }
    const ScreenKo& worst = *std::ranges::max_element(kos, {}, &ScreenKo::maxError);
    const std::string distance = upperBoundText(worst.maxError, worst.maxError < 0.01 ? 1 : 2);
    recording.source.properties.push_back(
        {"True eye",
         kos.size() == 1
             ? fmt::format("the screen KO at frame {} shows the game's own camera, and this one is within {} "
                           "units of it",
                           worst.frames.first, distance)
             : fmt::format(
                   "{} screen KOs show the game's own camera, and this one is within {} units of it; it is "
                   "farthest in the one at frame {}",
                   kos.size(), distance, worst.frames.first),
         "Before any edit. The game puts that fighter in front of its camera, so its x and y test the eye "
         "and its "
         "direction, on those frames only."});
}

} // namespace camscope::slippi
