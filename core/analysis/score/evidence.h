#pragma once

#include "camscope/formats/open.h"

namespace camscope {

/// How far the rig's unedited run agrees with what the source itself recorded: a replay's score, or a
/// trace's check. Nothing if the source recorded nothing to hold the run against.
std::optional<Property> evidenceFor(const Opened& opened);

} // namespace camscope
