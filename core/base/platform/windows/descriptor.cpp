#include "core/base/platform/windows/win32.h"

namespace camscope::platform {
namespace {

/// Errors that users can mend, and for which Windows' own words do not say how.
class AdviceCategory final : public std::error_category {
public:
    const char* name() const noexcept override { return "camscope"; }
    std::string message(int /*value*/) const override {
        return "another program has it open; close it there, or use another name";
    }
};

} // namespace

Descriptor::~Descriptor() {
    if (m_number >= 0)
        ::CloseHandle(handleOf(*this));
}

std::error_code lastError() {
    static const AdviceCategory advice;
    const auto number = static_cast<int>(::GetLastError());
    if (number == ERROR_SHARING_VIOLATION || number == ERROR_LOCK_VIOLATION)
        return {number, advice};
    const std::error_condition usual = std::system_category().default_error_condition(number);
    return {usual.value(), usual.category()};
}

std::string toUtf8(std::wstring_view text) {
    std::string utf8(3 * text.size(), '\0');
    utf8.resize(::WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), utf8.data(),
                                      static_cast<int>(utf8.size()), nullptr, nullptr));
    return utf8;
}

} // namespace camscope::platform
