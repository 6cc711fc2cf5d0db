#include "core/model/data/sampling_lane.h"

#include <algorithm>

namespace camscope::sampling {

std::vector<FrameRange> unreadRows(const Recording& recording) {
    std::vector<FrameRange> rows;
    for (const Lane& lane : recording.source.lanes) {
        for (const auto& [frames, mark] : lane.spans) {
            if (lane.title == laneTitle && mark.legendEntry == unread)
                rows.push_back(frames);
        }
    }
    return rows;
}

bool wasPolled(const Recording& recording) {
    const std::string& summary = recording.source.summary;
    return summary.starts_with("Recorded from ") && summary.find("polling") != std::string::npos;
}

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
