#include "core/base/platform/descriptor.h"

#include <cerrno>
#include <unistd.h>

namespace camscope::platform {

Descriptor::~Descriptor() {
    if (m_number >= 0)
        ::close(m_number);
}

std::error_code lastError() {
    return {errno, std::generic_category()};
}

} // namespace camscope::platform
