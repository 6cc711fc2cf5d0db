#pragma once

#include "core/console/console.h"

#include <span>

namespace camscope::guest {

/// A console's memory as a debugger sees it, whether it is our emulator's or another program's.
/// Bytes are in the guest's own order. Each call is false, and does nothing, unless all of it is memory.
class AddressSpace {
public:
    virtual ~AddressSpace() = default;

    [[nodiscard]] virtual bool read(Address address, std::span<std::uint8_t> bytes) = 0;
    [[nodiscard]] virtual bool write(Address address, std::span<const std::uint8_t> bytes) = 0;
};

} // namespace camscope::guest
