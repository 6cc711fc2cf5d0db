#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace camscope {

enum class Console : std::uint8_t { Ps1, Ps2, GameCube };

/// As a profile spells them.
constexpr std::array<std::string_view, 3> consoleNames{"ps1", "ps2", "gamecube"};

constexpr std::string_view nameOf(Console console) {
    return consoleNames[static_cast<std::size_t>(console)];
}

constexpr bool isBigEndian(Console console) {
    return console == Console::GameCube;
}

/// A place in a console's memory, as its programs see it.
using Address = std::uint32_t;

} // namespace camscope
