#pragma once

#include <cstdint>
#include <filesystem>

namespace camscope::platform {

/// The most memory that the machine, its container and `ulimit` allow this process, in bytes.
std::uint64_t memoryLimit();

bool isStandardErrorATerminal();

/// A name for whatever standard input reads.
std::filesystem::path standardInputPath();

/// Where this user's programs put their sockets.
std::filesystem::path runtimeFolder();

/// Where named shared memory appears as files.
std::filesystem::path sharedMemoryFolder();

} // namespace camscope::platform
