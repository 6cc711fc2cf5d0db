#include "core/live/target.h"

#include "camscope/base/error.h"
#include "core/base/platform/environment.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace camscope::live {
namespace {

constexpr std::uint16_t duckStationGdbPort = 2345;
constexpr std::uint16_t reduxGdbPort = 3333;

std::uint16_t parsePort(std::string_view text) {
    const auto port = parseNumber<std::uint16_t>(text);
    if (!port || *port == 0)
        throw Error(inQuotes(text) + " is not a number from 1 to 65535");
    return *port;
}

Target parseGdb(std::string_view place) {
    if (place.empty())
        throw Error("give gdb:HOST:PORT or gdb:SOCKET");
    const std::size_t colon = place.rfind(':');
    if (colon == std::string_view::npos || place.find('/') != std::string_view::npos)
        return {.kind = Target::Kind::GdbSocket, .place = std::string(place)};
    std::string_view host = place.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']'))
        host = host.substr(1, host.size() - 2);
    return {.kind = Target::Kind::GdbPort,
            .place = std::string(host.empty() ? "127.0.0.1" : host),
            .port = parsePort(place.substr(colon + 1))};
}

Target parseKinds(std::string_view text) {
    const std::size_t colon = text.find(':');
    const bool isBare = colon == std::string_view::npos;
    const std::string_view kind = text.substr(0, colon);
    const std::string_view rest = isBare ? std::string_view() : text.substr(colon + 1);
    if (text == "auto")
        return {};
    if (kind == "pid") {
        const auto pid = parseNumber<int>(rest);
        if (!pid || *pid <= 0)
            throw Error(inQuotes(rest) + " is not a process id");
        return {.kind = Target::Kind::Process, .pid = *pid};
    }
    if (kind == "gdb")
        return parseGdb(rest);
    if (kind == "pine")
        return {.kind = Target::Kind::Pine, .port = isBare ? defaultPineSlot : parsePort(rest)};
    if (kind == "retroarch")
        return {.kind = Target::Kind::RetroArch, .port = isBare ? defaultRetroArchPort : parsePort(rest)};
    throw Error("give auto, pid:N, gdb:HOST:PORT, gdb:SOCKET, pine[:SLOT] or retroarch[:PORT]");
}

} // namespace

Target parseTarget(std::string_view text) {
    return within("target " + inQuotes(text), [&] { return parseKinds(text); });
}

std::string toText(const Target& target) {
    switch (target.kind) {
    case Target::Kind::Process:
        return fmt::format("pid:{}", target.pid);
    case Target::Kind::GdbPort:
        return target.place.find(':') == std::string::npos
                   ? fmt::format("gdb:{}:{}", target.place, target.port)
                   : fmt::format("gdb:[{}]:{}", target.place, target.port);
    case Target::Kind::GdbSocket:
        return "gdb:" + target.place;
    case Target::Kind::Pine:
        return target.port == defaultPineSlot ? "pine" : fmt::format("pine:{}", target.port);
    case Target::Kind::RetroArch:
        return target.port == defaultRetroArchPort ? "retroarch" : fmt::format("retroarch:{}", target.port);
    case Target::Kind::Auto:
        break;
    }
    return "auto";
}

Places Places::thisMachine() {
    Places places{.everyProcess = true,
                  .sharedObjects = platform::sharedMemoryFolder(),
                  .retroArchPort = defaultRetroArchPort,
                  .gdbPorts = {duckStationGdbPort, reduxGdbPort}};
    if (const std::filesystem::path runtime = platform::runtimeFolder(); !runtime.empty())
        places.pineFolders = {runtime, runtime / ".flatpak/net.pcsx2.PCSX2/xdg-run"};
    else
        places.pinePort = defaultPineSlot;
    return places;
}

} // namespace camscope::live
