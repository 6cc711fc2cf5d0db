#include "core/live/frame_rules.h"

#include <algorithm>
#include <utility>

namespace camscope::live {
namespace {

/// The most frames a second that an emulator's fast-forward is expected to reach.
constexpr double fastestRate = 600;

/// A late game runs several frames back to back.
constexpr double maxBurst = 120;

} // namespace

std::optional<Reading> CounterRule::feed(const Reading& poll) {
    std::optional<Reading> last = std::exchange(m_last, poll);
    if (!last)
        return std::nullopt;
    if (poll.counter == last->counter) {
        m_isSteady = poll.sample == last->sample || *poll.sample == *last->sample;
        return std::nullopt;
    }
    // If the next poll came late, two equal polls may both have seen an update that had stalled half-way.
    const bool isLate = poll.time - last->time > m_late;
    const bool wasSteady = std::exchange(m_isSteady, false);
    if (m_moves == FrameCounter::Moves::After)
        return Reading{poll.sample, poll.counter, poll.time, isLate};
    last->isUnsettled = isLate || !wasSteady;
    return std::exchange(m_hasMoved, true) ? last : std::nullopt;
}

Continuity::Continuity(StoredType counterType, bool isClock)
    : m_mask(0xFFFFFFFFU >> (32 - 8 * sizeOf(counterType))), m_isClock(isClock) {}

std::optional<Succession> Continuity::follow(std::optional<std::uint32_t> counter, Clock::time_point time) {
    const std::uint32_t step = counter && m_counter ? (*counter - *m_counter) & m_mask : 1;
    if (step == 0 && !m_isInterrupted)
        return std::nullopt;
    m_counter = counter;
    const double possible =
        std::chrono::duration<double>(time - std::exchange(m_time, time)).count() * fastestRate;
    m_allowance = std::min(m_allowance + possible, longestGap);

    const std::uint32_t missed = m_isClock ? 0 : step - 1;
    if (std::exchange(m_isInterrupted, false) || step > m_mask / 2 ||
        missed > std::min(maxBurst + possible, m_allowance))
        return Succession{.startsSegment = true};
    m_allowance -= missed;
    return Succession{static_cast<FrameIndex>(missed)};
}

} // namespace camscope::live
