#include "core/model/data/frame_numbers.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace camscope {
namespace {

std::int64_t parseFrameNumber(std::string_view text) {
    if (const auto number = parseNumber<std::int64_t>(trimmed(text)))
        return *number;
    throw Error("expected frames as N, N..M or N..");
}

} // namespace

FrameIndex rowOf(const Recording& recording, std::int64_t number) {
    if (number < recording.firstNumber)
        throw Error(fmt::format("frame {} is before the first frame, {}", number, recording.firstNumber));
    if (number > recording.lastNumber())
        throw Error(fmt::format("frame {} is past the last frame, {}", number, recording.lastNumber()));
    const auto row = static_cast<FrameIndex>((number - recording.firstNumber) / recording.frameStep);
    if (recording.numberOf(row) != number) {
        throw Error(fmt::format("there is no frame {}: the counter goes from {} to {}", number,
                                recording.numberOf(row), recording.numberOf(row + 1)));
    }
    return row;
}

FrameRange parseRows(const Recording& recording, std::string_view text) {
    const std::size_t dots = text.find("..");
    const std::int64_t first = parseFrameNumber(text.substr(0, dots));
    const FrameIndex firstRow = rowOf(recording, first);
    if (dots == std::string_view::npos)
        return {firstRow, firstRow};
    if (trimmed(text.substr(dots + 2)).empty())
        return {firstRow, FrameRange::open};
    const std::int64_t last = parseFrameNumber(text.substr(dots + 2));
    if (last < first)
        throw Error(fmt::format("the range {}..{} ends before it begins", first, last));
    return {firstRow, last > recording.lastNumber()
                          ? FrameRange::open
                          : static_cast<FrameIndex>((last - recording.firstNumber) / recording.frameStep)};
}

std::string numbersOf(const Recording& recording, FrameRange rows) {
    const std::string first = std::to_string(recording.numberOf(rows.first));
    if (rows.last == FrameRange::open)
        return first + "..";
    return rows.first == rows.last ? first : fmt::format("{}..{}", first, recording.numberOf(rows.last));
}

} // namespace camscope
