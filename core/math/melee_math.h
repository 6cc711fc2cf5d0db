#pragma once

#include "camscope/math/vec3.h"

#include <algorithm>
#include <cstdint>

/// Super Smash Bros. Melee's maths library, in 32-bit floats. The order of every operation is the game's.
namespace camscope::melee {

constexpr float radians(float degrees) {
    return degrees * 0.017453292F;
}

/// Unlike std::clamp, this allows crossed limits: `high` wins.
constexpr float limit(float value, float low, float high) {
    const float raised = value < low ? low : value;
    return raised > high ? high : raised;
}

/// Goes from `v0` to `v1` as `s` goes from `s0` to `s1`, and stays there beyond them.
constexpr float ramp(float s, float s0, float s1, float v0, float v1) {
    if (s > s1)
        return v1;
    if (s < s0)
        return v0;
    return ((s - s0) / (s1 - s0)) * (v1 - v0) + v0;
}

/// Cuts toward zero and saturates, as the processor's conversion does. NaN gives the lowest value.
std::int32_t toInteger(float value);

float length(Vec3f v);

/// A zero vector stays as it is.
Vec3f unit(Vec3f v);

/// A fifth-order fit that is off by up to 0.7%. The error is visible in the camera, so it must stay.
float roughSine(float x);
float roughCosine(float x);

float tangent(float x);
float arctangent(float x);

/// A rotation by the rough sine and cosine, which therefore does not keep a vector's length.
class RoughRotation {
public:
    explicit RoughRotation(float angle) : m_sin(roughSine(angle)), m_cos(roughCosine(angle)) {}

    Vec3f aboutX(Vec3f v) const { return {v.x, v.y * m_cos - v.z * m_sin, v.y * m_sin + v.z * m_cos}; }
    Vec3f aboutY(Vec3f v) const { return {v.x * m_cos + v.z * m_sin, v.y, v.z * m_cos - v.x * m_sin}; }

private:
    float m_sin;
    float m_cos;
};

} // namespace camscope::melee
