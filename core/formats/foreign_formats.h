#pragma once

#include <filesystem>
#include <string_view>

namespace camscope {

constexpr std::size_t foreignSampleBytes = 2048;

/// Throws an Error that says what does open, if the file at `path`, which begins with `start`, holds cameras
/// in a format that we do not read.
void refuseForeignFormat(const std::filesystem::path& path, std::string_view start);

} // namespace camscope
