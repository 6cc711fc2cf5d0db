#pragma once

#include "camscope/formats/mapping.h"

namespace camscope {

/// `name` in lower case, with no unit in brackets and only its letters and digits: "Eye_X (m)" is "eyex".
std::string squashed(std::string_view name);

/// `name` in lower case, made safe to write: it has no separator, and is never a formula or a number.
std::string cleanName(std::string_view name);

bool isFrameName(std::string_view name);

/// Whether a column of this name is likely to say which camera a line is about.
bool isCameraName(std::string_view name);

/// The column that the user means by `name`.
std::optional<std::size_t> findName(std::span<const std::string> header, std::string_view name);

std::optional<std::size_t> usualFrameColumn(std::span<const std::string> header);

/// Columns that are one vector's x, y and z.
struct TripleColumns {
    std::string name;
    std::array<std::size_t, 3> columns{};
};

std::vector<TripleColumns> triplesIn(std::span<const std::string> header);

/// `mapping`, with each camera column that it leaves empty found by the usual names, where there is one.
Mapping withUsualNames(Mapping mapping, std::span<const std::string> header);

std::string headerKey(std::span<const std::string> header);

} // namespace camscope
