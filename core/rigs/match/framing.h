#pragma once

#include "core/rigs/match/subjects.h"

namespace camscope::match {

/// Intermediate values of frameSubjects().
struct Framing {
    float scale = 1; ///< What the extents were multiplied by.
    float bottomMargin = 0;
    /// Framed in the counting pass. The measuring pass finds more if a lockout ends between them.
    int counted = 0;
    int leftBy = -1; ///< The slots that set the four edges.
    int rightBy = -1;
    int topBy = -1;
    int bottomBy = -1;
};

/// What a subject adds to the framing box: its scaled extents, kept inside the bounds.
Rect framedRect(const Stage& stage, Vec3f pos, const Extents& ext, float scale);

/// Computes `transform`'s box round the framed subjects (the game's function at 0x8002958C), eases its field
/// of view, and finds the box's depth (0x80029BC4).
Framing frameSubjects(const Parameters& parameters, Subjects& subjects, Transform& transform, bool isMain);

} // namespace camscope::match
