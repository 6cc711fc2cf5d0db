#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace camscope {

enum class ValueType : std::uint8_t { Float, Integer, Flag };

/// A 32-bit number that knows its type. Values are equal when their bits are, so -0 is not 0.
class Value {
public:
    constexpr Value() = default;
    constexpr Value(ValueType type, std::uint32_t bits) : m_bits(bits), m_type(type) {}

    static constexpr Value ofFloat(float v) { return {ValueType::Float, std::bit_cast<std::uint32_t>(v)}; }
    static constexpr Value ofInteger(std::int32_t v) {
        return {ValueType::Integer, std::bit_cast<std::uint32_t>(v)};
    }
    static constexpr Value ofFlag(bool v) { return {ValueType::Flag, v ? 1U : 0U}; }

    /// The value of `type` that is nearest to the finite `number`.
    static Value nearest(ValueType type, double number);

    constexpr ValueType type() const { return m_type; }
    constexpr std::uint32_t bits() const { return m_bits; }
    constexpr float asFloat() const { return std::bit_cast<float>(m_bits); }
    constexpr std::int32_t asInteger() const { return std::bit_cast<std::int32_t>(m_bits); }
    constexpr double number() const {
        return m_type == ValueType::Float ? static_cast<double>(asFloat()) : static_cast<double>(asInteger());
    }

    friend constexpr bool operator==(Value, Value) = default;

private:
    std::uint32_t m_bits = 0;
    ValueType m_type = ValueType::Integer;
};

/// The shortest text that reads back to the same bits, whatever the locale.
std::string toText(Value value);
void appendText(std::string& text, Value value);

/// Reads all of `text` as a number of `type`. "nan" and "inf" are floats, since a faulty port logs them.
std::optional<Value> parseValue(std::string_view text, ValueType type);

/// "float", "int" or "flag".
std::string_view nameOf(ValueType type);

} // namespace camscope
