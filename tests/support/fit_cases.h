#pragma once

#include "camscope/model/rig.h"
#include "core/analysis/fit/fit.h"

#include <random>

namespace camscope::test {

/// The first `count` frames of `recording`, over and over if it is shorter.
inline Recording repeatedTo(Recording recording, FrameIndex count) {
    for (Column& column : recording.columns) {
        std::vector<std::uint32_t> cells(count);
        for (FrameIndex frame = 0; frame < count; ++frame)
            cells[frame] = column[frame % recording.frameCount].bits();
        column = Column(column.name(), column.type(), std::move(cells));
    }
    recording.frameCount = count;
    return recording;
}

/// `trace` with no state but the eye and the look-at.
inline Recording withCameraOnly(Recording trace) {
    std::erase_if(trace.columns, [](const Column& column) {
        return !column.isInput() && !column.name().starts_with("eye.") &&
               !column.name().starts_with("look_at.");
    });
    return trace;
}

/// Adds noise of up to `size` either way to the eye and the look-at, and makes a tenth of their cells gaps.
inline Recording withNoise(Recording trace, double size, std::mt19937& random) {
    for (Column& column : trace.columns) {
        if (!column.name().starts_with("eye.") && !column.name().starts_with("look_at."))
            continue;
        std::vector<std::uint32_t> cells(trace.frameCount);
        std::vector<bool> gaps(trace.frameCount);
        for (FrameIndex frame = 0; frame < trace.frameCount; ++frame) {
            const double noise = size * (static_cast<double>(random() % 2001) / 1000 - 1);
            gaps[frame] = random() % 10 == 0;
            cells[frame] =
                gaps[frame] ? 0 : Value::nearest(column.type(), column[frame].number() + noise).bits();
        }
        column = Column(column.name(), column.type(), std::move(cells), gaps);
    }
    return trace;
}

/// The problem of fitting `trace` to itself. Each of `free` is as for --free.
inline FitProblem problemOf(const Recording& trace, const std::vector<std::string>& free) {
    const auto shared = std::make_shared<const Recording>(trace);
    FitProblem problem{shared, {}, shared};
    for (const std::string& text : free)
        problem.free.push_back(parseFreeParameter(trace.schema(), text));
    return problem;
}

} // namespace camscope::test
