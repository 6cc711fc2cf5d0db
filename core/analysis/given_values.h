#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// A field that the rig is given differently on two sides, other than by a column that both have.
struct GivenDifference {
    std::string name;
    FieldKind kind = FieldKind::Parameter;
    FrameIndex frame = 0;   ///< The first row of A on which it differs.
    std::optional<Value> a; ///< Nothing for state that this side leaves to the rig.
    std::optional<Value> b;
};

/// Compares "# set" lines, "# at" lines, and input columns that one side lacks, over `rows` of A. The
/// earliest comes first. Empty unless both name the same rig.
///
/// An absent input has its setting or its default. But a side with state and no input column at all has not
/// logged its inputs, so the other's are not held against it.
std::vector<GivenDifference> compareGivenValues(const Recording& a, const Recording& b, FrameRange rows,
                                                FrameIndex rowOffset);

} // namespace camscope
