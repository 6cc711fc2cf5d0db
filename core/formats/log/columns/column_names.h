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

/// `name` less a unit in brackets.
std::string_view withoutUnit(std::string_view name);

/// What `mapping` says that the column `name` holds.
std::optional<ColumnType> statedTypeOf(const Mapping& mapping, std::string_view name);

/// Columns that are one vector's x, y and z.
struct TripleColumns {
    std::string name;
    std::array<std::size_t, 3> columns{};
};

std::vector<TripleColumns> triplesIn(std::span<const std::string> header);

std::string headerKey(std::span<const std::string> header);

} // namespace camscope
