#pragma once

#include "core/console/console.h"

#include <span>
#include <string>
#include <vector>

namespace camscope::guest {

/// Where a register lies in Cpu::registers(), and how to show it.
struct RegisterInfo {
    enum class Form : std::uint8_t { Byte, Half, Word, DoubleWord, Float, Double, Vector };

    std::string name;
    std::size_t offset = 0;
    Form form = Form::Word;

    std::size_t size() const;
    std::uint32_t lowWordIn(std::span<const std::uint8_t> registers) const;

    /// An integer in hex and in decimal, and a float with the fewest digits that tell it.
    std::string textIn(std::span<const std::uint8_t> registers) const;
};

const std::vector<RegisterInfo>& registersOf(Console console);

/// Null for one that is not shown, such as the GTE.
const RegisterInfo* findRegister(Console console, std::string_view name);

} // namespace camscope::guest
