#include "core/formats/log/cells/column_builder.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/log/cells/hex_reading.h"

#include <fmt/format.h>

#include <utility>

namespace camscope {
namespace {

using Kind = Cell::Kind;

constexpr std::size_t spellingsKept = 64;

/// From the narrowest.
constexpr std::array columnTypes{ValueType::Integer, ValueType::Int64,  ValueType::UInt64,
                                 ValueType::Float,   ValueType::Double, ValueType::Text};

/// A number as a column holds it.
struct Stored {
    Value value;
    Notation notation = Notation::None;
};

std::optional<Stored> storedInteger(std::uint64_t bits, bool isNegative, Notation notation, ValueType type) {
    const auto asSigned = static_cast<std::int64_t>(bits);
    const bool fitsSigned = isNegative || asSigned >= 0;
    if (type == ValueType::Integer && fitsSigned && std::in_range<std::int32_t>(asSigned))
        return Stored{Value::ofInteger(static_cast<std::int32_t>(asSigned)), notation};
    if ((type == ValueType::Int64 && fitsSigned) || (type == ValueType::UInt64 && !isNegative))
        return Stored{{type, bits}, notation};

    const std::uint64_t size = isNegative ? 0 - bits : bits;
    const int significantBits = 64 - std::countl_zero(size) - std::countr_zero(size);
    const double number = isNegative ? -static_cast<double>(size) : static_cast<double>(size);
    if (type == ValueType::Float && significantBits <= std::numeric_limits<float>::digits)
        return Stored{Value::ofFloat(static_cast<float>(number)), notation};
    if (type == ValueType::Double && significantBits <= std::numeric_limits<double>::digits)
        return Stored{Value::ofDouble(number), notation};
    return std::nullopt;
}

std::optional<Stored> storedReal(const Cell& cell, ValueType type) {
    if (type == ValueType::Double)
        return Stored{Value::ofDouble(cell.number), cell.notation};
    const Value real = Value::ofFloat(cell.nearestFloat());
    if (type == ValueType::Float &&
        (std::isnan(cell.number) || writtenNumber(real, cell.notation) == cell.number))
        return Stored{real, cell.notation};
    return std::nullopt;
}

std::optional<Stored> storedFloatBits(std::uint64_t bits, ValueType type) {
    const Value real = realWithBits(bits);
    const Notation notation = real.type() == ValueType::Float ? Notation::HexFloat : Notation::HexDouble;
    if (type == real.type())
        return Stored{real, notation};
    return type == ValueType::Double ? std::optional(Stored{Value::ofDouble(real.number()), notation})
                                     : std::nullopt;
}

void appendAsText(GrowingColumn& cells, const Cell& cell) {
    if (cell.text.empty() || cell.text == "null")
        cells.appendGap();
    else
        cells.appendText(cell.unescaped());
}

/// In a column of text, these words are values like any other.
bool isStateName(const Cell& cell) {
    return equalIgnoringCase(cell.text, "none") || equalIgnoringCase(cell.text, "nil");
}

Value integerFor(const Field& field, const Cell& cell) {
    if (field.type == ValueType::Flag && cell.number != 0 && cell.number != 1)
        return field.read(cell.text);
    if (cell.kind == Kind::Hex && field.storage.width == Storage::Width::Signed16 && cell.bits <= UINT16_MAX)
        return Value::ofInteger(static_cast<std::int16_t>(cell.bits));
    // A word that was logged as unsigned has the same bits.
    if (cell.isWhole() && cell.number >= INT32_MIN && cell.number <= UINT32_MAX)
        return {field.type, static_cast<std::uint32_t>(static_cast<std::int64_t>(cell.number))};
    return field.read(cell.text);
}

/// What the rig is given for a cell of a float field.
Value floatFor(const Field& field, const Cell& cell) {
    if (cell.kind != Kind::Hex)
        return cell.isNumber() ? Value::ofFloat(cell.nearestFloat()) : field.read(cell.text);
    if (cell.bits != 0 && cell.text.size() != std::string_view("0x3F800000").size())
        throw Error(fmt::format("{} is a float, so {} must have all 8 hex digits of its bits", field.name,
                                inQuotes(cell.text)));
    return {ValueType::Float, cell.bits};
}

} // namespace

ColumnBuilder::ColumnBuilder(const Field* field, bool integersAreBits)
    : m_cells({}, field != nullptr ? field->type : ValueType::Integer), m_field(field),
      m_integersAreBits(integersAreBits) {
    if (field != nullptr)
        m_reading = {.hexIsFloat = true, .content = Content::Reals};
}

void ColumnBuilder::addGaps(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
        addAny({}, 0);
}

void ColumnBuilder::addAny(const Cell& cell, std::size_t line) {
    if (m_field != nullptr)
        addToField(cell);
    else
        addUntyped(cell, line);
}

void ColumnBuilder::addToField(const Cell& cell) {
    const auto isLabel = [&](const Choice& choice) { return equalIgnoringCase(choice.label, cell.text); };
    if (cell.kind == Kind::Gap && std::ranges::none_of(m_field->choices, isLabel)) {
        ++m_gapCount;
        tryAppend(m_cells, cell);
        return;
    }
    const bool isFloat = m_field->type == ValueType::Float;
    const bool isBits =
        isFloat && m_integersAreBits && cell.kind == Kind::Integer && m_cells.type() == ValueType::Float;
    const Value value = isFloat && !isBits ? floatFor(*m_field, cell) : integerFor(*m_field, cell);
    // Recorded state is whatever was logged, NaN included: finding that is what `check` is for.
    if (m_field->kind != FieldKind::State)
        m_field->require(value);
    if (!isFloat || isBits)
        m_cells.append(value.bits(), isBits ? Notation::HexFloat : Notation::None);
    else if (!tryAppend(m_cells, cell))
        rebuild(ValueType::Double, &cell);
    if (isFloat && m_field->kind == FieldKind::State)
        m_quickType = m_cells.type();
}

void ColumnBuilder::addUntyped(const Cell& cell, std::size_t line) {
    const bool isFirstNumber = cell.isNumber() && !m_hasNumber;
    const bool isFirstHex = cell.kind == Kind::Hex && m_floatLikeness == 0 && !m_hasHex;
    note(cell, line);
    if (isFirstHex && m_reading.content == Content::Unknown)
        m_reading.hexIsFloat = m_floatLikeness > 0;

    // "None" is a state among other text, but a gap among numbers.
    if (!m_hasNumber && isStateName(cell) && m_cells.type() != ValueType::Text)
        rebuild(ValueType::Text, &cell);
    else if (isFirstNumber && !m_firstText && m_cells.type() == ValueType::Text)
        rebuild(ValueType::Integer, &cell);
    else if (!tryAppend(m_cells, cell))
        rebuild(m_cells.type(), &cell);

    if (m_firstSpellings.size() < spellingsKept)
        m_firstSpellings.push_back(cell.unescaped());
    // A column of reals must still notice its first fraction.
    const bool isQuick = m_firstSpellings.size() == spellingsKept && m_hasNumber &&
                         (m_firstFraction || m_cells.type() == ValueType::Integer);
    m_quickType = isQuick ? m_cells.type() : ValueType::Text;
}

void ColumnBuilder::note(const Cell& cell, std::size_t line) {
    m_gapCount += cell.kind == Kind::Gap ? 1 : 0;
    m_hasNumber = m_hasNumber || cell.isNumber();
    if (cell.kind == Kind::Hex) {
        m_hasHex = m_hasHex || cell.bits != 0;
        m_floatLikeness += floatLikeness(cell.bits);
    } else if (cell.kind == Kind::Text && !m_firstText) {
        m_firstText = {std::string(cell.text), line};
    } else if (cell.kind == Kind::Real && !m_firstFraction && !cell.isWhole()) {
        m_firstFraction = {std::string(cell.text), line};
    }
}

bool ColumnBuilder::tryAppend(GrowingColumn& cells, const Cell& cell) const {
    const ValueType type = cells.type();
    if (type == ValueType::Text) {
        appendAsText(cells, cell);
        return true;
    }
    if (cell.kind == Kind::Gap) {
        const Value atFirst = m_field != nullptr ? m_field->defaultValue : Value();
        cells.appendNotatedGap(
            (type == ValueType::Double ? Value::ofDouble(atFirst.number()) : atFirst).wideBits());
        return true;
    }

    std::optional<Stored> stored;
    if (cell.kind == Kind::Hex && m_reading.hexIsFloat) {
        stored = storedFloatBits(cell.bits, type);
    } else if (cell.kind == Kind::Hex) {
        const std::int64_t extended = cell.bits > UINT32_MAX ? static_cast<std::int64_t>(cell.bits)
                                                             : static_cast<std::int32_t>(cell.bits);
        const bool isNegative = m_reading.hexIsSigned && extended < 0;
        stored = storedInteger(isNegative ? extended : cell.bits, isNegative, cell.notation, type);
    } else if (cell.kind == Kind::Integer) {
        stored = storedInteger(cell.bits, cell.number < 0, cell.notation, type);
    } else if (cell.kind == Kind::Real && m_reading.content == Content::Integers && cell.isWhole()) {
        stored =
            storedInteger(static_cast<std::int64_t>(cell.number), cell.number < 0, Notation::Integer, type);
    } else if (cell.kind == Kind::Real) {
        stored = storedReal(cell, type);
    }
    // What must be a number is rounded at the last, rather than turned into text.
    const bool mustBeNumber =
        m_reading.content == Content::Coordinates || m_reading.content == Content::Reals;
    if (!stored && mustBeNumber && type == ValueType::Double && cell.isNumber())
        stored = {Value::ofDouble(cell.number), cell.notation};
    if (stored)
        cells.append(stored->value.wideBits(), stored->notation);
    return stored.has_value();
}

void ColumnBuilder::rebuild(ValueType narrowest, const Cell* next) {
    const Column old = m_cells.snapshot();
    const auto spellingAt = [&](FrameIndex row) {
        if (row < std::ssize(m_firstSpellings))
            return m_firstSpellings[row];
        if (old.isGap(row))
            return std::string();
        return old.type() == ValueType::Text ? std::string(old.textAt(row))
                                             : spelled(old[row], old.notationAt(row));
    };
    for (const ValueType type : std::span(std::ranges::find(columnTypes, narrowest), columnTypes.end())) {
        if (GrowingColumn trial({}, type); next != nullptr && !tryAppend(trial, *next))
            continue;
        GrowingColumn cells({}, type);
        FrameIndex row = 0;
        while (row < old.size() && tryAppend(cells, parseCell(spellingAt(row))))
            ++row;
        if (row == old.size() && (next == nullptr || tryAppend(cells, *next))) {
            m_cells = std::move(cells);
            m_cells.reserve(m_capacity);
            m_quickType = ValueType::Text;
            return;
        }
    }
}

std::optional<ColumnBuilder::Misfit> ColumnBuilder::misfitFor(Content content) const {
    if (content == Content::Unknown || content == Content::BitPattern)
        return std::nullopt;
    return m_firstText || content != Content::Integers ? m_firstText : m_firstFraction;
}

Column ColumnBuilder::column(std::string name, Content content) {
    if (m_field == nullptr) {
        const bool isVoted = content == Content::Unknown || content == Content::Coordinates;
        const Reading wanted{.hexIsFloat = content == Content::Reals || (isVoted && m_floatLikeness > 0),
                             .hexIsSigned = content == Content::Coordinates,
                             .content = content};
        const Reading old = std::exchange(m_reading, wanted);
        const ValueType type = m_cells.type();
        const bool hasOtherType = content == Content::Reals ? !isReal(type)
                                  : content == Content::Integers
                                      ? isReal(type)
                                      : content == Content::Coordinates && type == ValueType::Text;
        if (hasOtherType ||
            (m_hasHex && (wanted.hexIsFloat != old.hexIsFloat || wanted.hexIsSigned != old.hexIsSigned)))
            rebuild(content == Content::Reals ? ValueType::Float
                    : m_firstText             ? ValueType::Text
                                              : ValueType::Integer);
    }
    const Column column = m_cells.snapshot().renamed(std::move(name));
    // A notation says nothing more of a decimal integer. Nor may a comparison doubt the type that a map gave.
    const bool needsNotations =
        isReal(column.type()) ? content != Content::Reals || column.type() == ValueType::Double : m_hasHex;
    return needsNotations ? column : column.withoutNotations();
}

} // namespace camscope
