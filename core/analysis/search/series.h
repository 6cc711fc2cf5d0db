#pragma once

#include "camscope/model/recording.h"

#include <algorithm>

namespace camscope {

/// The least and the greatest of some frames' finite values.
struct Extent {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    bool hasNonFinite = false; ///< Some frame holds NaN or an infinity.

    bool isEmpty() const { return low > high; }

    void add(const Extent& other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
        hasNonFinite = hasNonFinite || other.hasNonFinite;
    }
};

/// A column under a pyramid of extents, which gives the extent of any range in logarithmic time.
class Series {
public:
    /// With a period it is an angle, which then winds on past its seam. Its text stays as it was written.
    explicit Series(Column column, std::optional<double> period = {});

    /// Nothing for a gap, or for a frame outside the column.
    std::optional<Value> at(FrameIndex frame) const;
    std::optional<std::string> textAt(FrameIndex frame) const;

    /// Each distinct text is then plotted at a height of its own.
    bool isText() const { return m_column.type() == ValueType::Text; }

    /// `frames` may reach outside the column.
    Extent extentOf(FrameRange frames) const;

private:
    /// Level 0 is the column itself.
    Extent entry(std::size_t level, std::size_t index) const;

    Column m_written;
    Column m_column;
    std::vector<std::vector<Extent>> m_levels; ///< From level 1 up.
};

} // namespace camscope
