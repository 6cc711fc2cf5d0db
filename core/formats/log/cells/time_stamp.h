#pragma once

#include "camscope/model/column.h"

namespace camscope {

struct TimeStamp {
    std::int64_t nanoseconds = 0; ///< Since 1970, or with no date since midnight.
    std::size_t length = 0;       ///< Of its text.
};

/// Reads what `text` begins with: "2025-03-14T10:20:31.1+01:00", "10:20:31,100" or Unreal's
/// "2025.03.14-10.20.31:100".
std::optional<TimeStamp> scanTimeStamp(std::string_view text);

/// A Text column as nanoseconds, if each of its cells is a stamp. One with no date counts on past midnight.
std::optional<Column> stampsIn(const Column& column);

/// `nanoseconds`, on the day that puts it nearest to `last`, if it has no date.
std::int64_t afterMidnights(std::int64_t nanoseconds, std::int64_t last);

} // namespace camscope
