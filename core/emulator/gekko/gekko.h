#pragma once

#include "core/emulator/cpu.h"

namespace camscope::guest {

/// The GameCube's CPU at user level, with paired singles, under the EABI calling convention. Its registers()
/// are a gekko::Registers.
std::unique_ptr<Cpu> makeGekko(Memory& memory);

} // namespace camscope::guest
