#pragma once

#include "camscope/model/frames.h"
#include "camscope/model/shapes.h"
#include "core/model/scene/geometry.h"

#include <algorithm>
#include <cmath>
#include <limits>

/// Finds what is wrong with a camera from its pose, its clock and its subject. Every threshold is in pixels,
/// seconds or degrees, or is a ratio. docs/reference/diagnosis.md states the rules.
namespace camscope::diagnosis {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
constexpr Point nowhere{unknown, unknown, unknown};

/// Pixels are those of a picture this high.
constexpr double pictureHeight = 1080;

/// The camera on one frame.
struct Sample {
    Lens lens; ///< The eye is NaN in a gap.
    Point subject = nowhere;
    double seconds = 0;
    bool isCut = false;       ///< The rig says that it cut or snapped.
    bool isShaken = false;    ///< The rig says that it shook the view.
    bool changesMode = false; ///< A column that names the mode or the camera has a new value.
};

/// How coarsely some numbers were kept.
struct Rounding {
    double step = 0;
    /// With a fixed count of significant digits, the step is tenfold from here on, and so on for each decade.
    double coarserFrom = std::numeric_limits<double>::infinity();
    double share = 0; ///< Of a number's size: the rounding of the floats that hold it.

    double at(double size) const {
        double coarse = step;
        double limit = coarserFrom;
        while (limit <= size && std::isfinite(limit)) {
            coarse *= 10;
            limit *= 10;
        }
        return coarse + share * size;
    }

    double at(Point p) const { return at(std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)})); }
};

/// What holds for all the samples of a track.
struct Footage {
    Axes axes;
    bool knowsTime = true; ///< Without it, frames are taken to be evenly spaced at a rate that is a guess.
    bool knowsDirection = true;
    bool knowsRoll = false; ///< Without it, a lens is level by assumption.
    Rounding eye{};
    Rounding subject{};
    std::optional<Rounding> lookAt{}; ///< Set if the direction was worked out from that point.
    double angleStep = 0;             ///< In radians: the rounding of any other orientation.
    double fovStep = 0;               ///< In radians.
    double clockStep = 0;             ///< In seconds.

    /// In radians: the rounding of the direction in which `lens` looks.
    double aimRounding(const Lens& lens) const {
        return angleStep +
               (lookAt ? (eye.at(lens.eye) + lookAt->at(lens.lookAt)) / lengthOf(lens.lookAt - lens.eye) : 0);
    }
};

/// The distance from the eye to the picture, in its pixels.
inline double focalLength(const Lens& lens) {
    return pictureHeight / 2 / lens.halfHeight;
}

/// In pixels right of and above the picture's middle. NaN if `point` is not ahead of the eye.
inline Point placeOnScreen(const Lens& lens, Point point) {
    const Point sight = point - lens.eye;
    const double depth = dot(sight, lens.forward);
    if (!(depth > 0))
        return nowhere;
    const double scale = pictureHeight / 2 / depth;
    return {dot(sight, lens.right) * scale * lens.pictureAspect / lens.halfWidth,
            dot(sight, lens.up) * scale / lens.halfHeight, 0};
}

/// `place` is as placeOnScreen() gives it.
inline bool isInPicture(const Lens& lens, Point place) {
    return std::abs(place.y) <= pictureHeight / 2 &&
           std::abs(place.x) <= pictureHeight / 2 * lens.pictureAspect;
}

/// The rotation between two views, as its axis times its angle in radians.
Point turnBetween(const Lens& from, const Lens& to);

} // namespace camscope::diagnosis
