#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace camscope {

/// A rig's fields have the first three. The others are for what a file holds beyond 32 bits.
enum class ValueType : std::uint8_t { Float, Integer, Flag, Double, Int64, UInt64, Text };

constexpr bool isWide(ValueType type) {
    return type == ValueType::Double || type == ValueType::Int64 || type == ValueType::UInt64;
}

constexpr bool isReal(ValueType type) {
    return type == ValueType::Float || type == ValueType::Double;
}

/// A number that knows its type. Values are equal when their bits are, so -0 is not 0.
/// One of type Text is the text's place among those of its column.
class Value {
public:
    constexpr Value() = default;
    constexpr Value(ValueType type, std::uint64_t bits) : m_bits(bits), m_type(type) {}

    static constexpr Value ofFloat(float v) { return {ValueType::Float, std::bit_cast<std::uint32_t>(v)}; }
    static constexpr Value ofInteger(std::int32_t v) {
        return {ValueType::Integer, std::bit_cast<std::uint32_t>(v)};
    }
    static constexpr Value ofFlag(bool v) { return {ValueType::Flag, v ? 1U : 0U}; }
    static constexpr Value ofDouble(double v) { return {ValueType::Double, std::bit_cast<std::uint64_t>(v)}; }
    static constexpr Value ofInt64(std::int64_t v) {
        return {ValueType::Int64, std::bit_cast<std::uint64_t>(v)};
    }
    static constexpr Value ofUInt64(std::uint64_t v) { return {ValueType::UInt64, v}; }

    /// The value of a rig's `type` that is nearest to the finite `number`.
    static Value nearest(ValueType type, double number);

    constexpr ValueType type() const { return m_type; }

    /// The low 32 bits, which are all of them unless the type is wide.
    constexpr std::uint32_t bits() const { return static_cast<std::uint32_t>(m_bits); }
    constexpr std::uint64_t wideBits() const { return m_bits; }
    constexpr float asFloat() const { return std::bit_cast<float>(bits()); }
    constexpr std::int32_t asInteger() const { return std::bit_cast<std::int32_t>(bits()); }

    /// An integer of any type in 64 bits of two's complement.
    constexpr std::uint64_t integerBits() const {
        return isWide(m_type) ? m_bits : static_cast<std::uint64_t>(std::int64_t{asInteger()});
    }

    /// Exact, but for an integer beyond 2^53.
    constexpr double number() const {
        if (m_type == ValueType::Float)
            return asFloat();
        if (m_type == ValueType::Double)
            return std::bit_cast<double>(m_bits);
        return m_type == ValueType::UInt64 ? static_cast<double>(m_bits)
                                           : static_cast<double>(static_cast<std::int64_t>(integerBits()));
    }

    /// What a field of `type` is given for this value: a double is rounded for a float field.
    constexpr Value narrowedTo(ValueType type) const {
        return m_type == ValueType::Double && type == ValueType::Float ? ofFloat(static_cast<float>(number()))
                                                                       : *this;
    }

    friend constexpr bool operator==(Value, Value) = default;

private:
    std::uint64_t m_bits = 0;
    ValueType m_type = ValueType::Integer;
};

/// How a file wrote a number. It tells 0.1, which may be a print of a 32-bit float, from 0.100000000000,
/// which is not. The values between the named ones each stand for a count of decimals.
enum class Notation : std::uint8_t {
    None = 0, ///< It was never text.
    Integer = 1,
    HexInteger = 2,
    HexFloat = 3,  ///< Hex that is taken for the bits of a float,
    HexDouble = 4, ///< or of a double.
    NoDecimals = 128,
};

/// The shortest text that reads back to the same bits, whatever the locale.
std::string toText(Value value);
void appendText(std::string& text, Value value);

/// Reads all of `text` as a number of a rig's `type`. "nan" and "inf" are floats, since a faulty port logs
/// them.
std::optional<Value> parseValue(std::string_view text, ValueType type);

/// "float", "int", "flag", "double", "int64", "uint64" or "text".
std::string_view nameOf(ValueType type);

} // namespace camscope
