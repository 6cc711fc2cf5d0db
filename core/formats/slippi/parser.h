#pragma once

#include "camscope/formats/input_file.h"
#include "camscope/formats/slippi/replay.h"

namespace camscope::slippi {

constexpr std::string_view signature = "{U\x03raw[$U#l";

/// Reads a replay as far as it is whole, with a warning for what is not.
/// Throws an Error that names the offset if not even the match's settings can be read.
Replay parseReplay(InputFile& file);

} // namespace camscope::slippi
