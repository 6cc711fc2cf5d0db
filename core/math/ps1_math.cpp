#include "core/math/ps1_math.h"

#include <cmath>
#include <numbers>

namespace camscope::ps1 {
namespace {

constexpr std::int32_t quarterTurn = fullTurn / 4;

/// Taylor's series, because std::sin is not constexpr. It is good to 1e-15 up to a right angle.
constexpr double seriesSine(double radians) {
    double sum = 0;
    double term = radians;
    for (int power = 1; power < 24; power += 2) {
        sum += term;
        term *= -radians * radians / ((power + 1) * (power + 2));
    }
    return sum;
}

constexpr auto quarterWave = [] {
    std::array<std::int16_t, quarterTurn + 1> table{};
    for (int angle = 0; angle <= quarterTurn; ++angle) {
        const auto halves = static_cast<int>(2 * one * seriesSine(2 * std::numbers::pi * angle / fullTurn));
        table[angle] = static_cast<std::int16_t>((halves + 1) / 2);
    }
    return table;
}();

} // namespace

Word sine(Word angle) {
    const std::int32_t inHalf = angle.value() & (2 * quarterTurn - 1);
    const std::int32_t size = quarterWave[inHalf <= quarterTurn ? inHalf : 2 * quarterTurn - inHalf];
    return (angle.value() & (2 * quarterTurn)) == 0 ? size : -size;
}

Word cosine(Word angle) {
    return sine(angle + quarterTurn);
}

Word length(const Vector& v) {
    const auto fits = [](Word component) { return std::abs(component.wide()) < 65536; };
    if (!fits(v.x) || !fits(v.y) || !fits(v.z))
        return 0;
    // A double's root of a 32-bit number never rounds up to the next whole number.
    const auto squares = static_cast<std::uint32_t>(dot(v, v).value());
    return static_cast<std::int16_t>(static_cast<std::int32_t>(std::sqrt(static_cast<double>(squares))));
}

Matrix headingMatrix(Word heading) {
    const Word s = sine(heading);
    const Word c = cosine(heading);
    return Matrix::ofRows(unit({c, 0, s}), {0, one, 0}, unit({-s, 0, c}));
}

} // namespace camscope::ps1
