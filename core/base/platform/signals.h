#pragma once

namespace camscope::platform {

/// Makes a write past the limit on file sizes (`ulimit -f`) fail, where it would otherwise end the process.
void surviveFileSizeLimit();

/// Makes a write to a pipe that nobody reads fail, where it would otherwise end the process.
void surviveBrokenPipes();

/// From now on Ctrl-C, a request to end and the terminal's closing only make isInterrupted() true.
void catchInterrupts();
bool isInterrupted();

/// Ends the process as a caught interrupt would have, which tells a calling shell script to stop too.
void exitIfInterrupted();

} // namespace camscope::platform
