#include "core/analysis/events/pops.h"

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

constexpr FrameIndex neighbourhood = 16;
constexpr double minShareTakenBack = 1.0 / 3;
constexpr double timesNearbyChange = 8;
constexpr double shareOfBriskMove = 0.5;

double lengthOf(Vec3<double> v) {
    return std::sqrt(dot(v, v));
}

/// Reorders `numbers`. 0 if there are none.
double upperQuartile(std::vector<double>& numbers) {
    if (numbers.empty())
        return 0;
    const auto quartile = numbers.begin() + static_cast<std::ptrdiff_t>((numbers.size() - 1) * 3 / 4);
    std::nth_element(numbers.begin(), quartile, numbers.end());
    return *quartile;
}

/// The size of a typical fast move. Only moves within continuous motion count, so that a still camera's pops
/// do not raise the threshold.
double briskMove(std::span<const Vec3<double>> path) {
    std::vector<double> moves;
    int framesMoving = 0;
    for (std::size_t frame = 1; frame < path.size(); ++frame) {
        const double move = lengthOf(path[frame] - path[frame - 1]);
        framesMoving = std::isfinite(move) && move > 0 ? framesMoving + 1 : 0;
        if (framesMoving > 2)
            moves.push_back(move);
    }
    return upperQuartile(moves);
}

/// How the move into `frame` differs from the move before it.
Vec3<double> changeAt(std::span<const Vec3<double>> path, FrameIndex frame) {
    return (path[frame] - path[frame - 1]) - (path[frame - 1] - path[frame - 2]);
}

/// The size of the jump at `frame`, or 0. Starting, stopping or easing changes the velocity once, whereas a
/// jump changes it and then changes it back.
double jumpAt(std::span<const Vec3<double>> path, FrameIndex frame) {
    const Vec3<double> out = changeAt(path, frame);
    const Vec3<double> back = changeAt(path, frame + 1);
    const auto [less, more] = std::minmax({lengthOf(out), lengthOf(back)});
    return dot(out, back) < 0 && less > minShareTakenBack * more ? less : 0;
}

} // namespace

std::vector<Pop> findPops(std::span<const Vec3<double>> path) {
    const auto count = static_cast<FrameIndex>(path.size());
    const double least = shareOfBriskMove * briskMove(path);
    std::vector<Pop> pops;
    std::vector<double> nearby;
    for (FrameIndex frame = 2; frame + 1 < count; ++frame) {
        const double size = jumpAt(path, frame);
        if (size <= least)
            continue;
        nearby.clear();
        const FrameIndex last = std::min(frame + neighbourhood, count - 1);
        for (FrameIndex other = std::max(frame - neighbourhood, 2); other <= last; ++other) {
            const double change = lengthOf(changeAt(path, other));
            if (other != frame && other != frame + 1 && std::isfinite(change))
                nearby.push_back(change);
        }
        if (size > timesNearbyChange * upperQuartile(nearby))
            pops.push_back({frame, size});
    }
    return pops;
}

} // namespace camscope
