#pragma once

#include "camscope/model/recording.h"

namespace camscope {

struct Difference {
    FrameIndex frame = 0;
    std::string column;
    Value a; ///< The recording's value,
    Value b; ///< and the rig's.
};

struct CheckResult {
    std::size_t columnCount = 0;
    std::optional<Difference> first; ///< The earliest frame that differs, and its leftmost such column.
};

/// Floats match within `tolerance`, or by their bits if there is none. Other values must be equal.
bool matches(Value a, Value b, std::optional<double> tolerance);

bool hasRecordedState(const Recording& recording);

/// Compares the recording's state columns with the rig's run over its inputs, by the recording's tolerance.
/// Throws an Error if it has no such columns, or if the rig faults before anything differs.
CheckResult check(const Recording& recording, const EditList& edits = {});

/// "bit for bit" or "within 0.01".
std::string describeStrictness(std::optional<double> tolerance);

} // namespace camscope
