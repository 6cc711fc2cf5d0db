#include "tests/support/cpu_table.h"

#include "core/base/text.h"

#include "tests/support/support.h"

#include <charconv>
#include <sstream>

namespace camscope::test {
namespace {

constexpr std::size_t digitsInLow = 16;

std::vector<CpuItem> parseItems(std::string_view text) {
    std::vector<CpuItem> items;
    while (!text.empty()) {
        std::string_view rest = takeUpTo(text, " ");
        CpuItem& item = items.emplace_back();
        item.name = takeUpTo(rest, "=");
        item.value = takeUpTo(rest, "/");
        if (!rest.empty())
            item.mask = hexNumber(rest);
    }
    return items;
}

} // namespace

std::uint64_t hexNumber(std::string_view digits) {
    std::uint64_t number = 0;
    const auto [stop, status] = std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
    if (status != std::errc{} || stop != digits.data() + digits.size())
        throw Error("not a hexadecimal number: " + std::string(digits));
    return number;
}

std::uint64_t CpuItem::low() const {
    return hexNumber(std::string_view(value).substr(value.size() - std::min(value.size(), digitsInLow)));
}

std::optional<std::uint64_t> CpuItem::high() const {
    if (value.size() <= digitsInLow)
        return std::nullopt;
    return hexNumber(std::string_view(value).substr(0, value.size() - digitsInLow));
}

std::optional<unsigned> CpuItem::numberAfter(std::string_view prefix) const {
    if (!name.starts_with(prefix))
        return std::nullopt;
    unsigned number = 0;
    const auto read = std::from_chars(name.data() + prefix.size(), name.data() + name.size(), number);
    return read.ec == std::errc{} ? std::optional(number) : std::nullopt;
}

std::optional<std::uint32_t> CpuItem::address() const {
    if (!name.starts_with('@'))
        return std::nullopt;
    return static_cast<std::uint32_t>(hexNumber(std::string_view(name).substr(1)));
}

std::vector<std::uint8_t> CpuItem::bytes() const {
    std::vector<std::uint8_t> result;
    for (std::size_t at = 0; at < value.size(); at += 2)
        result.push_back(static_cast<std::uint8_t>(hexNumber(std::string_view(value).substr(at, 2))));
    return result;
}

std::vector<CpuCase> readCpuTable(std::string_view name) {
    std::istringstream file(contentsOf(sharedData() / "vectors/cpu" / name));
    std::string line;
    if (!std::getline(file, line) || line != "op,word,in,out")
        throw Error(std::string(name) + " is not a table of instructions");

    std::vector<CpuCase> rows;
    while (std::getline(file, line)) {
        std::string_view rest = line;
        CpuCase& row = rows.emplace_back();
        row.op = takeUpTo(rest, ",");
        if (const std::string_view word = takeUpTo(rest, ","); !word.empty())
            row.word = static_cast<std::uint32_t>(hexNumber(word));
        row.in = parseItems(takeUpTo(rest, ","));
        row.out = parseItems(rest);
        row.place = std::string(name) + ":" + std::to_string(rows.size() + 1) + " (" + row.op + ")";
    }
    return rows;
}

} // namespace camscope::test
