#include "core/live/transports/transport.h"

#include "core/base/platform/environment.h"

#include <algorithm>

namespace camscope::live {

void rest(Duration duration, const std::stop_token& stop) {
    constexpr Duration nap = std::chrono::milliseconds(20);
    for (const auto end = Clock::now() + duration; !stop.stop_requested();) {
        const Duration left = end - Clock::now();
        if (left <= Duration::zero())
            return;
        platform::sleepFor(std::min(left, nap));
    }
    throw Stopped();
}

} // namespace camscope::live
