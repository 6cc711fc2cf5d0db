#include "core/model/data/sampling_lane.h"

#include <algorithm>

namespace camscope::sampling {

std::vector<bool> accountedGaps(const Recording& recording) {
    const auto lane = std::ranges::find(recording.source.lanes, laneTitle, &Lane::title);
    if (lane == recording.source.lanes.end())
        return {};
    std::vector<bool> rows(recording.frameCount);
    for (const auto& [frames, mark] : lane->spans) {
        if (mark.legendEntry != missed && mark.legendEntry != absent)
            continue;
        for (FrameIndex row = frames.first; row <= std::min(frames.last, recording.frameCount - 1); ++row)
            rows[row] = true;
    }
    return rows;
}

} // namespace camscope::sampling
