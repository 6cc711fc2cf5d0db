#pragma once

#include "core/console/console.h"

#include <array>
#include <string>
#include <string_view>

namespace camscope::guest {

inline constexpr std::array<std::string_view, 32> mipsRegisterNames{
    "zero", "at", "v0", "v1", "a0", "a1", "a2", "a3", "t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7",
    "s0",   "s1", "s2", "s3", "s4", "s5", "s6", "s7", "t8", "t9", "k0", "k1", "gp", "sp", "fp", "ra"};

/// An instruction of either PlayStation, such as "lw v0, 16(sp)", or ".word 0x..." if `word` is none.
std::string disassembleMips(Console console, std::uint32_t word, Address at);

} // namespace camscope::guest
