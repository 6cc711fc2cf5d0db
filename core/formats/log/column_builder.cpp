#include "core/formats/log/column_builder.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace camscope {
namespace {

std::uint32_t lowBits(double whole) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(whole));
}

bool isInteger(std::uint32_t floatBits) {
    const auto real = std::bit_cast<float>(floatBits);
    return std::abs(real) < 0x1p31F && real == std::trunc(real) && floatBits != 0x8000'0000U;
}

/// Counts, addresses and small negative integers are tiny or NaN when they are taken for floats.
bool looksLikeFloat(std::uint32_t bits) {
    const float size = std::abs(std::bit_cast<float>(bits));
    return size > 1e-9F && size < 1e9F;
}

Value hexValue(const Field& field, const Cell& cell) {
    const std::uint32_t bits = lowBits(cell.number);
    if (field.type == ValueType::Float && bits != 0 &&
        cell.text.size() != std::string_view("0x3F800000").size())
        throw Error(fmt::format("{} is a float, so {} must have all 8 hex digits of its bits", field.name,
                                inQuotes(cell.text)));
    if (field.storage.width == Storage::Width::Signed16 && bits <= UINT16_MAX)
        return Value::ofInteger(static_cast<std::int16_t>(bits));
    return {field.type, bits};
}

Value valueOf(const Field& field, const Cell& cell) {
    if (field.type == ValueType::Flag && cell.number != 0 && cell.number != 1)
        return field.read(cell.text);
    if (cell.kind == Cell::Kind::Hex)
        return hexValue(field, cell);
    if (field.type == ValueType::Float && cell.isNumber())
        return Value::ofFloat(cell.real);
    // A word that was logged as unsigned has the same bits.
    if (cell.kind == Cell::Kind::Whole && cell.number >= INT32_MIN && cell.number <= UINT32_MAX)
        return {field.type, lowBits(cell.number)};
    return field.read(cell.text);
}

} // namespace

void ColumnBuilder::addGaps(std::size_t count) {
    m_gaps.resize(m_cells.size(), false);
    m_cells.resize(m_cells.size() + count);
    m_gaps.resize(m_cells.size(), true);
    m_gapCount += count;
}

void ColumnBuilder::addToField(const Cell& cell) {
    const auto isLabel = [&](const Choice& choice) { return equalIgnoringCase(choice.label, cell.text); };
    if (cell.kind == Cell::Kind::Gap && std::ranges::none_of(m_field->choices, isLabel)) {
        addGaps(1);
        return;
    }
    // Recorded state is whatever was logged, NaN included: finding that is what `check` is for.
    const Value value = valueOf(*m_field, cell);
    if (m_field->kind != FieldKind::State)
        m_field->require(value);
    m_cells.push_back(value.bits());
}

void ColumnBuilder::addUntyped(const Cell& cell, std::size_t line) {
    if (m_unreadable)
        return;
    if (cell.kind == Cell::Kind::Gap) {
        addGaps(1);
    } else if (cell.kind == Cell::Kind::Text) {
        *this = ColumnBuilder();
        m_unreadable = {std::string(cell.text), line};
    } else if (cell.kind == Cell::Kind::Hex) {
        m_isHex.resize(m_cells.size(), false);
        m_isHex.push_back(true);
        m_cells.push_back(lowBits(cell.number));
    } else if (cell.kind == Cell::Kind::Whole && takesInteger(cell.number)) {
        m_cells.push_back(lowBits(cell.number));
    } else {
        becomeFloat();
        m_isRounded |= cell.isRounded;
        m_cells.push_back(std::bit_cast<std::uint32_t>(cell.real));
    }
}

bool ColumnBuilder::takesInteger(double number) {
    if (number < (m_hasUnsigned ? 0 : INT32_MIN) || number > (m_hasNegative ? INT32_MAX : UINT32_MAX))
        return false;
    m_hasNegative |= number < 0;
    m_hasUnsigned |= number > INT32_MAX;
    return true;
}

double ColumnBuilder::integerIn(std::uint32_t bits) const {
    return m_hasUnsigned ? static_cast<double>(bits) : Value(ValueType::Integer, bits).number();
}

std::uint32_t ColumnBuilder::floatBitsOf(double number) {
    const auto real = static_cast<float>(number);
    m_isRounded |= std::isfinite(number) && real != number;
    return std::bit_cast<std::uint32_t>(real);
}

void ColumnBuilder::becomeFloat() {
    for (std::size_t row = 0; !m_isFloat && row < m_cells.size(); ++row) {
        if (!isHex(row))
            m_cells[row] = floatBitsOf(integerIn(m_cells[row]));
    }
    m_isFloat = true;
    m_hasUnsigned = false;
}

void ColumnBuilder::settleHex() {
    std::ptrdiff_t floatsAhead = 0;
    for (std::size_t row = 0; row < m_isHex.size(); ++row) {
        if (m_isHex[row] && m_cells[row] != 0)
            floatsAhead += looksLikeFloat(m_cells[row]) ? 1 : -1;
    }
    m_hasFloatBits = floatsAhead > 0;
    if (m_hasFloatBits)
        becomeFloat();
    for (std::size_t row = 0; m_isFloat && !m_hasFloatBits && row < m_isHex.size(); ++row) {
        if (m_isHex[row])
            m_cells[row] = floatBitsOf(integerIn(m_cells[row]));
    }
    m_isHex.clear();
}

ValueType ColumnBuilder::settleType(double scale) {
    if (scale != 1) {
        // Fixed point is signed, however it was printed.
        const ValueType logged = m_isFloat ? ValueType::Float : ValueType::Integer;
        for (std::uint32_t& bits : m_cells) {
            const double number = Value(logged, bits).number();
            m_isRounded |= !m_isFloat && static_cast<float>(number) != number;
            bits = std::bit_cast<std::uint32_t>(static_cast<float>(number / scale));
        }
        m_isFloat = true;
    }
    if (!m_isFloat)
        return ValueType::Integer;
    if (!std::ranges::all_of(m_cells, isInteger))
        return ValueType::Float;
    // The numbers alone decide the type, so that a log and its clean copy agree.
    for (std::uint32_t& bits : m_cells)
        bits = lowBits(std::bit_cast<float>(bits));
    return ValueType::Integer;
}

void ColumnBuilder::arrange(const FrameNumbers& frames) {
    const auto count = static_cast<std::size_t>(frames.frameCount());
    std::vector<std::uint32_t> cells(count);
    std::vector<bool> gaps(count, true);
    for (const FrameNumbers::Row& row : frames.kept()) {
        const auto frame = static_cast<std::size_t>(row.number - frames.first());
        cells[frame] = m_cells[row.index];
        gaps[frame] = row.index < m_gaps.size() && m_gaps[row.index];
    }
    m_cells = std::move(cells);
    m_gaps = std::move(gaps);
}

Column ColumnBuilder::finish(std::string name, const FrameNumbers& frames, double scale) {
    settleHex();
    if (!frames.isOneRowAFrame())
        arrange(frames);
    const ValueType type = m_field != nullptr ? m_field->type : settleType(scale);

    if (!m_gaps.empty())
        m_gaps.resize(m_cells.size(), false);
    const std::uint32_t atFirst = m_field != nullptr ? m_field->defaultValue.bits() : 0;
    for (std::size_t frame = 0; frame < m_gaps.size(); ++frame) {
        if (m_gaps[frame])
            m_cells[frame] = frame == 0 ? atFirst : m_cells[frame - 1];
    }
    return {std::move(name), type, std::move(m_cells), m_gaps};
}

ColumnBuilder::Caveat ColumnBuilder::caveat() const {
    if (m_hasFloatBits)
        return Caveat::FloatBits;
    if (m_hasUnsigned)
        return Caveat::Wrapped;
    return m_isRounded ? Caveat::Rounded : Caveat::None;
}

} // namespace camscope
