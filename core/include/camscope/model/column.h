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
    /// In a list of rows, it asks for a gap.
    static constexpr FrameIndex noRow = -1;

    /// `gaps` is empty, or says for each cell that the source had no value there. Such a cell should repeat
    /// the one before it, since that is what a rig is fed and a view is shown.
    Column(std::string name, ValueType type, std::vector<std::uint32_t> cells,
           const std::vector<bool>& gaps = {});

    const std::string& name() const { return m_name; }
    ValueType type() const { return m_type; }
    FrameIndex size() const { return m_size; }

    /// Each is empty unless the type has that width.
    std::span<const std::uint32_t> cells() const { return {m_cells.get(), m_cells ? count() : 0}; }
    std::span<const std::uint64_t> wideCells() const {
        return {m_wideCells.get(), m_wideCells ? count() : 0};
    }

    Value operator[](FrameIndex row) const {
        return {m_type, m_wideCells ? m_wideCells.get()[row] : m_cells.get()[row]};
    }

    /// For a column of type Text. The view lasts as long as the column or a copy of it.
    std::string_view textAt(FrameIndex row) const;

    /// Empty unless the numbers were read from text.
    std::span<const Notation> notations() const { return {m_notations.get(), m_notations ? count() : 0}; }
    Notation notationAt(FrameIndex row) const {
        return m_notations ? m_notations.get()[row] : Notation::None;
    }

    bool hasGaps() const { return m_gaps != nullptr; }
    bool isGap(FrameIndex row) const { return m_gaps && m_gaps.get()[row] != 0; }

    bool isInput() const { return m_name.starts_with("in."); }

    /// These share the cells.
    Column first(FrameIndex count) const { return slice(0, count); }
    Column slice(FrameIndex start, FrameIndex count) const;
    Column renamed(std::string name) const;
    Column withGaps(const std::vector<bool>& gaps) const;
    Column withoutNotations() const;

    /// The cells of `rows`, in that order. A gap repeats the cell before it, or at the start holds `atFirst`.
    Column gathered(std::span<const FrameIndex> rows, Value atFirst = {}) const;

    /// As Value::narrowedTo(), for every cell.
    Column narrowedTo(ValueType type) const;

    /// Each number as the nearest of `type`, which is Double or one of a rig's. Not for text.
    Column convertedTo(ValueType type) const;

private:
    friend class GrowingColumn;

    std::size_t count() const { return static_cast<std::size_t>(m_size); }

    std::string m_name;
    ValueType m_type;
    FrameIndex m_size;
    std::shared_ptr<const std::uint32_t> m_cells;
    std::shared_ptr<const std::uint64_t> m_wideCells;
    std::shared_ptr<const std::uint8_t> m_gaps;
    std::shared_ptr<const Notation> m_notations;
    std::shared_ptr<const char> m_characters;          ///< Of all texts, end to end.
    std::shared_ptr<const std::uint64_t> m_textStarts; ///< With one more for the end of the last.
};

/// Null if none has that name.
const Column* findColumn(std::span<const Column> columns, std::string_view name);

} // namespace camscope
