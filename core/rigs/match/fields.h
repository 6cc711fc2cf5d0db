#pragma once

#include "camscope/model/schema.h"

namespace camscope::match {

Schema makeSchema();

/// The titles of the groups that shapes belong to.
constexpr std::string_view targetsGroup = "Targets and smoothing";
constexpr std::string_view stageGroup = "Stage";
constexpr std::string_view framingGroup = "Framing box";

} // namespace camscope::match
