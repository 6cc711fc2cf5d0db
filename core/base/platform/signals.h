#pragma once

namespace camscope::platform {

/// Makes a write past the limit on file sizes (`ulimit -f`) fail, where it would otherwise end the process.
void surviveFileSizeLimit();

} // namespace camscope::platform
