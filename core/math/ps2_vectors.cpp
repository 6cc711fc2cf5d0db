#include "camscope/math/ps2_vectors.h"

namespace camscope::ps2 {

Vec4 operator+(const Vec4& a, const Vec4& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

Vec4 operator-(const Vec4& a, const Vec4& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

Float dot(const Vec4& a, const Vec4& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

Vec4 cross(const Vec4& a, const Vec4& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, 0_f};
}

Vec4 unit(const Vec4& a) {
    const Float scale = 1_f / sqrt(dot(a, a));
    return {a.x * scale, a.y * scale, a.z * scale, 0_f};
}

Vec4 operator*(const Mat4& m, const Vec4& v) {
    const auto lane = [&](Float Vec4::*i) {
        return m[0].*i * v.x + m[1].*i * v.y + m[2].*i * v.z + m[3].*i * v.w;
    };
    return {lane(&Vec4::x), lane(&Vec4::y), lane(&Vec4::z), lane(&Vec4::w)};
}

Mat4 operator*(const Mat4& a, const Mat4& b) {
    return {a * b[0], a * b[1], a * b[2], a * b[3]};
}

SineCosine vuSineCosine(Float angle) {
    const Float t = halfPi - abs(angle);
    const Float u = t * t;
    const Float cosine = t + 0xbe2aaaa4_bits * t * u + 0x3c08873e_bits * t * u * u +
                         0xb94fb21f_bits * t * u * u * u + 0x362e9c14_bits * t * u * u * u * u;
    const Float size = sqrt(1_f - cosine * cosine);
    return {angle < 0_f ? 0_f - size : size, cosine};
}

Mat4 rotationX(Float angle) {
    const auto [s, c] = vuSineCosine(angle);
    return {{{1_f, 0_f, 0_f, 0_f},
             {0_f, 0_f + c, 0_f + s, 0_f},
             {0_f, 0_f - s, 0_f + c, 0_f},
             {0_f, 0_f, 0_f, 1_f}}};
}

Mat4 rotationZ(Float angle) {
    const auto [s, c] = vuSineCosine(angle);
    return {{{0_f + c, 0_f + s, 0_f, 0_f},
             {0_f - s, 0_f + c, 0_f, 0_f},
             {0_f, 0_f, 1_f, 0_f},
             {0_f, 0_f, 0_f, 1_f}}};
}

} // namespace camscope::ps2
