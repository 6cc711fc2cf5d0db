#pragma once

#include "core/base/platform/system.h"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace camscope::platform {

/// Readies the console for UTF-8, and gives the arguments after the program's name in it. Call it first.
std::vector<std::string> startCommandLine(int argc, char** argv);

/// Closes the console if the system opened it just for this process.
void leaveOwnConsole();

/// Wakes within about a millisecond, which Windows' plain sleep does not.
void sleepFor(std::chrono::nanoseconds duration);

/// The most memory that the machine, its container and `ulimit` allow this process, in bytes.
std::uint64_t memoryLimit();

bool isStandardErrorATerminal();

/// A name for whatever standard input reads.
std::filesystem::path standardInputPath();

/// Where this user's programs put their sockets. Empty on Windows, as is the next.
std::filesystem::path runtimeFolder();

/// Where named shared memory appears as files.
std::filesystem::path sharedMemoryFolder();

} // namespace camscope::platform
