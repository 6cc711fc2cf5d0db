#pragma once

#include "core/analysis/diagnosis/footage.h"
#include "core/analysis/diagnosis/symptom.h"
#include "core/model/level/level.h"

namespace camscope::diagnosis {

/// Follows a track through its levels, frame by frame.
class LevelCheck {
public:
    LevelCheck(Levels levels, bool knowsDirection)
        : m_levels(std::move(levels)), m_knowsDirection(knowsDirection) {}

    void add(const Sample& sample);

    /// Clipping and occlusion. `others` tell where the camera cut, since a cut goes through nothing.
    Symptoms symptoms(const Symptoms& others) const;

    /// A sentence for each level that seems to be in other axes or units than the track.
    std::vector<std::string> hints() const;

private:
    void note(Symptoms& runs, Cause cause, const std::optional<LevelHit>& hit, double seconds) const;

    Levels m_levels;
    bool m_knowsDirection;
    FrameIndex m_frame = 0;
    Sample m_last{.lens = {.eye = nowhere, .lookAt = {}, .right = {}, .up = {}, .forward = {}}};
    Symptoms m_crossings;
    Symptoms m_nearCuts;
    Symptoms m_hidings;
    std::vector<Sample> m_waypoints; ///< Every so many frames.
    FrameIndex m_waypointStride = 1;
};

} // namespace camscope::diagnosis
