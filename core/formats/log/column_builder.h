#pragma once

#include "camscope/model/recording.h"
#include "core/formats/log/frame_numbers.h"

namespace camscope {

/// Collects one column's cells, a row at a time. With no field to give its type, all of its cells do.
class ColumnBuilder {
public:
    struct Unreadable {
        std::string text;
        std::size_t line = 0;
    };

    /// What the user should know about how a column with no field was read.
    enum class Caveat : std::uint8_t { None, Rounded, Wrapped, FloatBits };

    explicit ColumnBuilder(const Field* field = nullptr) : m_field(field) {}

    /// Throws an Error if the field does not take the cell.
    void add(const Cell& cell, std::size_t line) {
        if (m_isFloat && (cell.kind == Cell::Kind::Real || cell.kind == Cell::Kind::Whole)) {
            m_isRounded |= cell.isRounded;
            m_cells.push_back(std::bit_cast<std::uint32_t>(cell.real));
        } else if (m_field != nullptr) {
            addToField(cell);
        } else {
            addUntyped(cell, line);
        }
    }

    void addGaps(std::size_t count);
    void reserve(std::size_t rows) { m_cells.reserve(m_cells.empty() ? 0 : rows); }

    const Field* field() const { return m_field; }
    bool isEmpty() const { return m_gapCount == m_cells.size() && !m_unreadable; }

    /// The first cell that is not a number. A column that has one cannot be finished.
    const std::optional<Unreadable>& unreadable() const { return m_unreadable; }

    /// The column, with a cell for each frame, and each number divided by `scale`. Call it once.
    Column finish(std::string name, const FrameNumbers& frames, double scale = 1);

    /// Known after finish().
    Caveat caveat() const;

private:
    void addToField(const Cell& cell);
    void addUntyped(const Cell& cell, std::size_t line);
    bool takesInteger(double number);
    bool isHex(std::size_t row) const { return row < m_isHex.size() && m_isHex[row]; }
    double integerIn(std::uint32_t bits) const;
    std::uint32_t floatBitsOf(double number);
    void becomeFloat();
    void settleHex();
    ValueType settleType(double scale);
    void arrange(const FrameNumbers& frames);

    const Field* m_field;
    std::vector<std::uint32_t> m_cells;
    bool m_isFloat = false; ///< Only ever set with no field.
    bool m_isRounded = false;
    bool m_hasNegative = false;
    bool m_hasUnsigned = false; ///< A number from 2^31 up, which is kept by its bits.
    bool m_hasFloatBits = false;
    std::vector<bool> m_gaps;  ///< Reaches only as far as the last gap,
    std::vector<bool> m_isHex; ///< and the last hex cell.
    std::size_t m_gapCount = 0;
    std::optional<Unreadable> m_unreadable;
};

} // namespace camscope
