#pragma once

#include "camscope/math/vec3.h"
#include "core/math/ps1_word.h"

#include <array>
#include <bit>

/// The PlayStation's fixed-point geometry, rounded as its library and Rugrats: Search for Reptar round it.
namespace camscope::ps1 {

constexpr int fractionBits = 12;
constexpr std::int32_t one = 1 << fractionBits; ///< 1.0 in sines, unit vectors and matrices.
constexpr std::int32_t fullTurn = 4096;

using Vector = Vec3<Word>;

/// Any angle will do: it is taken modulo a turn.
Word sine(Word angle);
Word cosine(Word angle);

/// Rounded down, and wrapped to 16 bits: it is negative from 32768, and 0 if a component reaches 65536.
Word length(const Vector& v);

/// Entry i is 4096 / √((64 + i) / 64), rounded down.
inline constexpr auto reciprocalRoots = [] {
    constexpr int entries = 192;
    std::array<std::int16_t, entries> table{};
    std::int16_t root = one;
    for (int i = 0; i < entries; ++i) {
        while (root * root > (1 << 30) / (64 + i))
            --root;
        table[i] = root;
    }
    return table;
}();

/// The library's table-driven VectorNormal, whose result is up to 0.8% too long. It reads 16 bits of each
/// component, and gives zero where the console would trap. It is inlined because the room camera spends much
/// of its time here.
[[gnu::always_inline]] constexpr Vector unit(const Vector& v) {
    const auto lowHalf = [](Word word) { return static_cast<std::int16_t>(word.value()); };
    const Vec3<std::int64_t> low{lowHalf(v.x), lowHalf(v.y), lowHalf(v.z)};
    const std::int64_t squares = dot(low, low);
    if (squares == 0 || squares > INT32_MAX)
        return {};
    const int shift = (31 - std::countl_zero(static_cast<std::uint32_t>(squares))) / 2;
    const std::int64_t factor = reciprocalRoots[((64 * squares) >> (2 * shift)) - 64];
    return {Word::wrapped((low.x * factor) >> shift), Word::wrapped((low.y * factor) >> shift),
            Word::wrapped((low.z * factor) >> shift)};
}

constexpr Vector scaled(const Vector& v, Word numerator, Word denominator) {
    return {scaled(v.x, numerator, denominator), scaled(v.y, numerator, denominator),
            scaled(v.z, numerator, denominator)};
}

/// Each component is rounded toward zero.
constexpr Vector divided(const Vector& v, Word divisor) {
    return {v.x / divisor, v.y / divisor, v.z / divisor};
}

/// `v` at about the length `size`, and turned round if that is negative.
[[gnu::always_inline]] constexpr Vector stretch(const Vector& v, Word size) {
    return scaled(unit(v), size, one);
}

/// Without its vertical part.
constexpr Vector flat(const Vector& v) {
    return {v.x, 0, v.z};
}

/// The cross product of two vectors of about unit length, rounded down.
constexpr Vector fixedCross(const Vector& a, const Vector& b) {
    const Vector product = cross(a, b);
    return {product.x >> fractionBits, product.y >> fractionBits, product.z >> fractionBits};
}

/// A rotation, in 16-bit entries as the geometry coprocessor holds it.
struct Matrix {
    using Row = Vec3<std::int16_t>;

    std::array<Row, 3> rows{};

    static constexpr Matrix ofRows(const Vector& first, const Vector& second, const Vector& third) {
        const auto narrow = [](const Vector& v) {
            return Row{static_cast<std::int16_t>(v.x.value()), static_cast<std::int16_t>(v.y.value()),
                       static_cast<std::int16_t>(v.z.value())};
        };
        return {{narrow(first), narrow(second), narrow(third)}};
    }

    constexpr Vector row(std::size_t index) const { return {rows[index].x, rows[index].y, rows[index].z}; }

    constexpr Matrix transposed() const {
        const auto& [a, b, c] = rows;
        return {{Row{a.x, b.x, c.x}, Row{a.y, b.y, c.y}, Row{a.z, b.z, c.z}}};
    }

    friend constexpr bool operator==(const Matrix&, const Matrix&) = default;

    /// Each component is summed in 64 bits and rounded down.
    friend constexpr Vector operator*(const Matrix& m, const Vector& v) {
        const auto along = [&](const Row& r) {
            return Word::wrapped((r.x * v.x.wide() + r.y * v.y.wide() + r.z * v.z.wide()) >> fractionBits);
        };
        return {along(m.rows[0]), along(m.rows[1]), along(m.rows[2])};
    }

    friend constexpr Matrix operator*(const Matrix& a, const Matrix& b) {
        const Matrix columns = b.transposed();
        return ofRows(a * columns.row(0), a * columns.row(1), a * columns.row(2)).transposed();
    }
};

/// Takes a vector to the world from the frame of something that faces `heading`: 0 is +z and 1024 is +x.
Matrix headingMatrix(Word heading);

/// One frame of motion under `push`, at the game's best frame time of 10 ticks.
constexpr void advance(Word& position, Word& velocity, Word push) {
    position += (50 * push + 10 * velocity) >> 6;
    velocity += 10 * push;
}

constexpr void advance(Vector& position, Vector& velocity, const Vector& push) {
    advance(position.x, velocity.x, push.x);
    advance(position.y, velocity.y, push.y);
    advance(position.z, velocity.z, push.z);
}

} // namespace camscope::ps1
