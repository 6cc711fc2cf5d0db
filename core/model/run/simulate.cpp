#include "camscope/model/simulate.h"

#include "camscope/model/stepper.h"
#include "core/base/text.h"
#include "core/model/data/column_filter.h"
#include "core/model/data/column_recorder.h"
#include "core/model/edit/bake.h"

#include <algorithm>
#include <functional>

namespace camscope {

bool canSimulate(const Recording& recording) {
    return recording.rig != nullptr;
}

void requireSimulable(const Recording& recording) {
    if (canSimulate(recording))
        return;
    if (recording.source.program)
        throw Error("its camera came from " + inQuotes(recording.source.program->line) +
                    ", which is run only if you name it with --exec");
    throw Error("it names no rig, so there is no camera to run; add a line such as '# rig: match', or run "
                "your own with --exec");
}

std::vector<FieldId> stateInUse(const Recording& recording, const EditList& edits) {
    const std::vector<GroupId> groups = groupsInUse(recording, edits);
    std::vector<FieldId> state;
    for (const Field& field : recording.schema().fields()) {
        if (field.kind == FieldKind::State && std::ranges::binary_search(groups, field.group))
            state.push_back(field.id);
    }
    return state;
}

std::vector<Column> simulate(const Recording& recording, const EditList& edits,
                             std::span<const FieldId> fields) {
    ColumnRecorder recorder(recording.schema(), fields, recording.frameCount);
    for (Stepper stepper(recording, edits); !stepper.atEnd();) {
        stepper.stepOrThrow();
        recorder.append(stepper.data());
    }
    return std::move(recorder).finish();
}

Recording recordRun(const Recording& recording, const EditList& edits, std::span<const std::string> globs) {
    requireSimulable(recording);
    Recording result = bakeEdits(recording, edits);
    ColumnFilter filter(globs);
    const auto isWanted = std::ref(filter);
    std::vector<Column> columns;
    std::ranges::copy_if(result.columns, std::back_inserter(columns), isWanted, &Column::name);
    std::vector<Column> notes;
    std::ranges::copy_if(result.notes, std::back_inserter(notes), isWanted, &Column::name);
    std::vector<FieldId> state = stateInUse(result, {});
    std::erase_if(state, [&](FieldId field) { return !isWanted(recording.schema()[field].name); });
    filter.requireAllMatched();
    std::ranges::move(simulate(result, {}, state), std::back_inserter(columns));
    result.columns = std::move(columns);
    result.notes = std::move(notes);
    return result;
}

} // namespace camscope
