#include "core/base/platform/utf8_locale.h"

#include <clocale>
#include <memory>

namespace camscope::platform {

void withUtf8Locale(const std::function<void()>& work) {
    static auto* const utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const std::unique_ptr<std::remove_pointer_t<locale_t>, locale_t (*)(locale_t)> earlier(::uselocale(utf8),
                                                                                           ::uselocale);
    work();
}

} // namespace camscope::platform
