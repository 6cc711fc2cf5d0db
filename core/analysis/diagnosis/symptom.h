#pragma once

#include "core/model/run/event.h"

namespace camscope::diagnosis {

/// What moves.
enum class Part : std::uint8_t { Eye, Aim, Fov, Subject, SubjectOnScreen };

enum class Cause : std::uint8_t {
    Cut,
    Teleport, ///< The subject went far away, and the camera with it.
    Hitch,
    Shake,
    Jump,
    JumpWithSubject,
    Excursion, ///< Out of place for a frame, and back.
    Hold,      ///< Still for a frame, in the middle of a move.
    Ticks,
    TicksWithSubject,
    SubjectTicks, ///< Under a camera that moves smoothly.
    UnevenSteps,
    UpdateOrder, ///< Sometimes a frame behind the subject.
    Lag,         ///< Always a frame behind it.
    FixedDamping,
    CameraShakes,
    SubjectShakes,
    Pole,
    Rollover,
    LongWayRound,
    Ringing,
    EyeThroughSurface,
    NearPlaneInSurface,
    SubjectHidden,
};

/// Something that was seen, in numbers. Those of one cause are then gathered and put into words.
struct Symptom {
    Cause cause{};
    Part part{};
    FrameRange frames;
    FrameIndex worst = 0;
    double pixels = 0;
    double size = 0;      ///< In the part's own unit: the game's, or radians. For a hitch, seconds.
    double rate = 0;      ///< In hertz: of the ticks, or of the ringing.
    double frameRate = 0; ///< Just then.
    int count = 1;        ///< Of the jumps, or the swings.
    std::string place{};  ///< The part of the level, if it has a name.
};

using Symptoms = std::vector<Symptom>;

} // namespace camscope::diagnosis
