#include "core/math/melee_math.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace camscope::melee {
namespace {

constexpr double pi = std::numbers::pi;

/// One stretch of the arctangent's range. Each constant is split into a coarse and a fine part.
struct ArctangentSegment {
    float from;
    float pCoarse, pFine;
    float qCoarse, qFine;
    float angleCoarse, angleFine;
};

constexpr std::array<ArctangentSegment, 5> arctangentSegments{{
    {0.0F, 2.41421294F, 5.62e-7F, 6.82842016F, 7.135e-6F, 0.39269F, 9.08169841e-6F},
    {0.534511149F, 1.49660575F, 0.0F, 3.23982811F, 8.2e-7F, 0.589048624F, 2.3e-8F},
    {0.820678771F, 1.0F, 0.0F, 2.0F, 0.0F, 0.785398126F, 6.3e-8F},
    {1.21850348F, 0.668178618F, 0.0F, 1.44646204F, 6.3e-7F, 0.981746972F, 7.04e-7F},
    {1.87086844F, 0.414213568F, 0.0F, 1.17157292F, 0.0F, 1.17809701F, 2.5e-7F},
}};

float arctangentSeries(float r) {
    const float w = r * r;
    const float k =
        ((((0.0471424349F * w - 0.0845975578F) * w + 0.1104118F) * w - 0.142816499F) * w + 0.19999887F) * w -
        0.333333313F;
    return r * w * k + r;
}

float arctangentOfMagnitude(float a) {
    if (a >= 2.41421366F)
        return 1.57079637F - arctangentSeries(1.0F / a);
    if (a <= 0.41421357F || std::isnan(a))
        return arctangentSeries(a);

    const ArctangentSegment& s =
        *std::prev(std::ranges::upper_bound(arctangentSegments, a, {}, &ArctangentSegment::from));
    const float t = 1.0F / (s.pCoarse + (a + s.pFine));
    // The game's source calls for these two fused operations explicitly, so they are fused here too.
    const float r = std::fma(-t, s.qCoarse, s.pCoarse) + std::fma(-t, s.qFine, s.pFine);
    return arctangentSeries(r) + s.angleFine + s.angleCoarse;
}

} // namespace

std::int32_t toInteger(float value) {
    constexpr float twoToThe31 = 2147483648.0F;
    if (value >= twoToThe31)
        return std::numeric_limits<std::int32_t>::max();
    if (value >= -twoToThe31)
        return static_cast<std::int32_t>(value);
    return std::numeric_limits<std::int32_t>::min();
}

float length(Vec3f v) {
    return std::sqrt(dot(v, v));
}

Vec3f unit(Vec3f v) {
    const float size = length(v);
    return size == 0.0F ? v : v * (1.0F / size);
}

float roughSine(float x) {
    if (x > pi)
        x = static_cast<float>(x - 2 * pi);
    else if (x < -pi)
        x = static_cast<float>(x + 2 * pi);
    return 0.98786199F * x - 0.15527099F * x * x * x + 0.0056429999F * x * x * x * x * x;
}

float roughCosine(float x) {
    return roughSine(static_cast<float>(x + pi / 2));
}

float tangent(float x) {
    const std::int32_t quarterTurns = toInteger(0.63661975F * x + (x < 0.0F ? -0.5F : 0.5F));
    // What is left, in eighths of a turn. The four factors add up to 4/pi - 1.
    const float y = (x - 2.0F * static_cast<float>(quarterTurns)) + 0.25F * x + 0.0232393741608F * x +
                    1.70555722434e-7F * x + 1.86736494323e-11F * x;
    const bool odd = (quarterTurns & 1) != 0;

    // Half a turn negates the sine and the cosine alike, so only odd and even quarters differ.
    if (std::abs(y) < 3.45266983e-4F)
        return odd ? 1.0F / -y : y * 0.7853982F;

    const float w = y * y;
    const float c = (((3.5287617e-6F * w - 3.259365e-4F) * w + 0.015854323F) * w - 0.30842513F) * w + 1.0F;
    const float s =
        ((((3.089747e-7F * w - 3.657235e-5F) * w + 0.0024903931F) * w - 0.08074551F) * w + 0.7853982F) * y;
    return odd ? c / -s : s / c;
}

float arctangent(float x) {
    return std::copysign(arctangentOfMagnitude(std::abs(x)), x);
}

} // namespace camscope::melee
