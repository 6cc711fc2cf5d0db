#pragma once

#include "core/console/console.h"

#include <string>

namespace camscope::guest {

/// An instruction of either PlayStation, such as "lw v0, 16(sp)", or ".word 0x..." if `word` is none.
std::string disassembleMips(Console console, std::uint32_t word, Address at);

} // namespace camscope::guest
