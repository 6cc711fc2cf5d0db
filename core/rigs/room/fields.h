#pragma once

#include "camscope/model/schema.h"

namespace camscope::room {

Schema makeSchema();

/// The titles of the groups that shapes belong to.
constexpr std::string_view playerGroup = "Player";
constexpr std::string_view springGroup = "Spring";

} // namespace camscope::room
