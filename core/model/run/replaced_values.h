#pragma once

#include "core/model/run/run.h"

namespace camscope {

/// For each of `edits`, what `other` has in its field as its first frame begins; nothing if `other` does not
/// get that far.
std::vector<std::optional<Value>> valuesReplacedBy(const EditList& edits, const Run& other);

} // namespace camscope
