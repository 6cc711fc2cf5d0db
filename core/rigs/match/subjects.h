#pragma once

#include "core/rigs/match/frame.h"

#include <span>

namespace camscope::match {

/// How many checks, not frames, an Auto subject is left out after it leaves the Auto zone.
constexpr std::int16_t lockoutChecks = 600;

/// The middle 30% of the bounds, where an Auto subject is framed.
Rect autoZone(const Rect& bounds);

/// The live subjects during one step.
class Subjects {
public:
    /// Creates and removes subjects as `inputs` ask, and snaps the extents of those that ask for it.
    Subjects(const Stage& stage, const Inputs& inputs, State& state);

    std::span<const std::uint8_t> live() const { return {m_live.data(), m_liveCount}; }
    bool isLive(int slot) const { return slot >= 0 && slot < maxSubjects && state(slot).present; }

    const SubjectInputs& inputs(int slot) const { return m_inputs.subjects[slot]; }
    SubjectState& state(int slot) const { return m_state.subjects[slot]; }

    /// The framing check (0x8002928C): whether a live subject is framed. It changes the subject's timer, so
    /// an answer must never be reused.
    Verdict check(int slot);

    /// Checks every subject, and moves the extents of the framed ones toward their targets (0x800293E0).
    void easeExtents();

private:
    const Rect& m_bounds;
    const Inputs& m_inputs;
    State& m_state;
    std::array<std::uint8_t, maxSubjects> m_live{};
    std::size_t m_liveCount = 0;
};

} // namespace camscope::match
