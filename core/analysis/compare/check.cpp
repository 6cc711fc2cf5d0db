#include "camscope/analysis/check.h"

#include "camscope/model/simulate.h"
#include "core/analysis/compare/sides.h"
#include "core/model/data/column_recorder.h"

#include <algorithm>

namespace camscope {

CheckResult check(const Recording& recording, const EditList& edits, const CheckOptions& options) {
    requireSimulable(recording);
    if (!hasRecordedState(recording))
        throw Error("it has no state columns, so there is nothing to check");

    const Schema& schema = recording.rig->schema();
    Recording recorded;
    recorded.frameCount = recording.frameCount;
    std::vector<FieldId> fields;
    for (const Column& column : recording.columns) {
        if (!column.isInput()) {
            recorded.columns.push_back(column);
            fields.push_back(schema.require(column.name()).id);
        }
    }

    Recording source = options.resync ? withAdoptableState(recording) : recording;
    source.source.provenance = Provenance::Simulated; // Or the rig would be handed the answers.
    ColumnRecorder recorder(schema, fields, recording.frameCount);
    Stepper stepper(source, edits);
    std::optional<RunFault> fault;
    while (!stepper.atEnd()) {
        fault = stepper.step();
        if (fault)
            break;
        recorder.append(stepper.data());
        if (options.resync)
            stepper.adoptRecordedState();
    }
    if (fault && fault->frame == 0)
        throw Error(fault->message);
    Recording simulated;
    simulated.frameCount = stepper.next();
    simulated.columns = std::move(recorder).finish();

    CompareOptions tolerance{.rules = {{"*", {.limit = recording.tolerance}}}};
    std::ranges::copy(options.rules, std::back_inserter(tolerance.rules));
    CheckResult result{compare(recorded, simulated, tolerance), fault};
    if (fault && !result.first)
        throw Error(fault->message);
    return result;
}

std::vector<FieldId> unrecordedState(const Recording& recording, const EditList& edits) {
    std::vector<FieldId> fields = stateInUse(recording, edits);
    std::erase_if(fields, [&](FieldId id) {
        const Field& field = recording.rig->schema()[id];
        return field.derived || recording.findColumn(field.name) != nullptr;
    });
    return fields;
}

} // namespace camscope
