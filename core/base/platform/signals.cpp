#include "core/base/platform/signals.h"

#include <csignal>

namespace camscope::platform {

void surviveFileSizeLimit() {
    (void)std::signal(SIGXFSZ, SIG_IGN);
}

} // namespace camscope::platform
