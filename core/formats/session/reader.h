#pragma once

#include "core/base/input_file.h"
#include "core/formats/session/session.h"

namespace camscope {

/// Whether a file that starts with these bytes is a session file, if only a damaged one.
bool isSession(std::string_view start);

/// Opens what is whole, and names the rest in the warnings of each recording. Every index and range in the
/// result is valid. Throws an Error if no recording is left, or the file is too new or past a limit.
Session readSession(InputFile& file);

} // namespace camscope
