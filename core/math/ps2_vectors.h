#pragma once

#include "camscope/math/ps2_float.h"

#include <array>

/// Sony's vector library for VU0.
namespace camscope::ps2 {

struct Vec4 {
    Float x{};
    Float y{};
    Float z{};
    Float w{};
};

/// The images of the x, y and z axes, and then the translation.
using Mat4 = std::array<Vec4, 4>;

/// Both act on all four lanes.
Vec4 operator+(const Vec4& a, const Vec4& b);
Vec4 operator-(const Vec4& a, const Vec4& b);

/// These three ignore w, and give a w of 0.
Float dot(const Vec4& a, const Vec4& b);
Vec4 cross(const Vec4& a, const Vec4& b);
Vec4 unit(const Vec4& a);

/// Products round, so they do not associate.
Vec4 operator*(const Mat4& m, const Vec4& v);
Mat4 operator*(const Mat4& a, const Mat4& b);

struct SineCosine {
    Float sine;
    Float cosine;
};

/// The library's own pair, meant for -π to π. The sine comes from the cosine, so it is coarse near 0 and ±π.
SineCosine vuSineCosine(Float angle);

/// The game multiplies a new rotation by the identity. That changes no bit, so callers leave it out.
Mat4 rotationX(Float angle);
Mat4 rotationZ(Float angle);

} // namespace camscope::ps2
