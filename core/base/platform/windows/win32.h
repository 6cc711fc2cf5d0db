#pragma once

#include "core/base/platform/descriptor.h"

#include <bit>
#include <string>
#include <windows.h>

namespace camscope::platform {

inline HANDLE handleOf(const Descriptor& descriptor) {
    return std::bit_cast<HANDLE>(descriptor.number());
}

/// Windows' calls fail with a null handle or with -1.
inline Descriptor owned(HANDLE handle) {
    return Descriptor(handle == nullptr ? -1 : std::bit_cast<std::intptr_t>(handle));
}

inline void requireSuccess(BOOL result) {
    if (result == FALSE)
        throw std::system_error(lastError());
}

/// What is not valid becomes U+FFFD.
std::string toUtf8(std::wstring_view text);

} // namespace camscope::platform
