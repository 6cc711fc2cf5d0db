#pragma once

#include "core/console/console.h"

#include <span>

namespace camscope::guest {

/// A console's memory as a debugger sees it, whether it is our emulator's or another program's. Bytes are in
/// the guest's own order. A call returns false, and does nothing, unless every address in its range is
/// memory.
class AddressSpace {
public:
    virtual ~AddressSpace() = default;

    [[nodiscard]] virtual bool read(Address address, std::span<std::uint8_t> bytes) = 0;
    [[nodiscard]] virtual bool write(Address address, std::span<const std::uint8_t> bytes) = 0;
};

} // namespace camscope::guest
