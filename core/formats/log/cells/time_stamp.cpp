#include "core/formats/log/cells/time_stamp.h"

#include "core/base/text.h"
#include "core/model/data/growing_column.h"

#include <chrono>

namespace camscope {
namespace {

constexpr std::int64_t nanosecondsPerSecond = 1'000'000'000;
constexpr std::int64_t nanosecondsPerDay = 86'400 * nanosecondsPerSecond;

/// Takes fields off the front of a text. Once one is missing, it stays failed.
struct StampScanner {
    std::string_view rest;
    bool isGood = true;

    int digits(std::size_t fewest, std::size_t most) {
        int number = 0;
        std::size_t count = 0;
        for (; count < most && count < rest.size() && isDigit(rest[count]); ++count)
            number = number * 10 + (rest[count] - '0');
        isGood = isGood && count >= fewest;
        rest.remove_prefix(count);
        return number;
    }

    /// Takes one of `marks`, if a digit follows it.
    bool take(std::string_view marks) {
        const bool isThere =
            rest.size() > 1 && marks.find(rest[0]) != std::string_view::npos && isDigit(rest[1]);
        rest.remove_prefix(isThere ? 1 : 0);
        return isThere;
    }

    int field(std::string_view marks) {
        isGood = isGood && take(marks);
        return digits(2, 2);
    }

    std::int64_t fraction() {
        std::int64_t nanoseconds = 0;
        for (std::int64_t worth = nanosecondsPerSecond / 10; !rest.empty() && isDigit(rest.front());
             worth /= 10)
            nanoseconds += worth * digits(1, 1);
        return nanoseconds;
    }

    /// How far the zone is ahead of UTC.
    std::int64_t zoneMinutes() {
        const int sign = rest.starts_with('-') ? -1 : 1;
        if (rest.starts_with('Z'))
            rest.remove_prefix(1);
        if (!take("+-"))
            return 0;
        const int hours = digits(2, 2);
        take(":");
        return std::int64_t{sign} * (hours * 60 + digits(0, 2));
    }
};

} // namespace

std::optional<TimeStamp> scanTimeStamp(std::string_view text) {
    using namespace std::chrono;
    StampScanner scan{text};
    const bool hasDate =
        text.size() > 10 && text[4] == text[7] && (text[4] == '-' || text[4] == '.' || text[4] == '/');
    std::int64_t days = 0;
    if (hasDate) {
        const int years = scan.digits(4, 4);
        const year_month_day date{year(years), month(scan.field("-./")), day(scan.field("-./"))};
        // 64 bits of nanoseconds reach no further.
        if (!scan.isGood || !date.ok() || years < 1970 || years > 2200 || !scan.take("T -_"))
            return std::nullopt;
        days = sys_days(date).time_since_epoch().count();
    }
    const std::string_view between = hasDate ? ":." : ":";
    std::int64_t minutes = std::int64_t{scan.digits(1, 2)} * 60;
    minutes += scan.field(between);
    const int whole = scan.field(between);
    const std::int64_t fraction = scan.isGood && scan.take(".,:") ? scan.fraction() : 0;
    minutes -= hasDate ? scan.zoneMinutes() : 0;
    if (!scan.isGood)
        return std::nullopt;
    return TimeStamp{days * nanosecondsPerDay + (minutes * 60 + whole) * nanosecondsPerSecond + fraction,
                     text.size() - scan.rest.size()};
}

std::int64_t afterMidnights(std::int64_t nanoseconds, std::int64_t last) {
    constexpr std::int64_t longestLog = 1000 * nanosecondsPerDay;
    if (nanoseconds < 0 || nanoseconds >= nanosecondsPerDay || last < 0 || last > longestLog)
        return nanoseconds;
    return nanoseconds + (last - nanoseconds + nanosecondsPerDay / 2) / nanosecondsPerDay * nanosecondsPerDay;
}

std::optional<Column> stampsIn(const Column& column) {
    GrowingColumn times(column.name(), ValueType::Int64);
    std::int64_t last = 0;
    for (FrameIndex row = 0; row < column.size(); ++row) {
        if (column.isGap(row)) {
            times.appendGap();
            continue;
        }
        const std::optional<TimeStamp> stamp = scanTimeStamp(column.textAt(row));
        if (!stamp || stamp->length != column.textAt(row).size())
            return std::nullopt;
        last = afterMidnights(stamp->nanoseconds, last);
        times.append(last);
    }
    return times.snapshot();
}

} // namespace camscope
