#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace camscope::test {

/// Throws unless all of `digits` is a hexadecimal number that fits.
std::uint64_t hexNumber(std::string_view digits);

/// One `name=value` or `name=value/mask` of a row.
struct CpuItem {
    std::string name;
    std::string value;
    std::uint64_t mask = UINT64_MAX;

    /// The value's last 16 digits, and those before them.
    std::uint64_t low() const;
    std::optional<std::uint64_t> high() const;

    bool matches(std::uint64_t actual) const { return ((actual ^ low()) & mask) == 0; }

    /// 12, if the name is `prefix` and "12", or `prefix` and "12.x".
    std::optional<unsigned> numberAfter(std::string_view prefix) const;

    /// For an item named `@ADDRESS`.
    std::optional<std::uint32_t> address() const;
    std::vector<std::uint8_t> bytes() const;
};

/// A row: apply `in` from left to right, execute `word`, and compare `out`.
struct CpuCase {
    std::string op;
    std::optional<std::uint32_t> word;
    std::vector<CpuItem> in;
    std::vector<CpuItem> out;
    std::string place; ///< "r3000/alu_hw.csv:12 (addu)", for a failure's message.
};

/// `name` is relative to vectors/cpu in the shared data. Throws if the table is missing or malformed.
std::vector<CpuCase> readCpuTable(std::string_view name);

} // namespace camscope::test
