#pragma once

#include "core/console/console.h"

#include <string>

namespace camscope::guest {

/// An instruction as GNU objdump spells it, such as "lwz r3, 8(r1)", or ".long 0x..." if `word` is none.
std::string disassembleGekko(std::uint32_t word, Address at);

} // namespace camscope::guest
