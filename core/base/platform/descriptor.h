#pragma once

#include "core/base/platform/system.h"

#include <cstdint>
#include <system_error>
#include <utility>

namespace camscope::platform {

/// Owns one of the system's handles, or none if the number is negative.
class Descriptor {
public:
    using Number = std::conditional_t<isWindows, std::intptr_t, int>;

    explicit Descriptor(Number number = -1) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor();

    Number number() const { return m_number; }
    explicit operator bool() const { return m_number >= 0; }

private:
    Number m_number;
};

/// Why this thread's last call to the system failed.
std::error_code lastError();

/// Whether `error` says that this process lacks a right.
inline bool isDenial(std::error_code error) {
    return error == std::errc::permission_denied || error == std::errc::operation_not_permitted;
}

} // namespace camscope::platform
