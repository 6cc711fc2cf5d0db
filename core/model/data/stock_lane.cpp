#include "core/model/data/stock_lane.h"

namespace camscope::stocks {

std::optional<LegendEntry> portOf(std::string_view name) {
    static constexpr std::array<LegendEntry, 4> ports{{{"P1", {0xF1, 0x59, 0x59}},
                                                       {"P2", {0x7A, 0x7F, 0xFE}},
                                                       {"P3", {0xFE, 0xC8, 0x5F}},
                                                       {"P4", {0x4C, 0xE4, 0x4C}}}};
    for (const LegendEntry& port : ports) {
        if (name.substr(0, name.find(' ')) == port.label.text())
            return port;
    }
    return std::nullopt;
}

bool isStockLane(const Lane& lane) {
    if (!lane.owner || lane.spans.empty())
        return false;
    const ShortText& label = lane.spans.front().mark.legendEntry.label;
    return label == knockedOut.label || label == entering.label;
}

std::optional<std::int32_t> leftAt(const SourceInfo& source, GroupId fighter, FrameIndex frame) {
    for (const Lane& lane : source.lanes) {
        if (lane.owner != fighter || !isStockLane(lane))
            continue;
        const auto later = std::ranges::upper_bound(lane.spans, frame, {},
                                                    [](const LaneSpan& span) { return span.frames.first; });
        if (later != lane.spans.begin())
            return std::prev(later)->mark.number;
    }
    return std::nullopt;
}

} // namespace camscope::stocks
