#pragma once

#include <chrono>
#include <utility>

namespace camscope {

/// Times one lap after another, losing nothing between them. Laps in whole milliseconds would run slow.
class Stopwatch {
public:
    /// The seconds since the last lap, or since the stopwatch was made.
    double lap() {
        const auto now = std::chrono::steady_clock::now();
        return std::chrono::duration<double>(now - std::exchange(m_last, now)).count();
    }

private:
    std::chrono::steady_clock::time_point m_last = std::chrono::steady_clock::now();
};

} // namespace camscope
