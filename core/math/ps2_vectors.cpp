#include "core/math/ps2_vectors.h"

namespace camscope::ps2 {

Vec4 add(Arithmetic fpu, const Vec4& a, const Vec4& b) {
    return {fpu(a.x) + b.x, fpu(a.y) + b.y, fpu(a.z) + b.z, fpu(a.w) + b.w};
}

Vec4 subtract(Arithmetic fpu, const Vec4& a, const Vec4& b) {
    return {fpu(a.x) - b.x, fpu(a.y) - b.y, fpu(a.z) - b.z, fpu(a.w) - b.w};
}

Number dot(Arithmetic fpu, const Vec4& a, const Vec4& b) {
    return specialised(fpu, [&](Arithmetic known) -> Number {
        return known(a.x) * b.x + known(a.y) * b.y + known(a.z) * b.z;
    });
}

Vec4 cross(Arithmetic fpu, const Vec4& a, const Vec4& b) {
    return specialised(fpu, [&](Arithmetic known) -> Vec4 {
        return {known(a.y) * b.z - known(a.z) * b.y, known(a.z) * b.x - known(a.x) * b.z,
                known(a.x) * b.y - known(a.y) * b.x, 0_f};
    });
}

Vec4 unit(Arithmetic fpu, const Vec4& a) {
    const Number scale = 1_f / sqrt(dot(fpu, a, a));
    return {a.x * scale, a.y * scale, a.z * scale, 0_f};
}

Vec4 multiply(Arithmetic fpu, const Mat4& m, const Vec4& v) {
    return specialised(fpu, [&](Arithmetic known) -> Vec4 {
        const auto lane = [&](Float Vec4::*i) {
            return known(m[0].*i) * v.x + known(m[1].*i) * v.y + known(m[2].*i) * v.z + known(m[3].*i) * v.w;
        };
        return {lane(&Vec4::x), lane(&Vec4::y), lane(&Vec4::z), lane(&Vec4::w)};
    });
}

Mat4 multiply(Arithmetic fpu, const Mat4& a, const Mat4& b) {
    return {multiply(fpu, a, b[0]), multiply(fpu, a, b[1]), multiply(fpu, a, b[2]), multiply(fpu, a, b[3])};
}

SineCosine vuSineCosine(Number angle) {
    return specialised(angle.fpu(), [&](Arithmetic known) -> SineCosine {
        const Number t = known(halfPi) - abs(angle);
        const Number u = t * t;
        const Number cosine = t + 0xbe2aaaa4_bits * t * u + 0x3c08873e_bits * t * u * u +
                              0xb94fb21f_bits * t * u * u * u + 0x362e9c14_bits * t * u * u * u * u;
        const Number size = sqrt(1_f - cosine * cosine);
        return {angle < 0_f ? 0_f - size : size, cosine};
    });
}

Mat4 rotationX(Number angle) {
    const auto [s, c] = vuSineCosine(angle);
    const Number zero = angle.fpu()(0_f);
    return {{{1_f, 0_f, 0_f, 0_f},
             {0_f, zero + c, zero + s, 0_f},
             {0_f, zero - s, zero + c, 0_f},
             {0_f, 0_f, 0_f, 1_f}}};
}

Mat4 rotationZ(Number angle) {
    const auto [s, c] = vuSineCosine(angle);
    const Number zero = angle.fpu()(0_f);
    return {{{zero + c, zero + s, 0_f, 0_f},
             {zero - s, zero + c, 0_f, 0_f},
             {0_f, 0_f, 1_f, 0_f},
             {0_f, 0_f, 0_f, 1_f}}};
}

} // namespace camscope::ps2
