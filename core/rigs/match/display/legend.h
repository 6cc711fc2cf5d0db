#pragma once

#include "camscope/model/legend.h"
#include "core/rigs/match/frame.h"

namespace camscope::match {

namespace legend {
inline constexpr LegendEntry target{"Target eye and look-at", hue::sky, true};
inline constexpr LegendEntry framed{.label = "Framed", .colour = hue::green, .isUsual = true};
inline constexpr LegendEntry inactive{"Inactive", hue::grey};
inline constexpr LegendEntry lockedOut{"Locked out", hue::purple};
inline constexpr LegendEntry outsideZone{"Auto zone; outside it", hue::purple, true};
inline constexpr LegendEntry offScreen{"Off screen", hue::vermilion};
inline constexpr LegendEntry offScreenInGame{"Off screen, says the replay", hue::vermilion, true};
inline constexpr LegendEntry framingBox{"Framing box", hue::yellow};
inline constexpr LegendEntry bounds{"Camera bounds", hue::blue};
inline constexpr LegendEntry blastZone{"Blast zone", hue::red, true};
} // namespace legend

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

/// Blank for a subject that is absent.
constexpr LegendEntry legendEntryOf(const SubjectState& subject) {
    switch (subject.verdict) {
    case Verdict::Framed:
        return legend::framed;
    case Verdict::Inactive:
        return legend::inactive;
    case Verdict::LockedOut:
        return legend::lockedOut;
    case Verdict::OutsideZone:
        return legend::outsideZone;
    case Verdict::Absent:
        break;
    }
    return {};
}

} // namespace camscope::match
