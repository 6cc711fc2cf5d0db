#pragma once

#include "camscope/model/rig.h"

#include <array>
#include <vector>

namespace camscope {

enum class EventKind : std::uint8_t {
    Snap,       ///< The camera skipped its easing.
    Cut,        ///< Another camera or viewpoint took over.
    Pop,        ///< The eye jumped, and no snap, cut or quake says why.
    Clamp,      ///< A limit held the camera back.
    Lockout,    ///< A subject or the pad was ignored.
    OffScreen,  ///< A subject was out of the picture.
    KnockOut,   ///< A fighter was knocked out.
    Quake,      ///< The view was shaken.
    Difference, ///< The two sides of a comparison differ.
    Found,      ///< A search's expression holds.
};

constexpr std::array<std::string_view, 10> eventKindNames{
    "Snap", "Cut", "Pop", "Clamp", "Lockout", "Off screen", "KO", "Quake", "Difference", "Found"};

constexpr std::string_view nameOf(EventKind kind) {
    return eventKindNames[static_cast<std::size_t>(kind)];
}

/// What a rig reports of one frame. The same note on frames in a row makes one event.
struct EventNote {
    EventKind kind{};
    std::string_view text; ///< A constant. If the owner is one of the pool, its name is put in front.
    std::optional<GroupId> owner{};

    friend bool operator==(const EventNote&, const EventNote&) = default;
};

struct Event {
    EventKind kind{};
    FrameRange frames;
    std::string text;
    std::optional<GroupId> owner{};
};

using EventList = std::vector<Event>;

} // namespace camscope
