#pragma once

#include <span>
#include <string_view>

namespace camscope {

struct EmbeddedFile {
    std::string_view path; ///< Relative to resources/.
    std::string_view text;
};

/// The data files that are compiled into the core, in the order of their paths.
std::span<const EmbeddedFile> embeddedFiles();

/// Throws std::out_of_range if the build holds no such file.
std::string_view embeddedText(std::string_view path);

} // namespace camscope
