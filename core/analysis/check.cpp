#include "camscope/analysis/check.h"

#include "camscope/model/stepper.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace camscope {

bool matches(Value a, Value b, std::optional<double> tolerance) {
    return a == b ||
           (tolerance && a.type() == ValueType::Float && std::abs(a.number() - b.number()) <= *tolerance);
}

bool hasRecordedState(const Recording& recording) {
    return !std::ranges::all_of(recording.columns, &Column::isInput);
}

CheckResult check(const Recording& recording, const EditList& edits) {
    if (!hasRecordedState(recording))
        throw Error("it has no state columns, so there is nothing to check");

    std::vector<std::pair<const Column*, const Field*>> compared;
    for (const Column& column : recording.columns) {
        if (!column.isInput())
            compared.emplace_back(&column, &recording.rig->schema().require(column.name()));
    }

    for (Stepper stepper(recording, edits); !stepper.atEnd();) {
        const FrameIndex frame = stepper.next();
        stepper.stepOrThrow();
        for (const auto& [column, field] : compared) {
            const Value simulated = stepper.data().get(*field);
            if (!matches((*column)[frame], simulated, recording.tolerance))
                return {compared.size(), Difference{frame, column->name(), (*column)[frame], simulated}};
        }
    }
    return {compared.size(), std::nullopt};
}

std::string describeStrictness(std::optional<double> tolerance) {
    return tolerance ? fmt::format("within {}", *tolerance) : "bit for bit";
}

} // namespace camscope
