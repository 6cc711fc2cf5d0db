#pragma once

#include "core/analysis/compare/by_time.h"
#include "core/analysis/compare/same_world.h"
#include "core/model/camera/computed_column.h"

#include <functional>

namespace camscope {

/// How far each kind of number in a Pose may be from the truth.
struct PoseSlack {
    double place = 0;
    double direction = 0;
    double fov = 0;
};

/// A pose that was read or interpolated.
struct SampledPose {
    Pose pose;
    PoseSlack slack;
    bool isGap = true;
};

/// One side of a comparison of poses.
class PoseSide {
public:
    PoseSide(const Recording& recording, const CameraLayout& layout);

    const CameraLayout& layout() const { return m_poses.layout(); }

    /// `timeError` is how far from the true moment the place may be, in rows. It is quickest if places go
    /// forward.
    SampledPose at(RowPlace place, double timeError = 0);

    /// What the printed digits alone leave open for `pose`. Places are exact unless `placesAreRounded`.
    PoseSlack roundingAt(const Pose& pose, bool placesAreRounded) const;

    /// For a part that the pose can do without: whether the log has no value there.
    bool lacks(CameraPart part, RowPlace place) const;

private:
    const Pose& poseAt(FrameIndex row);

    const Recording& m_recording;
    PoseColumns m_poses;
    std::vector<Column> m_gapped;
    PoseSlack m_rounding;
    double m_floatError = 0;                               ///< Relative, for places that are 32-bit floats.
    std::array<std::pair<FrameIndex, Pose>, 4> m_recent{}; ///< By the row, modulo their number.
};

/// Collects the columns of one side's poses.
class PoseRows {
public:
    PoseRows(std::span<const CameraPart> parts, FrameIndex count);

    /// Rows that are passed over are gaps.
    void put(FrameIndex row, const Pose& pose, const std::function<bool(CameraPart)>& lacks);

    /// A recording that is `like`, but has these columns and `others`.
    Recording finish(const Recording& like, CameraLayout layout, std::vector<Column> others = {}) &&;

private:
    void fillTo(FrameIndex row);

    std::vector<std::pair<CameraPart, ComputedVector>> m_vectors;
    std::optional<ComputedColumn> m_fov;
    FrameIndex m_size = 0;
};

} // namespace camscope
