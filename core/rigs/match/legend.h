#pragma once

#include "camscope/model/legend.h"
#include "camscope/rigs/match/frame.h"

namespace camscope::match {

namespace meaning {
inline constexpr Meaning target{"Target eye and look-at", hue::sky, true};
inline constexpr Meaning framed{"Framed", hue::green};
inline constexpr Meaning inactive{"Inactive", hue::grey};
inline constexpr Meaning lockedOut{"Locked out", hue::purple};
inline constexpr Meaning outsideZone{"Auto zone; outside it", hue::purple, true};
inline constexpr Meaning offScreen{"Off screen", hue::vermilion};
inline constexpr Meaning offScreenInGame{"Off screen, says the replay", hue::vermilion, true};
inline constexpr Meaning framingBox{"Framing box", hue::yellow};
inline constexpr Meaning bounds{"Camera bounds", hue::blue};
inline constexpr Meaning blastZone{"Blast zone", hue::orange, true};
} // namespace meaning

namespace layer {
inline constexpr Layer targets{"Target look-at", "Where the look-at is heading"};
inline constexpr Layer targetEye{"Target eye", "Where the eye is heading, and its line of sight from there",
                                 false};
inline constexpr Layer figures{"Subjects",
                               "A figure for each subject, at the point that is tested for being on screen"};
inline constexpr Layer extents{"Extents",
                               "Each subject's extents: solid as they are, dashed as they are to be"};
inline constexpr Layer scaledExtents{"Scaled extents", "What each framed subject adds to the framing box",
                                     true, false};
inline constexpr Layer framingBox{"Framing box", "The box that the camera tries to show"};
inline constexpr Layer bounds{"Camera bounds", "The limits that the view is slid to stay inside"};
inline constexpr Layer autoZone{"Auto zone", "The middle 30% of the bounds, where an Auto subject is framed"};
inline constexpr Layer blastZone{
    .name = "Blast zone", .help = "The lines past which a fighter is knocked out", .isBackdrop = true};
} // namespace layer

/// Null for a subject that is absent.
constexpr const Meaning* meaningOf(const SubjectState& subject) {
    switch (subject.verdict) {
    case Verdict::Framed:
        return &meaning::framed;
    case Verdict::Inactive:
        return &meaning::inactive;
    case Verdict::LockedOut:
        return &meaning::lockedOut;
    case Verdict::OutsideZone:
        return &meaning::outsideZone;
    case Verdict::Absent:
        break;
    }
    return nullptr;
}

} // namespace camscope::match
