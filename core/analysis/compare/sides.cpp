#include "core/analysis/compare/sides.h"

#include "camscope/analysis/tolerance.h"
#include "camscope/model/simulate.h"
#include "camscope/model/stepper.h"

#include <algorithm>

namespace camscope {
namespace {

Column withoutUnacceptedCells(const Column& column, const Field& field) {
    const auto cells = column.cells();
    std::vector<bool> gaps(cells.size());
    bool hasNewGap = false;
    for (FrameIndex row = 0; row < std::ssize(cells); ++row) {
        const bool accepted = field.accepts(column[row]);
        gaps[row] = !accepted || column.isGap(row);
        hasNewGap = hasNewGap || !accepted;
    }
    return hasNewGap ? Column(column.name(), column.type(), {cells.begin(), cells.end()}, gaps) : column;
}

} // namespace

bool hasRecordedState(const Recording& recording) {
    return !std::ranges::all_of(recording.columns, &Column::isInput);
}

Recording sideToCompare(const Recording& recording, const EditList& edits) {
    if (!edits.empty() || (canSimulate(recording) && !hasRecordedState(recording)))
        return recordRun(recording, edits);
    Recording side = recording;
    side.source.provenance = Provenance::Recorded;
    return side;
}

Recording withAdoptableState(const Recording& recording) {
    Recording adoptable = recording;
    adoptable.source.provenance = Provenance::Simulated;
    for (Column& column : adoptable.columns) {
        if (!column.isInput())
            column = withoutUnacceptedCells(column, recording.rig->schema().require(column.name()));
    }
    return adoptable;
}

std::optional<StepAccount> accountFor(const Recording& side, FrameIndex row) {
    if (!canSimulate(side))
        return std::nullopt;
    FrameSnapshot snapshot{std::make_shared<const Recording>(withAdoptableState(side)), row, {}, {}, {}};
    Stepper stepper(*snapshot.recording, {});
    while (stepper.next() < row) {
        if (stepper.step())
            return std::nullopt;
        stepper.adoptRecordedState();
    }
    if (stepper.step(&snapshot.before))
        return std::nullopt;
    snapshot.after = stepper.data();

    const auto isReproduced = [&](const Column& column) {
        return column.isInput() || column.isGap(row) ||
               matches(column[row], snapshot.after.get(side.rig->schema().require(column.name())),
                       side.tolerance);
    };
    return StepAccount{side.rig->explain(snapshot), std::ranges::all_of(side.columns, isReproduced)};
}

Explanation rulesNotIn(const Explanation& rules, const Explanation& others) {
    Explanation own;
    std::ranges::copy_if(rules, std::back_inserter(own), [&](const Rule& rule) {
        return std::ranges::count(others, rule.text, &Rule::text) == 0;
    });
    return own;
}

} // namespace camscope
