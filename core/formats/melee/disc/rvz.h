#pragma once

#include "core/formats/melee/disc/image.h"

namespace camscope::melee {

/// Dolphin's own format, plain or with Zstandard.
std::unique_ptr<DiscImage> openRvz(InputFile file);

/// The padding of a disc, which RVZ stores as a 68-byte `seed`: `count` bytes of it, after the first
/// `skipped`.
std::string generateJunk(std::string_view seed, std::size_t skipped, std::size_t count);

} // namespace camscope::melee
