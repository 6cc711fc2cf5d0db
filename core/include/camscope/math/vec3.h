#pragma once

#include <type_traits>

namespace camscope {

/// Three of any console's numbers. Each operator works by component and rounds as `T` does.
template <class T>
struct Vec3 {
    T x{};
    T y{};
    T z{};

    /// Widening loses nothing, so it needs no cast.
    constexpr operator Vec3<double>() const requires std::is_same_v<T, float> { return {x, y, z}; }

    friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
    friend constexpr Vec3 operator*(Vec3 v, T factor) { return {v.x * factor, v.y * factor, v.z * factor}; }
};

template <class T>
constexpr T dot(Vec3<T> a, Vec3<T> b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
constexpr Vec3<T> cross(Vec3<T> a, Vec3<T> b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

using Vec3f = Vec3<float>;

} // namespace camscope
