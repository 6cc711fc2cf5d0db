#pragma once

#include "camscope/model/column.h"
#include "core/model/camera/camera_parts.h"
#include "core/model/scene/geometry.h"

#include <cmath>

namespace camscope {

/// A logged camera on one frame, in the log's own axes. What the log lacks there, or has as NaN, is NaN.
struct Pose {
    static constexpr Point unknown{NAN, NAN, NAN};

    Point eye = unknown;
    Point forward = unknown; ///< At length 1.
    Point up = unknown;      ///< At length 1, and square to `forward`.
    Point lookAt = unknown;
    Point subject = unknown;
    double fov = NAN; ///< Vertical, in degrees.
    double aspect = NAN;
    double nearPlane = NAN;
};

/// NaN for a vector with no direction.
inline Point normalised(Point vector) {
    return unitOr(vector, Pose::unknown);
}

/// The images of the axes x, y and z.
using Rotation = std::array<Point, 3>;

inline Point turned(const Rotation& rotation, Point vector) {
    return rotation[0] * vector.x + rotation[1] * vector.y + rotation[2] * vector.z;
}

/// From nine numbers, row by row. Nothing unless they are a rotation, but for scale and rounding.
std::optional<Rotation> rotationOfMatrix(std::span<const double> numbers);

/// Works out a Pose from a frame's numbers, as a layout says.
class PoseReader {
public:
    /// What a log with no aspect is taken to have.
    static constexpr double assumedAspect = 16.0 / 9;

    /// A frame's numbers, with a place for each column that a layout can have.
    using Numbers = std::array<double, 48>;

    /// Each part of `layout` must have its PartInfo's width.
    explicit PoseReader(CameraLayout layout);

    const CameraLayout& layout() const { return m_layout; }

    /// The column that each of the Numbers comes from.
    const std::vector<std::string>& inputs() const { return m_inputs; }

    Pose read(const Numbers& numbers) const;

    /// With plain values for what `pose` lacks. `reach` is how far to draw a view with nothing to look at.
    Lens lensOf(const Pose& pose, double reach) const;

private:
    static constexpr std::size_t partCount = static_cast<std::size_t>(CameraPart::Time) + 1;

    /// Empty if the layout lacks the part.
    std::span<const double> numbersOf(CameraPart part, const Numbers& numbers) const;
    double radiansOf(CameraPart part, const Numbers& numbers, std::size_t index = 0) const;
    std::optional<Rotation> rotationIn(const Numbers& numbers) const;
    void readDirection(const Numbers& numbers, Pose& pose) const;
    Point rightOf(Point forward, Point up) const { return cross(forward, up) * m_mirror; }

    struct Part {
        std::size_t place = 0;
        std::size_t width = 0;
        double radiansPerUnit = 0;
    };

    CameraLayout m_layout;
    std::vector<std::string> m_inputs;
    std::array<Part, partCount> m_parts{};
    std::optional<CameraPart> m_direction;
    Axes m_axes;
    double m_mirror;
    bool m_knowsRoll;
};

/// The poses of a table's rows.
class PoseColumns {
public:
    /// Parts of `layout` that `columns` do not have as numbers are left out.
    PoseColumns(const CameraLayout& layout, std::span<const Column> columns);

    const CameraLayout& layout() const { return m_reader.layout(); }

    /// A gap reads as NaN.
    Pose at(FrameIndex row) const;

    /// Whether a column of the eye or the direction has a gap there.
    bool isGap(FrameIndex row) const;

    /// Whether `other` has the very same numbers on `otherRow`.
    bool hasSameCells(FrameIndex row, const PoseColumns& other, FrameIndex otherRow) const;

private:
    PoseReader m_reader;
    std::vector<Column> m_inputs;
    std::vector<Column> m_gapped;
};

/// `layout`, less the parts that `columns` do not have as numbers.
CameraLayout fittedTo(CameraLayout layout, std::span<const Column> columns);

} // namespace camscope
