#pragma once

#include "core/console/console.h"

namespace camscope::guest {

/// Why guest code cannot go on. Memory and the CPUs throw it, and the CPU's pc() is then the culprit.
struct Trap {
    enum class Cause : std::uint8_t {
        UnknownInstruction,
        UnmappedAddress,
        MisalignedAddress,
        Overflow,
        SystemCall,
        Break, ///< A `break`, or a trap instruction whose condition held.
    };

    Cause cause{};
    Address address = 0; ///< For the two causes that have one.
};

} // namespace camscope::guest
