#include "core/live/transports/transport.h"

#include <algorithm>
#include <thread>

namespace camscope::live {

void rest(Duration duration, const std::stop_token& stop) {
    constexpr Duration nap = std::chrono::milliseconds(20);
    for (const auto end = Clock::now() + duration; !stop.stop_requested();) {
        const Duration left = end - Clock::now();
        if (left <= Duration::zero())
            return;
        std::this_thread::sleep_for(std::min(left, nap));
    }
    throw Stopped();
}

} // namespace camscope::live
