#pragma once

#include "core/model/level/level.h"

namespace camscope::session {

/// The content of a level's chunk (docs/reference/session-files.md), and back.
std::string packLevel(const Level& level);

/// Throws an Error if `content` is no level.
LevelPtr unpackLevel(std::string_view content);

} // namespace camscope::session
