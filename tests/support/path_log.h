#pragma once

#include "camscope/model/recording.h"
#include "core/rigs/match/rig.h"

namespace camscope::test {

constexpr FrameIndex anHour = 216'000;

/// A float column of `valueAt(frame)`, with a gap where that gives nothing.
template <class ValueAt>
Column floatColumn(std::string name, FrameIndex count, ValueAt valueAt) {
    std::vector<std::uint32_t> cells(count);
    std::vector<bool> gaps(count);
    for (FrameIndex frame = 0; frame < count; ++frame) {
        const std::optional<double> value = valueAt(frame);
        cells[frame] = Value::ofFloat(static_cast<float>(value.value_or(0))).bits();
        gaps[frame] = !value;
    }
    return {std::move(name), ValueType::Float, std::move(cells), gaps};
}

/// A recorded log of an eye that moves along x. The rig is there for its field names.
template <class ValueAt>
Recording pathLog(FrameIndex count, ValueAt xAt) {
    Recording log;
    log.rig = &match::rig();
    log.frameCount = count;
    log.setMode(RunMode::PlayBack);
    const auto zero = [](FrameIndex) { return 0.0; };
    log.columns = {floatColumn("eye.x", count, xAt), floatColumn("eye.y", count, zero),
                   floatColumn("eye.z", count, zero)};
    return log;
}

} // namespace camscope::test
