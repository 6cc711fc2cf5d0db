#pragma once

#include "camscope/model/rig.h"

namespace camscope::match {

const Rig& rig();

/// The group of the subject in `slot`.
GroupId subjectGroup(int slot);

} // namespace camscope::match
