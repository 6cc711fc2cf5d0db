#pragma once

#include "camscope/model/field.h"
#include "core/formats/log/cells/short_decimal.h"
#include "core/model/data/growing_column.h"

#include <utility>

namespace camscope {

/// Collects one column's cells, a line at a time. With no field to give its type, it has the narrowest that
/// holds every cell as it was written, and widens when one comes that does not fit.
class ColumnBuilder {
public:
    /// What is known of a column beyond its cells.
    enum class Content : std::uint8_t {
        Unknown,
        BitPattern,  ///< Its hex is never a float's.
        Coordinates, ///< Signed numbers.
        Reals,
        Integers,
    };

    /// A cell that the column may not hold, and where it was.
    struct Misfit {
        std::string text;
        std::size_t line = 0;
    };

    /// With `integersAreBits`, a float field takes an integer for its bits.
    explicit ColumnBuilder(const Field* field = nullptr, bool integersAreBits = false);

    /// Throws an Error if the field does not take the cell.
    [[gnu::always_inline]] void add(const Cell& cell, std::size_t line) {
        const auto decimals =
            static_cast<std::size_t>(cell.notation) - static_cast<std::size_t>(Notation::NoDecimals);
        if (m_quickType == ValueType::Float && decimals < powersOfTen.size()) {
            const auto real = static_cast<float>(cell.number);
            if (std::abs(real - cell.number) * powersOfTen[decimals] < 0.49 &&
                !isBetweenFloats(cell.number)) {
                m_cells.append(std::bit_cast<std::uint32_t>(real), cell.notation);
                return;
            }
        } else if (m_quickType == ValueType::Double && cell.kind == Cell::Kind::Real) {
            m_cells.append(std::bit_cast<std::uint64_t>(cell.number), cell.notation);
            return;
        } else if (m_quickType == ValueType::Integer && cell.kind == Cell::Kind::Integer &&
                   std::abs(cell.number) <= INT32_MAX) {
            m_cells.append(cell.bits, cell.notation);
            return;
        }
        addAny(cell, line);
    }

    void addGaps(std::size_t count);
    void reserve(std::size_t rows) { m_cells.reserve(m_capacity = rows); }

    const Field* field() const { return m_field; }
    bool isEmpty() const { return std::cmp_equal(m_gapCount, m_cells.size()); }

    /// The first cell that is not a number.
    const std::optional<Misfit>& firstText() const { return m_firstText; }

    /// The first that keeps the column from holding `content`.
    std::optional<Misfit> misfitFor(Content content) const;

    /// The cells so far, which it shares. There must be no misfit.
    Column column(std::string name, Content content = Content::Unknown);

    /// Whether column() took hex for the bits of floats.
    bool hasFloatBits() const { return m_hasHex && m_reading.hexIsFloat; }

private:
    /// How cells that could be read in two ways are.
    struct Reading {
        bool hexIsFloat = false;
        bool hexIsSigned = false;
        Content content = Content::Unknown;

        friend bool operator==(Reading, Reading) = default;
    };

    void addAny(const Cell& cell, std::size_t line);
    void addToField(const Cell& cell);
    void addUntyped(const Cell& cell, std::size_t line);
    void note(const Cell& cell, std::size_t line);
    bool tryAppend(GrowingColumn& cells, const Cell& cell) const;

    /// Reads the cells so far again, into the first type from `narrowest` on that holds them and `next`.
    void rebuild(ValueType narrowest, const Cell* next = nullptr);

    GrowingColumn m_cells;
    ValueType m_quickType = ValueType::Text; ///< The type of which add() takes plain decimals by itself.
    const Field* m_field;
    bool m_integersAreBits;
    Reading m_reading;
    std::size_t m_capacity = 0;
    std::size_t m_gapCount = 0;
    std::int64_t m_floatLikeness = 0; ///< Summed over the hex cells.
    bool m_hasHex = false;
    bool m_hasNumber = false;
    std::vector<std::string>
        m_firstSpellings; ///< So that "007" stays that if the column turns out to be text.
    std::optional<Misfit> m_firstText;
    std::optional<Misfit> m_firstFraction;
};

} // namespace camscope
