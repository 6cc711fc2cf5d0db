#pragma once

#include "camscope/model/column.h"
#include "core/model/data/append_buffer.h"

namespace camscope {

/// A column that is still being recorded or read. A snapshot copies no cells, and other threads may read it
/// while this one goes on.
class GrowingColumn {
public:
    GrowingColumn(std::string name, ValueType type);

    ValueType type() const { return m_type; }
    FrameIndex size() const { return static_cast<FrameIndex>(m_cells.size() + m_wideCells.size()); }

    /// Each takes the bits of a value of the column's type. Either all cells have a notation or none has.
    void append(std::uint64_t bits) {
        if (isWide(m_type))
            m_wideCells.push(bits);
        else
            m_cells.push(static_cast<std::uint32_t>(bits));
    }

    void append(std::uint64_t bits, Notation notation) {
        append(bits);
        m_notations.push(notation);
    }

    /// A text that repeats the one before it takes no more room.
    void appendText(std::string_view text);
    void repeatText() { append(m_textStarts.size() - 2); }

    /// Says that the source had no value for the cell that was appended last.
    void markGap();

    /// The cell repeats the last one, or holds `atFirst` if there is none.
    void appendGap(std::uint64_t atFirst = 0);

    /// As appendGap(), in a column whose cells have notations.
    void appendNotatedGap(std::uint64_t atFirst = 0);

    void reserve(std::size_t rows);

    /// Forgets all but the first `count` frames. Snapshots keep theirs.
    void truncate(FrameIndex count);

    Column snapshot() const;

private:
    std::string m_name;
    ValueType m_type;
    AppendBuffer<std::uint32_t> m_cells;
    AppendBuffer<std::uint64_t> m_wideCells;
    AppendBuffer<Notation> m_notations;
    mutable AppendBuffer<std::uint8_t> m_gaps; ///< Between snapshots, it reaches only as far as the last gap.
    AppendBuffer<char> m_characters;
    AppendBuffer<std::uint64_t> m_textStarts;
};

/// A Text column in which equal texts have equal values, numbered from 1 as they first appear.
Column withDistinctTexts(const Column& column);

} // namespace camscope
