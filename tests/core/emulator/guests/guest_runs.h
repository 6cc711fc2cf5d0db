#pragma once

#include "camscope/analysis/compare.h"
#include "camscope/model/simulate.h"
#include "core/emulator/emulation.h"

#include "tests/support/support.h"

namespace camscope::test {

/// `recording` without its state, so that nothing can take an answer from it.
inline Recording inputsOf(Recording recording) {
    std::erase_if(recording.columns, [](const Column& column) { return !column.isInput(); });
    recording.setMode(RunMode::Simulate);
    return recording;
}

/// Throws an Error unless the guest gets to the end.
inline Recording emulate(const ProfilePtr& profile, const Recording& source, const EditList& edits = {}) {
    guest::Emulation emulation(profile, {}, inputsOf(source), guest::Emulation::Keeps::Recording);
    emulation.run(edits);
    if (const auto& stop = emulation.stop())
        throw Error(stop->message);
    return emulation.recording();
}

inline Comparison compareWithin(std::optional<double> tolerance, const Recording& a, const Recording& b) {
    return compare(a, b, {.rules = {{"*", {.limit = tolerance}}}});
}

/// Empty if the guest has `expected`'s value of every column that both have, on every frame, and the eye and
/// the look-at are among those.
inline QString faultIn(const Recording& expected, const Recording& guest, std::optional<double> tolerance) {
    const Comparison comparison = compareWithin(tolerance, expected, guest);
    if (const auto& first = comparison.first) {
        return QString("frame %1, %2: expected %3, but the guest has %4")
            .arg(first->frame)
            .arg(qt(first->column), qt(toText(first->a)), qt(toText(first->b)));
    }
    if (countFrames(comparison.matching) != expected.frameCount)
        return "not every frame was compared";
    for (const char* name : {"eye.x", "eye.y", "eye.z", "look_at.x", "look_at.y", "look_at.z"}) {
        const ColumnResult* column = comparison.findColumn(name);
        if (column == nullptr || column->b.hasGaps())
            return QString("%1 was not compared throughout").arg(name);
    }
    return {};
}

/// As faultIn(), against the rig's own run.
inline QString faultAgainstRig(const ProfilePtr& profile, const Recording& source,
                               const EditList& edits = {}) {
    return faultIn(recordRun(inputsOf(source), edits), emulate(profile, source, edits), profile->tolerance);
}

} // namespace camscope::test
