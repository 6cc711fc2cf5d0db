#pragma once

#include "core/emulator/cpu.h"
#include "core/math/ps2_float_mode.h"

namespace camscope::guest {

/// The PlayStation 2's CPU, with its FPU and VU0's macro mode, under the EABI calling convention.
std::unique_ptr<Cpu> makeR5900(Memory& memory, FloatMode mode);

} // namespace camscope::guest
