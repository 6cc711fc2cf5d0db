#pragma once

#include "core/base/platform/process.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

/// Attaching to a running emulator. See docs/guide/attaching.md.
namespace camscope::live {

constexpr std::uint16_t defaultPineSlot = 28011;
constexpr std::uint16_t defaultRetroArchPort = 55355;

/// What to attach to.
struct Target {
    enum class Kind : std::uint8_t { Auto, Process, GdbPort, GdbSocket, Pine, RetroArch };

    Kind kind = Kind::Auto;
    int pid = 0;
    std::string place{};    ///< A GDB server's host or socket.
    std::uint16_t port = 0; ///< Or PINE's slot.

    friend bool operator==(const Target&, const Target&) = default;
};

/// Reads "auto", "pid:N", "gdb:HOST:PORT", "gdb:SOCKET", "pine[:SLOT]" or "retroarch[:PORT]". Throws Error.
Target parseTarget(std::string_view text);
std::string toText(const Target& target);

/// Where to look for emulators. A default-constructed one looks nowhere.
struct Places {
    platform::ProcessTable processTable{};
    bool everyProcess = false;
    std::vector<int> processes{};
    std::filesystem::path sharedObjects{}; ///< The folder of named shared memory.
    std::vector<std::filesystem::path> pineFolders{};
    std::optional<std::uint16_t> pinePort{}; ///< The usual one, on a system where a slot is a TCP port.
    std::optional<std::uint16_t> retroArchPort{};
    std::vector<std::uint16_t> gdbPorts{}; ///< Only looked up in the system's table, never connected to.

    /// Where the emulators put themselves unless told otherwise.
    static Places thisMachine();
};

} // namespace camscope::live
