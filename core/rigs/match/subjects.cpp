#include "core/rigs/match/subjects.h"

namespace camscope::match {
namespace {

constexpr float zoneLow = 0.35F;
constexpr float zoneHigh = 0.65F;
constexpr float easeStep = 0.5F;

bool isOutsideAutoZone(const Rect& bounds, Vec3f pos) {
    const float u = (pos.x - bounds.left) / bounds.width();
    const float v = (pos.y - bounds.bottom) / bounds.height();
    return u < zoneLow || u > zoneHigh || v < zoneLow || v > zoneHigh;
}

void ease(float& extent, float target) {
    const float gap = target - extent;
    if (gap > easeStep)
        extent += easeStep;
    else if (gap < -easeStep)
        extent -= easeStep;
    else
        extent = target;
}

} // namespace

Rect autoZone(const Rect& bounds) {
    return {bounds.left + bounds.width() * zoneLow, bounds.left + bounds.width() * zoneHigh,
            bounds.bottom + bounds.height() * zoneHigh, bounds.bottom + bounds.height() * zoneLow};
}

Subjects::Subjects(const Stage& stage, const Inputs& inputs, State& state)
    : m_bounds(stage.bounds), m_inputs(inputs), m_state(state) {
    static constexpr SubjectState absent{.ext = {0, 0, 0, 0, 0}, .screen = {}};
    static constexpr SubjectState created{.ext = {}, .screen = {}, .present = true};
    for (int slot = 0; slot < maxSubjects; ++slot) {
        const SubjectInputs& given = inputs.subjects[slot];
        SubjectState& subject = state.subjects[slot];
        if (!given.present) {
            subject = absent;
            continue;
        }
        if (!subject.present)
            subject = created;
        if (given.snapExt)
            subject.ext = given.targetExt;
        m_live[m_liveCount++] = static_cast<std::uint8_t>(slot);
    }
}

Verdict Subjects::check(int slot) {
    const SubjectInputs& given = inputs(slot);
    SubjectState& subject = state(slot);
    if (given.mode == SubjectMode::Inactive || given.forceInactive)
        return Verdict::Inactive;
    if (given.mode == SubjectMode::Auto) {
        if (subject.stateTimer != 0) {
            --subject.stateTimer;
            return Verdict::LockedOut;
        }
        if (isOutsideAutoZone(m_bounds, given.pos)) {
            if (subject.wasFramed) {
                subject.wasFramed = false;
                subject.stateTimer = lockoutChecks;
            }
            return Verdict::OutsideZone;
        }
    }
    subject.wasFramed = true;
    return Verdict::Framed;
}

void Subjects::easeExtents() {
    for (const int slot : live()) {
        if (check(slot) != Verdict::Framed)
            continue;
        Extents& ext = state(slot).ext;
        const Extents& target = inputs(slot).targetExt;
        ease(ext.left, target.left);
        ease(ext.right, target.right);
        ease(ext.top, target.top);
        ease(ext.bottom, target.bottom);
        ease(ext.radius, target.radius);
    }
}

} // namespace camscope::match
