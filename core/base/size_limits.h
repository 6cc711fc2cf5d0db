#pragma once

#include <cstdint>
#include <string_view>

/// Checks that readers make before they allocate memory for a file. docs/reference/limits.md has all the
/// limits.
namespace camscope {

constexpr std::size_t maxJsonDepth = 64;

/// Throws an Error that names the limit if `json`, which may have comments, nests too deeply. The JSON
/// library could check this through a callback, but that makes parsing a list take quadratic time.
void requireShallow(std::string_view json);

/// Throws an Error that names the limit unless the machine, its container and `ulimit` allow `bytes`.
/// Waiting for an allocation to fail is slow, and the kernel may end the process instead.
void requireMemory(std::uint64_t bytes);

} // namespace camscope
