#include "camscope/analysis/check.h"

#include "camscope/model/simulate.h"
#include "core/analysis/compare/sides.h"
#include "core/analysis/compare/take_runs.h"
#include "core/formats/take_choice.h"
#include "core/model/data/column_recorder.h"

#include <algorithm>

namespace camscope {

namespace {

/// The recording's own state, with no inputs, which both sides would only repeat.
Recording recordedSide(Recording recording) {
    std::erase_if(recording.columns, std::mem_fn(&Column::isInput));
    recording.notes.clear();
    recording.setMode(RunMode::PlayBack);
    if (recording.takes) {
        std::vector<Column> state = recording.takes->table().columns;
        std::erase_if(state, std::mem_fn(&Column::isInput));
        recording.takes = std::make_shared<const Takes>(recording.takes->withColumns(std::move(state), {}));
    }
    return recording;
}

CompareOptions compareOptionsFor(const Recording& recording, const CheckOptions& options) {
    CompareOptions compared{.rules = {{"*", {.limit = recording.tolerance}}}, .overlap = options.overlap};
    std::ranges::copy(options.rules, std::back_inserter(compared.rules));
    return compared;
}

/// Fills `simulated` with the rig's run as far as it gets.
std::optional<RunFault> runRig(const Recording& recording, const EditList& edits,
                               std::span<const FieldId> fields, bool resync, Recording& simulated) {
    if (recording.takes) {
        TakeRuns runs = runAllTakes(recording, edits, fields, resync);
        if (runs.fault && runs.columns.front().isGap(0))
            throw Error(runs.fault->message);
        showTake(simulated,
                 std::make_shared<const Takes>(recording.takes->withColumns(std::move(runs.columns), {})),
                 recording.take);
        return runs.fault;
    }
    Recording source = resync ? withAdoptableState(recording) : recording;
    source.setMode(RunMode::Simulate); // Or the rig would be handed the answers.
    ColumnRecorder recorder(recording.schema(), fields, recording.frameCount);
    Stepper stepper(source, edits);
    std::optional<RunFault> fault;
    while (!stepper.atEnd()) {
        fault = stepper.step();
        if (fault)
            break;
        recorder.append(stepper.data());
        if (resync)
            stepper.adoptRecordedState();
    }
    if (fault && fault->frame == 0)
        throw Error(fault->message);
    simulated.frameCount = stepper.next();
    simulated.firstNumber = recording.firstNumber;
    simulated.frameStep = recording.frameStep;
    simulated.columns = std::move(recorder).finish();
    return fault;
}

} // namespace

CheckResult check(const Recording& recording, const EditList& edits, const CheckOptions& options) {
    requireSimulable(recording);
    if (!hasRecordedState(recording))
        throw Error("it has no state columns, so there is nothing to check");

    const Recording recorded = recordedSide(recording);
    std::vector<FieldId> fields;
    fields.reserve(recorded.columns.size());
    for (const Column& column : recorded.columns)
        fields.push_back(recording.schema().require(column.name()).id);
    Recording simulated;
    const std::optional<RunFault> fault = runRig(recording, edits, fields, options.resync, simulated);

    CheckResult result{compare(recorded, simulated, compareOptionsFor(recording, options)), fault};
    if (fault && !result.first)
        throw Error(fault->message);
    return result;
}

CheckResult checkAgainst(const Recording& recording, const Recording& run, const CheckOptions& options) {
    return {compare(recordedSide(recording), recordedSide(run), compareOptionsFor(recording, options))};
}

std::vector<FieldId> unrecordedState(const Recording& recording, const EditList& edits) {
    std::vector<FieldId> fields = stateInUse(recording, edits);
    std::erase_if(fields, [&](FieldId id) {
        const Field& field = recording.schema()[id];
        return field.derived || recording.findColumn(field.name) != nullptr;
    });
    return fields;
}

} // namespace camscope
