#include "core/analysis/events/knock_outs.h"

#include "core/base/text.h"
#include "core/model/data/stock_lane.h"

#include <utility>

namespace camscope {
namespace {

/// Adds the parts of `event` that lie between the spans of `lane`.
void addPartsInPlay(EventList& events, Event event, const Lane& lane) {
    auto span = std::ranges::lower_bound(lane.spans, event.frames.first, {},
                                         [](const LaneSpan& each) { return each.frames.last; });
    for (; span != lane.spans.end() && span->frames.first <= event.frames.last; ++span) {
        if (span->frames.first > event.frames.first)
            events.emplace_back(event).frames.last = span->frames.first - 1;
        if (span->frames.last >= event.frames.last)
            return;
        event.frames.first = span->frames.last + 1;
    }
    events.push_back(std::move(event));
}

std::string stocksText(std::optional<std::int32_t> left) {
    return left ? ", " + counted(*left, "stock") + " left" : "";
}

void addKnockOuts(EventList& events, const Recording& recording, GroupId fighter, const Lane& lane,
                  FrameIndex frameCount) {
    std::optional<FrameIndex> lastEnd;
    for (const auto& [frames, mark] : lane.spans) {
        if (mark.legendEntry.label != stocks::knockedOut.label || frames.first >= frameCount)
            continue;
        // A star KO takes its stock part-way through, which starts another span.
        if (std::exchange(lastEnd, frames.last) != frames.first - 1)
            events.push_back({EventKind::KnockOut, frames, {}, fighter});
        Event& event = events.back();
        event.frames.last = std::min(frames.last, frameCount - 1);
        event.text = recording.nameOf(fighter, frames.first) + ": knocked out" + stocksText(mark.number);
    }
}

} // namespace

EventList withKnockOuts(EventList events, const Recording& recording, FrameIndex frameCount) {
    for (const Lane& lane : recording.source.lanes) {
        if (!lane.owner || !stocks::isStockLane(lane))
            continue;
        const GroupId fighter = *lane.owner;
        for (Event& event : std::exchange(events, {})) {
            if (event.kind == EventKind::OffScreen && event.owner == fighter)
                addPartsInPlay(events, std::move(event), lane);
            else
                events.push_back(std::move(event));
        }
        addKnockOuts(events, recording, fighter, lane, frameCount);
        std::ranges::stable_sort(events, {}, [](const Event& event) { return event.frames.first; });
    }
    return events;
}

} // namespace camscope
