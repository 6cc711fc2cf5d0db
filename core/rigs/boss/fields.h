#pragma once

#include "camscope/model/schema.h"

#include <array>

namespace camscope::boss {

Schema makeSchema();

/// The titles of the groups that shapes and lanes belong to.
constexpr std::string_view moveTransferGroup = "MoveTransfer";
constexpr std::string_view playerGroup = "Player";
constexpr std::string_view bossGroup = "Boss";
constexpr std::string_view turnGroup = "Turn";
constexpr std::string_view quakeGroup = "Quake";
constexpr std::array<std::string_view, 3> cameraGroups{"Camera 1 (field)", "Camera 2 (boss)",
                                                       "Camera 3 (event)"};

/// The group with one of those titles.
inline GroupId groupOf(const Schema& schema, std::string_view title) {
    return schema.findGroup(title)->id;
}

} // namespace camscope::boss
