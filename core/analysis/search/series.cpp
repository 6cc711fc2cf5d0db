#include "core/analysis/search/series.h"

#include "core/model/camera/computed_column.h"
#include "core/model/data/growing_column.h"
#include "core/model/data/notation.h"

#include <cmath>

namespace camscope {
namespace {

constexpr std::size_t fanOut = 8;

Column unwrapped(const Column& angles, double period) {
    ComputedColumn wound(angles.name());
    double last = 0;
    for (FrameIndex row = 0; row < angles.size(); ++row) {
        const double angle = last + std::remainder(angles[row].number() - last, period);
        wound.append(angle, angles.isGap(row));
        last = std::isfinite(angle) && !angles.isGap(row) ? angle : last;
    }
    return wound.finish();
}

} // namespace

Series::Series(Column column, std::optional<double> period)
    : m_written(std::move(column)),
      m_column(m_written.type() == ValueType::Text ? withDistinctTexts(m_written)
               : period                            ? unwrapped(m_written, *period)
                                                   : m_written) {
    // Only whole blocks go up a level. A query takes the rest from the level below.
    for (std::size_t count = m_column.size() / fanOut; count > 0; count /= fanOut) {
        std::vector<Extent> level(count);
        for (std::size_t index = 0; index < count * fanOut; ++index)
            level[index / fanOut].add(entry(m_levels.size(), index));
        m_levels.push_back(std::move(level));
    }
}

std::optional<Value> Series::at(FrameIndex frame) const {
    if (frame < 0 || frame >= m_column.size() || m_column.isGap(frame))
        return std::nullopt;
    return m_column[frame];
}

std::optional<std::string> Series::textAt(FrameIndex frame) const {
    return at(frame) ? std::optional(cellText(m_written, frame)) : std::nullopt;
}

Extent Series::extentOf(FrameRange frames) const {
    const std::int64_t count = m_column.size();
    auto begin = static_cast<std::size_t>(std::clamp<std::int64_t>(frames.first, 0, count));
    auto end = static_cast<std::size_t>(std::clamp<std::int64_t>(std::int64_t{frames.last} + 1, 0, count));
    Extent extent;
    for (std::size_t level = 0; begin < end; ++level, begin /= fanOut, end /= fanOut) {
        while (begin < end && begin % fanOut != 0)
            extent.add(entry(level, begin++));
        while (begin < end && end % fanOut != 0)
            extent.add(entry(level, --end));
    }
    return extent;
}

Extent Series::entry(std::size_t level, std::size_t index) const {
    if (level > 0)
        return m_levels[level - 1][index];
    const auto frame = static_cast<FrameIndex>(index);
    if (m_column.isGap(frame))
        return {};
    const double number = m_column[frame].number();
    return std::isfinite(number) ? Extent{number, number} : Extent{.hasNonFinite = true};
}

} // namespace camscope
