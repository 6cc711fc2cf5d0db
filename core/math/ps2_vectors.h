#pragma once

#include "core/math/ps2_arithmetic.h"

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
Vec4 add(Arithmetic fpu, const Vec4& a, const Vec4& b);
Vec4 subtract(Arithmetic fpu, const Vec4& a, const Vec4& b);

/// These three ignore w, and give a w of 0.
Number dot(Arithmetic fpu, const Vec4& a, const Vec4& b);
Vec4 cross(Arithmetic fpu, const Vec4& a, const Vec4& b);
Vec4 unit(Arithmetic fpu, const Vec4& a);

/// Products round, so they do not associate.
Vec4 multiply(Arithmetic fpu, const Mat4& m, const Vec4& v);
Mat4 multiply(Arithmetic fpu, const Mat4& a, const Mat4& b);

struct SineCosine {
    Float sine;
    Float cosine;
};

/// The library's own pair, meant for -π to π. The sine comes from the cosine, so it is coarse near 0 and ±π.
SineCosine vuSineCosine(Number angle);

/// The game multiplies a new rotation by the identity. That changes no bit, so callers leave it out.
Mat4 rotationX(Number angle);
Mat4 rotationZ(Number angle);

} // namespace camscope::ps2
