#pragma once

#include "camscope/model/rig.h"

namespace camscope::room {

const Rig& rig();

/// The group of the room with this number.
GroupId roomGroup(int number);

} // namespace camscope::room
