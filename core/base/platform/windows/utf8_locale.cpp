#include "core/base/platform/utf8_locale.h"

namespace camscope::platform {

/// Windows has no such locale. Names are asked for in UTF-16 instead.
void withUtf8Locale(const std::function<void()>& work) {
    work();
}

} // namespace camscope::platform
