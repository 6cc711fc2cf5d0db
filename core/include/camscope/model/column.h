#pragma once

#include "camscope/model/frames.h"
#include "camscope/model/value.h"

#include <memory>
#include <span>
#include <vector>

namespace camscope {

/// One value for each frame. Copies share their cells.
class Column {
public:
    /// `gaps` is empty, or says for each cell that the source had no value there. Such a cell should repeat
    /// the one before it, since that is what a rig is fed and a view is shown.
    Column(std::string name, ValueType type, std::vector<std::uint32_t> cells,
           const std::vector<bool>& gaps = {});

    const std::string& name() const { return m_name; }
    ValueType type() const { return m_type; }
    std::span<const std::uint32_t> cells() const { return {m_cells.get(), m_count}; }
    Value operator[](FrameIndex frame) const { return {m_type, cells()[static_cast<std::size_t>(frame)]}; }

    /// The first `count` frames, which share the cells.
    Column first(FrameIndex count) const;

    bool hasGaps() const { return m_gaps != nullptr; }
    bool isGap(FrameIndex frame) const { return m_gaps && m_gaps.get()[frame] != 0; }

    bool isInput() const { return m_name.starts_with("in."); }

private:
    friend class GrowingColumn;

    std::string m_name;
    ValueType m_type;
    std::size_t m_count;
    std::shared_ptr<const std::uint32_t> m_cells;
    std::shared_ptr<const std::uint8_t> m_gaps;
};

/// A column that is still being recorded. A snapshot copies no cells, and other threads may read it while
/// this one goes on.
class GrowingColumn {
public:
    GrowingColumn(std::string name, ValueType type) : m_name(std::move(name)), m_type(type) {}
    GrowingColumn(GrowingColumn&&) = default;
    GrowingColumn& operator=(GrowingColumn&&) = default;

    FrameIndex size() const { return static_cast<FrameIndex>(m_cells->size()); }

    void append(std::uint32_t bits);

    /// The cell repeats the last one, or holds `atFirst` if there is none.
    void appendGap(std::uint32_t atFirst = 0);

    /// Forgets all but the first `count` frames. Snapshots keep theirs.
    void truncate(FrameIndex count);

    Column snapshot() const;

private:
    std::string m_name;
    ValueType m_type;
    std::shared_ptr<std::vector<std::uint32_t>> m_cells = std::make_shared<std::vector<std::uint32_t>>();
    std::shared_ptr<std::vector<std::uint8_t>> m_gaps; ///< Null until the first.
};

} // namespace camscope
