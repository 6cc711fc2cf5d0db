#pragma once

#include <string>
#include <string_view>

namespace camscope::guest {

/// In lower-case hex.
std::string sha1Of(std::string_view bytes);

} // namespace camscope::guest
