#pragma once

#include "camscope/model/rig.h"

#include <array>
#include <vector>

namespace camscope {

enum class EventKind : std::uint8_t {
    Snap,       ///< The camera skipped its easing.
    Cut,        ///< Another camera or viewpoint took over.
    Pop,        ///< The eye jumped, and no snap, cut or quake says why.
    AimPop,     ///< The view turned at a stroke.
    FovPop,     ///< The field of view changed at a stroke.
    Stutter,    ///< The camera went forward by fits and starts.
    Jitter,     ///< The camera, or the subject on screen, went back and forth.
    Flip,       ///< The picture turned over.
    Spin,       ///< The view turned the long way round.
    Ringing,    ///< The camera overshot and swung about its goal.
    Clipping,   ///< The eye or the near plane went through the level.
    Occlusion,  ///< The level hid the subject.
    Hitch,      ///< A frame took long.
    Shake,      ///< The view shook and settled, as if by design.
    Clamp,      ///< A limit held the camera back.
    Lockout,    ///< A subject or the pad was ignored.
    OffScreen,  ///< A subject was out of the picture.
    KnockOut,   ///< A fighter was knocked out.
    Quake,      ///< The view was shaken.
    Difference, ///< The two sides of a comparison differ.
    Found,      ///< A search's expression holds.
};

constexpr auto eventKindNames = std::to_array<std::string_view>(
    {"Snap",  "Cut",     "Pop",        "Aim pop",  "FOV pop",   "Stutter",    "Jitter",
     "Flip",  "Spin",    "Ringing",    "Clipping", "Occlusion", "Hitch",      "Shake",
     "Clamp", "Lockout", "Off screen", "KO",       "Quake",     "Difference", "Found"});

constexpr std::string_view nameOf(EventKind kind) {
    return eventKindNames[static_cast<std::size_t>(kind)];
}

/// Whether it is something wrong with the camera.
constexpr bool isFault(EventKind kind) {
    return kind >= EventKind::Pop && kind <= EventKind::Occlusion;
}

/// What a rig reports of one frame. The same note on frames in a row makes one event.
struct EventNote {
    EventKind kind{};
    std::string_view text; ///< A constant. If the owner is one of the pool, its name is put in front.
    std::optional<GroupId> owner{};

    friend bool operator==(const EventNote&, const EventNote&) = default;
};

/// What the diagnosis knows of an event.
struct Finding {
    std::vector<FrameRange> occurrences; ///< In order. One cause may show many times.
    FrameIndex worst = 0;                ///< Where it shows most.
    double pixels = 0;                   ///< How much it shows there, in a picture 1080 high.
    std::optional<double> tickRate{};    ///< In hertz, if a fixed time step is the cause.
    std::string_view remedy{};           ///< A constant.
    std::vector<std::string> plots{};    ///< The quantities that show it.
    std::vector<std::string> changes{};  ///< What other columns did just then, such as "state: run to jump".
};

struct Event {
    EventKind kind{};
    FrameRange frames;
    std::string text;
    std::optional<GroupId> owner{};
    std::shared_ptr<const Finding> finding{}; ///< Null unless the diagnosis found it.
};

/// The frames on which it shows, which for a finding may be only some of its range.
inline std::span<const FrameRange> occurrencesOf(const Event& event) {
    return event.finding ? std::span(event.finding->occurrences) : std::span(&event.frames, 1);
}

using EventList = std::vector<Event>;

} // namespace camscope
