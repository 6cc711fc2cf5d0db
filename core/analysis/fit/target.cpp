#include "core/analysis/fit/target.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "core/analysis/compare/column_pair.h"
#include "core/analysis/fit/axis.h"
#include "core/model/camera/logged_camera.h"

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

bool isCameraColumn(std::string_view name) {
    return std::ranges::count(logged::cameraColumns, name) > 0;
}

/// Null unless `column` is state of the rig. Names other than the eye's and the look-at's count only if both
/// recordings have the same rig.
const Field* fieldFor(const Recording& inputs, const Recording& target, const Column& column) {
    const Field* field = inputs.schema().find(column.name());
    if (field == nullptr || field->kind != FieldKind::State || column.type() == ValueType::Text)
        return nullptr;
    return haveSameFields(target, inputs) || isCameraColumn(column.name()) ? field : nullptr;
}

/// `column` in the field's type, with row N holding its row N + `offset` for each of `rows`.
Column aligned(const Column& column, const Field& field, FrameRange rows, std::int64_t offset) {
    std::vector<FrameIndex> own(rows.last + 1, Column::noRow);
    for (FrameIndex row = rows.first; row <= rows.last; ++row) {
        if (const auto place = static_cast<FrameIndex>(row + offset); std::isfinite(column[place].number()))
            own[row] = place;
    }
    return column.gathered(own).convertedTo(field.type);
}

} // namespace

bool hasCameraToFit(const Recording& inputs, const Recording& target) {
    return std::ranges::any_of(
        target.columns, [&](const Column& column) { return fieldFor(inputs, target, column) != nullptr; });
}

std::int64_t fitting::offsetOf(const FitProblem& problem) {
    const Recording& inputs = *problem.inputs;
    const Recording& target = *problem.target;
    const auto byNumber = rowOffsetFor(inputs, target, 0);
    const bool shareNumbers = byNumber && inputs.frameStep == target.frameStep &&
                              sharedRows(inputs.frameCount, target.frameCount, *byNumber);
    return problem.offset.value_or(shareNumbers ? 0 : target.firstNumber - inputs.firstNumber);
}

fitting::RecordedCamera fitting::targetOf(const FitProblem& problem) {
    if (!hasCameraToFit(*problem.inputs, *problem.target))
        throw Error("there is no recorded camera to fit to: that needs columns such as eye.x and look_at.x");
    // No row of the target is that far on.
    const std::int64_t offset =
        rowOffsetFor(*problem.inputs, *problem.target, offsetOf(problem)).value_or(maxFrameCount);
    const auto shared = sharedRows(problem.inputs->frameCount, problem.target->frameCount, offset);
    if (!shared)
        throw Error("the inputs and the recorded camera have no frame in common");
    const FrameRange rows{std::max(shared->first, problem.frames.first),
                          std::min(shared->last, problem.frames.last)};

    RecordedCamera target{{}, {FrameRange::open, 0}};
    for (const Column& recorded : problem.target->columns) {
        const Field* field = fieldFor(*problem.inputs, *problem.target, recorded);
        if (field == nullptr)
            continue;
        Column column = aligned(recorded, *field, *shared, offset);
        FrameRange filled = rows;
        while (filled.first <= filled.last && column.isGap(filled.first))
            ++filled.first;
        if (filled.first > filled.last)
            continue;
        while (column.isGap(filled.last))
            --filled.last;
        target.frames = {std::min(target.frames.first, filled.first),
                         std::max(target.frames.last, filled.last)};
        target.columns.push_back(
            {field, std::move(column), isCategorical(*field), isCameraColumn(field->name)});
    }
    if (target.columns.empty())
        throw Error("the recorded camera has no value on those frames");
    return target;
}

} // namespace camscope
