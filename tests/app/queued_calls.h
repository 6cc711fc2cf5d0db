#pragma once

namespace camscope::test {

/// Workers hand over their results through Qt's event queue, whose lock ThreadSanitizer cannot see. This
/// tells it that a queued call comes after its posting. In other builds it does nothing.
void showQueuedCallsToSanitizer();

} // namespace camscope::test
