#pragma once

#include "core/emulator/field_map.h"
#include "core/live/transports/transport.h"

namespace camscope::live {

/// The fields, as read at one time.
struct Reading {
    std::shared_ptr<const guest::Sample> sample;
    std::optional<std::uint32_t> counter{};
    Clock::time_point time{};
    bool isUnsettled = false;
};

/// Picks one of many polls for each game frame.
class CounterRule {
public:
    /// `late` is as in Pace.
    CounterRule(FrameCounter::Moves moves, Duration late) : m_moves(moves), m_late(late) {}

    /// Takes a poll during which the counter stood still, and gives a frame if the counter has moved since
    /// the last. The frame that is under way at the first poll is not given.
    std::optional<Reading> feed(const Reading& poll);

private:
    FrameCounter::Moves m_moves;
    Duration m_late;
    std::optional<Reading> m_last;
    bool m_isSteady = false; ///< The last poll equals the one before it.
    bool m_hasMoved = false;
};

/// How a frame follows the one before it.
struct Succession {
    FrameIndex missed = 0;
    bool startsSegment = false;
};

/// Distinguishes missed frames from a state load. A new segment starts when the counter goes back, or
/// advances further than a game could have in the time. A corrupt counter thus cannot fill memory with gaps.
class Continuity {
public:
    /// A clock does not tell how many frames were missed, so each step forward is taken for one frame.
    explicit Continuity(StoredType counterType, bool isClock = false);

    /// Nothing if the counter has not moved. A frame without one follows straight on.
    std::optional<Succession> follow(std::optional<std::uint32_t> counter, Clock::time_point time);

    /// The next frame starts a segment, whatever its counter.
    void interrupt() { m_isInterrupted = true; }

private:
    static constexpr double longestGap = 3600;

    std::uint32_t m_mask;
    bool m_isClock;
    std::optional<std::uint32_t> m_counter;
    Clock::time_point m_time;
    double m_allowance = longestGap; ///< How many more frames may be gaps. Time refills it.
    bool m_isInterrupted = true;
};

} // namespace camscope::live
