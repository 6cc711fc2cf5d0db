#pragma once

#include <functional>

namespace camscope::platform {

/// Runs `work` while the C library takes this thread's text to be UTF-8, whatever the user's locale.
void withUtf8Locale(const std::function<void()>& work);

} // namespace camscope::platform
