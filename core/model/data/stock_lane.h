#pragma once

#include "camscope/model/recording.h"

/// A source's lane for one fighter, with the times for which it is out of play. The number on a span is the
/// stocks that the fighter has from then on, in a match that counts them.
namespace camscope::stocks {

inline constexpr LegendEntry knockedOut{"KO", hue::red};
inline constexpr LegendEntry entering{"Entering or respawning", hue::slate, true};

/// The game's colour for the port that a fighter's name starts with, as in "P2 Fox".
std::optional<LegendEntry> portOf(std::string_view name);

bool isStockLane(const Lane& lane);

/// Nothing unless `source` counts the stocks of `fighter`.
std::optional<std::int32_t> leftAt(const SourceInfo& source, GroupId fighter, FrameIndex frame);

} // namespace camscope::stocks
