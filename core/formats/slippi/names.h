#pragma once

#include <string>
#include <string_view>

namespace camscope::slippi {

/// Turns a name field (Windows Shift-JIS, ended by a zero byte or by the field) into UTF-8 for display,
/// with full-width Latin made plain. Bytes that do not decode become U+FFFD.
std::string decodeName(std::string_view field);

} // namespace camscope::slippi
