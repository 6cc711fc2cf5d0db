#pragma once

#include "camscope/model/lane.h"
#include "camscope/model/schema.h"
#include "core/rigs/boss/frame.h"

namespace camscope::boss {

std::vector<Lane> makeLanes(const Schema& schema);

LaneMark markOn(const Lane& lane, const Frame& frame);

} // namespace camscope::boss
