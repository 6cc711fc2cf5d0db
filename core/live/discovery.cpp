#include "core/live/discovery.h"

#include "core/base/text.h"
#include "core/live/link.h"
#include "core/live/transports/connect.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope::live {
namespace {

bool passes(const ProfilePtr& profile, const Game& game, MemoryCopy& memory) {
    try {
        const guest::FieldMap map(profile, guest::symbolsForAttaching(*profile, {}));
        return !profile->identity.isEmpty() && recognise(map, game, memory).mismatch.empty();
    } catch (const TransportError&) {
        throw;
    } catch (const Error&) {
        // Its symbols are in the user's own files, so all that can be compared here is the name of the game.
        const Identity& identity = profile->identity;
        return (!identity.gameId.empty() && game.id == identity.gameId) ||
               (!identity.serial.empty() && isSameSerial(game.id, identity.serial));
    }
}

/// Fills in the game and the profile, or the problem. False if nothing is there.
bool examine(Emulator& emulator, const Places& places, std::span<const ProfilePtr> profiles,
             const std::stop_token& stop) {
    try {
        // RetroArch does not say which console it is running.
        const Console console = emulator.console.value_or(Console::Ps1);
        const auto transport = connect(emulator.target, places, console, stop);
        emulator.name = transport->name();
        emulator.game = transport->check();
        MemoryCopy memory(*transport);
        if (infoOf(console).discHeader)
            emulator.game.id = gameIdOf(console, memory);
        const auto found = std::ranges::find_if(profiles, [&](const ProfilePtr& profile) {
            return profile->console == console && passes(profile, emulator.game, memory);
        });
        emulator.profile = found == profiles.end() ? nullptr : *found;
    } catch (const TransportError& failure) {
        emulator.problem = failure.what();
        return failure.condition() != Condition::Unreachable;
    }
    return true;
}

std::vector<std::string> describe(const Places& places) {
    std::vector<std::string> tried;
    if (places.everyProcess || !places.processes.empty()) {
        tried.emplace_back(
            "Processes that share a console's RAM: Dolphin, Slippi and PCSX-Redux need only a running "
            "game, and DuckStation needs [Hacks] ExportSharedMemory");
    }
    if (!places.pineFolders.empty()) {
        tried.push_back(fmt::format("PINE sockets in {}: PCSX2 needs [EmuCore] EnablePINE",
                                    printable(places.pineFolders.front().string())));
    }
    if (places.pinePort)
        tried.push_back(fmt::format("TCP port {}: PCSX2 needs [EmuCore] EnablePINE", *places.pinePort));
    if (places.retroArchPort)
        tried.push_back(
            fmt::format("UDP port {}: RetroArch needs network_cmd_enable", *places.retroArchPort));
    if (!places.gdbPorts.empty()) {
        tried.emplace_back(
            "The usual GDB ports of DuckStation ([Debug] EnableGDBServer) and PCSX-Redux (Enable GDB "
            "Server); for any other, give gdb:HOST:PORT or gdb:SOCKET");
    }
    return tried;
}

std::string joined(std::span<const std::string> parts) {
    std::string text;
    for (const std::string& part : parts)
        text += (text.empty() ? "" : "; ") + part;
    return text;
}

/// Keeps those that pass `test`, unless that is none.
template <class Test>
void prefer(std::vector<Emulator>& emulators, Test test) {
    if (std::ranges::any_of(emulators, test))
        std::erase_if(emulators, std::not_fn(test));
}

} // namespace

Discovery discover(const Places& places, std::span<const ProfilePtr> profiles, const std::stop_token& stop) {
    Discovery discovery{{}, describe(places)};
    const auto consider = [&](Emulator emulator) {
        if (examine(emulator, places, profiles, stop))
            discovery.emulators.push_back(std::move(emulator));
    };
    try {
        for (const EmulatorProcess& process : findEmulatorProcesses(places, stop))
            consider({{.kind = Target::Kind::Process, .pid = process.pid}, process.name, process.console});
        for (const std::uint16_t slot : findPineSlots(places))
            consider({{.kind = Target::Kind::Pine, .port = slot}, "PCSX2", Console::Ps2});
        if (places.retroArchPort)
            consider({{.kind = Target::Kind::RetroArch, .port = *places.retroArchPort}, "RetroArch"});
    } catch (const Stopped&) {
        return discovery;
    }
    for (const std::uint16_t port : places.gdbPorts) {
        if (places.processTable.hasListenerOn(port)) {
            discovery.emulators.push_back(
                {{.kind = Target::Kind::GdbPort, .place = "127.0.0.1", .port = port},
                 fmt::format("Perhaps a GDB server (port {})", port),
                 Console::Ps1});
        }
    }
    return discovery;
}

Target chooseTarget(const Places& places, const ProfilePtr& profile, const std::stop_token& stop) {
    Discovery discovery = discover(places, {&profile, 1}, stop);
    std::vector<Emulator>& emulators = discovery.emulators;
    // A GDB port may belong to any program, so it is used only if the user chooses it.
    std::erase_if(emulators, [&](const Emulator& emulator) {
        return emulator.console.value_or(profile->console) != profile->console ||
               emulator.target.kind == Target::Kind::GdbPort;
    });
    if (emulators.empty()) {
        throw TransportError(Condition::Unreachable,
                             fmt::format("no {} emulator was found. Tried: {}", nameOf(profile->console),
                                         joined(discovery.tried)));
    }
    prefer(emulators, [](const Emulator& emulator) { return emulator.problem.empty(); });
    prefer(emulators, [](const Emulator& emulator) { return emulator.profile != nullptr; });
    // On Windows one PCSX2 may be found both ways, and only PINE tells the game.
    const auto isBy = [](Target::Kind kind) {
        return [kind](const Emulator& emulator) { return emulator.target.kind == kind; };
    };
    if (std::ranges::any_of(emulators, isBy(Target::Kind::Pine)))
        std::erase_if(emulators, isBy(Target::Kind::Process));
    if (emulators.size() == 1)
        return emulators.front().target;

    std::vector<std::string> choices;
    choices.reserve(emulators.size());
    for (const Emulator& emulator : emulators) {
        choices.push_back(fmt::format("{} is {}, with {}", toText(emulator.target), emulator.name,
                                      emulator.game.id.empty() ? "no game id" : emulator.game.id));
    }
    throw TransportError(Condition::Unusable,
                         "several emulators are running, so name one: " + joined(choices));
}

std::unique_ptr<Transport> connect(const Target& target, const Places& places, Console console,
                                   const std::stop_token& stop) {
    switch (target.kind) {
    case Target::Kind::Process:
        return connectToSharedRam(target.pid, places, console);
    case Target::Kind::Pine:
        if (isBigEndian(console))
            throw TransportError(Condition::Unusable,
                                 "PINE serves PlayStation games, and the profile is for gamecube");
        return connectToPine(target.port, places, console, stop);
    case Target::Kind::RetroArch:
        return connectToRetroArch(target.port, console, stop);
    default:
        return connectToGdb(target, console, stop);
    }
}

} // namespace camscope::live
