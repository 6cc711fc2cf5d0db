#pragma once

#include "core/base/input_file.h"
#include "core/formats/slippi/replay.h"

namespace camscope::slippi {

constexpr std::string_view signature = "{U\x03raw[$U#l";

/// Reads a replay as far as it is whole, with a warning for what is not.
/// Throws an Error that names the offset if not even the match's settings can be read.
Replay parseReplay(InputFile& file);

} // namespace camscope::slippi
