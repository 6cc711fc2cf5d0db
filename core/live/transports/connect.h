#pragma once

#include "core/live/target.h"
#include "core/live/transports/transport.h"

/// Functions that connect each kind of transport. They throw TransportError, and `stop` also ends the
/// transport's later waits.
namespace camscope::live {

/// An emulator among the system's processes.
struct EmulatorProcess {
    int pid = 0;
    std::string name;
    Console console{};
};

/// The processes that map a console's RAM, and known emulators that run no game or cannot be inspected.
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
