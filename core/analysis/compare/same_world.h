#pragma once

#include "camscope/analysis/compare.h"
#include "core/model/camera/pose.h"

/// Bringing B's camera into A's axes and units.
namespace camscope {

/// How the two are to be read beside each other. A log that says nothing of its axes takes a rig's, and two
/// rotations that both lack a convention are given the same one, which is enough to compare them.
std::pair<CameraLayout, CameraLayout> layoutsToCompare(const Recording& a, const Recording& b);

/// Whether equal cells would be equal cameras, and the other way round.
bool areCellsComparable(const CameraLayout& a, const CameraLayout& b);

/// From B's world to A's. It mirrors if their handedness differs.
struct Placement {
    Rotation rotation{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    double scale = 1;
    Point shift;

    Point placeOf(Point point) const { return turned(rotation, point) * scale + shift; }
    Pose poseOf(Pose pose) const;
};

/// Poses of the two sides that belong together.
struct PosePair {
    Pose a;
    Pose b;
};

/// By the axes and the units that they state. Engines share no north, so of the four ways to face that keep
/// up up, it takes the one that fits `samples` best.
Placement placementByAxes(const CameraLayout& a, const CameraLayout& b, std::span<const PosePair> samples);

/// Finds the placement that leaves the least squared distance between the eyes (Umeyama's method).
class PathFitter {
public:
    /// `start` is kept as far as the fit does not improve on it: its handedness, and for a rigid fit its
    /// scale.
    explicit PathFitter(Placement start) : m_start(start) {}

    void add(const PosePair& pair);

    /// Throws an Error if no pair had two eyes.
    Placement fit(PathFit kind) const;

    /// The root mean square distance of A's eyes from their centre.
    double radius() const;

private:
    Placement m_start;
    double m_count = 0;
    Point m_meanA;
    Point m_meanB;
    double m_spreadA = 0;
    double m_spreadB = 0;
    Rotation m_covariance{};
    Rotation m_viewCovariance{};
};

} // namespace camscope
