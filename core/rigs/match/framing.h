#pragma once

#include "core/rigs/match/subjects.h"

namespace camscope::match {

/// How a framing box came about.
struct Framing {
    float scale = 1; ///< What the extents were multiplied by.
    float bottomMargin = 0;
    int counted = 0; ///< By the first pass. The second can find more, when a lockout ends between them.
    int leftBy = -1; ///< The slots that set the four edges.
    int rightBy = -1;
    int topBy = -1;
    int bottomBy = -1;
};

/// What a subject adds to the framing box: its scaled extents, kept inside the bounds.
Rect framedRect(const Stage& stage, Vec3f pos, const Extents& ext, float scale);

/// Draws `transform`'s box round the framed subjects and eases its field of view.
Framing frameSubjects(const Parameters& parameters, Subjects& subjects, Transform& transform, bool isMain);

} // namespace camscope::match
