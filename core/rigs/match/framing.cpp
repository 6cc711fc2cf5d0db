#include "core/rigs/match/framing.h"

#include "core/math/melee_math.h"

#include <algorithm>
#include <cmath>

namespace camscope::match {
namespace {

constexpr float emptyBoxReach = 40;

/// The box's bottom margin grows from the near value to the far one as the eye draws back.
constexpr float nearEyeZ = 80;
constexpr float farEyeZ = 5000;
constexpr float nearMargin = 10;
constexpr float farMargin = 400;

float bottomMargin(float eyeZ) {
    const float z = std::abs(eyeZ);
    const float share = z < nearEyeZ ? 0 : (z > farEyeZ ? 1 : (z - nearEyeZ) / (farEyeZ - nearEyeZ));
    return (farMargin - nearMargin) * share + nearMargin;
}

int countFramed(Subjects& subjects, bool isMain) {
    int count = 0;
    for (const int slot : subjects.live()) {
        const Verdict verdict = subjects.check(slot);
        count += verdict == Verdict::Framed ? 1 : 0;
        if (isMain)
            subjects.state(slot).verdict = verdict;
    }
    return count;
}

void measure(const Stage& stage, Subjects& subjects, bool isMain, FrameBox& box, Framing& framing) {
    const auto widen = [&](bool isBeyond, float& edge, float to, int& setBy, int slot) {
        if (isBeyond || box.count == 0) {
            edge = to;
            setBy = slot;
        }
    };
    for (const int slot : subjects.live()) {
        const Verdict verdict = subjects.check(slot);
        if (isMain)
            subjects.state(slot).verdict = verdict;
        if (verdict != Verdict::Framed)
            continue;
        const Rect rect =
            framedRect(stage, subjects.inputs(slot).pos, subjects.state(slot).ext, framing.scale);
        Rect& edges = box.edges;
        widen(rect.left < edges.left, edges.left, rect.left, framing.leftBy, slot);
        widen(rect.right > edges.right, edges.right, rect.right, framing.rightBy, slot);
        widen(rect.top > edges.top, edges.top, rect.top, framing.topBy, slot);
        widen(rect.bottom < edges.bottom, edges.bottom, rect.bottom, framing.bottomBy, slot);
        ++box.count;
    }
}

} // namespace

Rect framedRect(const Stage& stage, Vec3f pos, const Extents& ext, float scale) {
    // The order of the tests decides which bound wins when they cross.
    const Rect& bounds = stage.bounds;
    const float low = stage.low();
    const auto inX = [&](float x) { return x > bounds.right ? bounds.right : std::max(x, bounds.left); };
    const auto inY = [&](float y) { return y < low ? low : std::min(y, bounds.top); };

    const float x0 = inX(ext.left * scale + inX(pos.x));
    const float x1 = inX(ext.right * scale + inX(pos.x));
    const float y0 = inY(ext.bottom * scale + inY(pos.y));
    const float y1 = inY(ext.top * scale + inY(pos.y));
    return {std::min(x0, x1), std::max(x0, x1), std::max(y0, y1), std::min(y0, y1)};
}

Framing frameSubjects(const Parameters& parameters, Subjects& subjects, Transform& transform, bool isMain) {
    const Stage& stage = parameters.stage;
    const CameraConstants& tuning = parameters.tuning;
    FrameBox& box = transform.box;
    Framing framing;

    box.count = 0;
    framing.counted = countFramed(subjects, isMain);
    if (framing.counted > 0) {
        const bool isCrowd = framing.counted > std::ssize(tuning.weights);
        framing.scale = (isCrowd ? 1 : tuning.weights[framing.counted - 1]) * stage.trackRatio;
        measure(stage, subjects, isMain, box, framing);
    } else {
        box.edges = {stage.offset.x - emptyBoxReach, stage.offset.x + emptyBoxReach,
                     stage.offset.y + emptyBoxReach, stage.offset.y - emptyBoxReach};
    }
    framing.bottomMargin = bottomMargin(transform.smoothEye.z);
    box.edges.bottom -= framing.bottomMargin;

    transform.targetFov = stage.fov;
    transform.fov += (transform.targetFov - transform.fov) * tuning.fovRate;

    // The game takes the tangent of the whole angle here, not of half of it.
    const float t = melee::tangent(melee::radians(transform.targetFov));
    box.depth = melee::limit(std::max(box.edges.height() / t, box.edges.width() / (parameters.aspect * t)),
                             stage.minDepth, stage.maxDepth);
    return framing;
}

} // namespace camscope::match
