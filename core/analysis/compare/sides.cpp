#include "core/analysis/compare/sides.h"

#include "camscope/analysis/tolerance.h"
#include "camscope/model/simulate.h"
#include "camscope/model/stepper.h"
#include "core/analysis/compare/cell_match.h"
#include "core/analysis/compare/take_runs.h"
#include "core/formats/take_choice.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/tunables.h"
#include "core/model/edit/bake.h"

#include <algorithm>

namespace camscope {
namespace {

Column withoutUnacceptedCells(const Column& column, const Field& field) {
    const auto accepts = [&](FrameIndex row) { return field.accepts(column[row].narrowedTo(field.type)); };
    FrameIndex row = 0;
    while (row < column.size() && accepts(row))
        ++row;
    if (row == column.size())
        return column;
    std::vector<bool> gaps(column.size());
    for (row = 0; row < column.size(); ++row)
        gaps[row] = !accepts(row) || column.isGap(row);
    return column.withGaps(gaps);
}

} // namespace

bool hasRecordedState(const Recording& recording) {
    return !std::ranges::all_of(recording.columns, &Column::isInput);
}

Recording runOfAllTakes(const Recording& recording, const EditList& edits) {
    requireSimulable(recording);
    if (!recording.takes)
        return recordRun(recording, edits);
    Recording run = bakeEdits(recording, edits);
    const RowTable& table = recording.takes->table();
    std::vector<Column> columns;
    std::vector<FieldId> fields;
    for (const Column& input : run.columns) {
        const FieldId field = run.schema().require(input.name()).id;
        if (std::ranges::count(edits, field, &Edit::field) > 0)
            fields.push_back(field);
        else
            columns.push_back(*table.findColumn(input.name()));
    }
    std::ranges::copy(stateInUse(run, {}), std::back_inserter(fields));
    TakeRuns runs = runAllTakes(recording, edits, fields);
    if (runs.fault)
        throw Error(runs.fault->message);
    std::ranges::move(runs.columns, std::back_inserter(columns));
    showTake(run,
             std::make_shared<const Takes>(recording.takes->withColumns(std::move(columns), table.notes)),
             recording.take);
    return run;
}

Recording sideToCompare(const Recording& recording, const EditList& edits) {
    if (!edits.empty() || (canSimulate(recording) && !hasRecordedState(recording)))
        return runOfAllTakes(recording, edits);
    Recording side = recording;
    side.setMode(RunMode::PlayBack);
    return side;
}

Recording withAdoptableState(const Recording& recording) {
    Recording adoptable = recording;
    for (Column& column : adoptable.columns) {
        // Of a log with no rig, only the camera must be somewhere that can be drawn.
        if (canSimulate(recording) ? !column.isInput() : logged::isCameraColumn(column.name()))
            column = withoutUnacceptedCells(column, recording.schema().require(column.name()));
    }
    return adoptable;
}

std::optional<StepAccount> accountFor(const Recording& side, FrameIndex row) {
    if (side.source.program && side.findColumn(whyColumn) != nullptr)
        return StepAccount{FrameSnapshot{std::make_shared<const Recording>(side), row, {}, {}, {}}.explain(),
                           true};
    if (!canSimulate(side))
        return std::nullopt;
    Recording adoptable = withAdoptableState(side);
    adoptable.setMode(RunMode::Simulate);
    FrameSnapshot snapshot{std::make_shared<const Recording>(std::move(adoptable)), row, {}, {}, {}};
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
        if (column.isInput() || column.isGap(row))
            return true;
        const Field& field = side.schema().require(column.name());
        const bool isFloat = field.type == ValueType::Float;
        const Column stepped(column.name(), field.type, {snapshot.after.get(field).bits()});
        return cellsMatch({column, stepped, {side.tolerance}, isFloat, isFloat, isFloat}, row, 0);
    };
    return StepAccount{snapshot.explain(), std::ranges::all_of(side.columns, isReproduced)};
}

Explanation rulesNotIn(const Explanation& rules, const Explanation& others) {
    Explanation own;
    std::ranges::copy_if(rules, std::back_inserter(own), [&](const Rule& rule) {
        return std::ranges::count(others, rule.text, &Rule::text) == 0;
    });
    return own;
}

} // namespace camscope
