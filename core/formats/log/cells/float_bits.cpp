#include "core/formats/log/cells/float_bits.h"

#include "camscope/base/error.h"
#include "core/formats/log/cells/hex_reading.h"
#include "core/model/data/growing_column.h"

namespace camscope {
namespace {

std::optional<std::uint32_t> wordIn(Value value) {
    const double number = value.number();
    if (value.type() == ValueType::Text || number != std::trunc(number) || number < INT32_MIN ||
        number > UINT32_MAX)
        return std::nullopt;
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

} // namespace

std::optional<bool> looksLikeFloatBits(const Column& column) {
    constexpr std::uint32_t signBit = 0x8000'0000;
    std::optional<bool> verdict;
    for (FrameIndex row = 0; row < column.size() && verdict.value_or(true); ++row) {
        const std::optional<std::uint32_t> word = wordIn(column[row]);
        if (!column.isGap(row) && (!word || (*word & ~signBit) != 0))
            verdict = word && floatLikeness(*word) > 0 && !isHex(column.notationAt(row));
    }
    return verdict;
}

Column floatsWithBitsOf(const Column& column) {
    GrowingColumn floats(column.name(), ValueType::Float);
    for (FrameIndex row = 0; row < column.size(); ++row) {
        const std::optional<std::uint32_t> word = wordIn(column[row]);
        if (column.isGap(row))
            floats.appendGap();
        else if (word)
            floats.append(*word);
        else
            throw Error(cellText(column, row) + " is not the 32 bits of a float");
    }
    return floats.snapshot();
}

} // namespace camscope
