#pragma once

#include "core/emulator/cpu.h"

namespace camscope::guest {

/// The PlayStation's CPU and geometry coprocessor, under the o32 calling convention.
std::unique_ptr<Cpu> makeR3000(Memory& memory);

} // namespace camscope::guest
