#pragma once

#include "core/emulator/machine.h"

namespace camscope::test {

/// A program of tests/guests/portable. `variant` is O0, O2, Os, defaults or stops.
inline std::string portableGuest(Console console, const std::string& variant) {
    return CAMSCOPE_TEST_GUESTS "/portable/" + std::string(nameOf(console)) + '-' + variant + ".elf";
}

inline guest::Machine machineWith(const std::string& path) {
    const guest::Program program = guest::loadProgram(path);
    guest::Machine machine(program.console);
    machine.load(program);
    return machine;
}

} // namespace camscope::test
