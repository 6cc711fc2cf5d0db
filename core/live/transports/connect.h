#pragma once

#include "core/live/target.h"
#include "core/live/transports/transport.h"

/// Each transport's way in. They throw TransportError, and `stop` ends their later waits too.
namespace camscope::live {

/// An emulator among the system's processes.
struct EmulatorProcess {
    int pid = 0;
    std::string name;
    Console console{};
};

/// Those that map a console's RAM, and those that would if they ran a game or could be looked into.
std::vector<EmulatorProcess> findEmulatorProcesses(const Places& places, const std::stop_token& stop);

std::unique_ptr<Transport> connectToSharedRam(int pid, const Places& places, Console console);

std::unique_ptr<Transport> connectToGdb(const Target& target, Console console, const std::stop_token& stop);

/// The slots that have a socket in `places`.
std::vector<std::uint16_t> findPineSlots(const Places& places);

std::unique_ptr<Transport> connectToPine(std::uint16_t slot, const Places& places, Console console,
                                         const std::stop_token& stop);

std::unique_ptr<Transport> connectToRetroArch(std::uint16_t port, Console console,
                                              const std::stop_token& stop);

} // namespace camscope::live
