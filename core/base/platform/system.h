#pragma once

namespace camscope::platform {

#ifdef _WIN32
constexpr bool isWindows = true;
#else
constexpr bool isWindows = false;
#endif

} // namespace camscope::platform
