#pragma once

#include "core/formats/profile/profile.h"
#include "core/live/target.h"
#include "core/live/transports/transport.h"

namespace camscope::live {

/// An emulator that was found.
struct Emulator {
    Target target;
    std::string name; ///< Such as "Dolphin (pid 4242), shared RAM".
    std::optional<Console> console{};
    Game game{};
    std::string problem{}; ///< Why it cannot be sampled just now, and what to do.
    ProfilePtr profile{};  ///< The first of those offered whose identity check the game passes.
};

struct Discovery {
    std::vector<Emulator> emulators;
    std::vector<std::string>
        tried; ///< A line for each place, with the setting that an emulator needs for it.
};

/// Looks in `places`, which takes up to a few seconds. It writes nothing and pauses no game, and so it never
/// connects to a GDB server: Dolphin's takes one connection a boot.
Discovery discover(const Places& places, std::span<const ProfilePtr> profiles = {},
                   const std::stop_token& stop = {});

/// The one emulator in `places` that `profile` can be for. Throws a TransportError if there is none, or
/// several.
Target chooseTarget(const Places& places, const ProfilePtr& profile, const std::stop_token& stop);

/// `target` must not be "auto". `stop` ends every later wait of the transport too. Throws TransportError.
std::unique_ptr<Transport> connect(const Target& target, const Places& places, Console console,
                                   const std::stop_token& stop);

} // namespace camscope::live
