#include "camscope/model/simulate.h"

#include "camscope/model/column_recorder.h"
#include "camscope/model/stepper.h"

#include <algorithm>

namespace camscope {

std::vector<Column> simulate(const Recording& recording, const EditList& edits,
                             std::span<const FieldId> fields) {
    ColumnRecorder recorder(recording.rig->schema(), fields, recording.frameCount);
    for (Stepper stepper(recording, edits); !stepper.atEnd();) {
        stepper.stepOrThrow();
        recorder.append(stepper.data());
    }
    return std::move(recorder).finish();
}

std::vector<FieldId> stateFieldsInUse(const Recording& recording, const EditList& edits) {
    const std::vector<GroupId> groups = groupsInUse(recording, edits);
    std::vector<FieldId> fields;
    for (const Field& field : recording.rig->schema().fields()) {
        if (field.kind == FieldKind::State && std::ranges::binary_search(groups, field.group))
            fields.push_back(field.id);
    }
    return fields;
}

} // namespace camscope
