#include "core/model/scene/solids.h"

#include "core/model/scene/geometry.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace camscope::solids {
namespace {

/// A circle of a turned shape, in shares of the shape's size.
struct Ring {
    float along;
    float radius;
};

void addQuad(Mesh& mesh, Point a, Point b, Point c, Point d) {
    mesh.push_back({a, b, c});
    mesh.push_back({a, c, d});
}

/// Turns `profile` about the unit vector `axis` through `base`, as on a lathe.
void addTurned(Mesh& mesh, Point base, Point axis, float size, std::span<const Ring> profile, int sides) {
    Point u = cross(axis, std::abs(axis.x) < 0.9F ? Point{1, 0, 0} : Point{0, 1, 0});
    u = u * (1 / lengthOf(u));
    const Point v = cross(axis, u);
    const auto spoke = [&](int side) {
        const float angle =
            2 * std::numbers::pi_v<float> * static_cast<float>(side) / static_cast<float>(sides);
        return u * std::cos(angle) + v * std::sin(angle);
    };
    const auto at = [&](Ring ring, Point out) {
        return base + (axis * ring.along + out * ring.radius) * size;
    };
    for (int side = 0; side < sides; ++side) {
        const Point from = spoke(side);
        const Point to = spoke(side + 1);
        for (std::size_t i = 1; i < profile.size(); ++i) {
            addQuad(mesh, at(profile[i - 1], from), at(profile[i - 1], to), at(profile[i], to),
                    at(profile[i], from));
        }
    }
}

/// Positive if a, b, c turn anticlockwise.
double turn(Point a, Point b, Point c) {
    return cross(b - a, c - a).z;
}

/// Cuts a polygon into triangles by clipping one ear at a time.
Mesh triangulate(std::vector<Point> corners) {
    double area = 0;
    for (std::size_t i = 2; i < corners.size(); ++i)
        area += turn(corners[0], corners[i - 1], corners[i]);
    if (area < 0)
        std::ranges::reverse(corners);

    Mesh mesh;
    for (std::size_t i = 0; corners.size() >= 3 && i < corners.size();) {
        const Point a = corners[(i + corners.size() - 1) % corners.size()];
        const Point b = corners[i];
        const Point c = corners[(i + 1) % corners.size()];
        const auto isInside = [&](Point p) {
            return turn(a, b, p) > 0 && turn(b, c, p) > 0 && turn(c, a, p) >= 0 && p != a && p != c;
        };
        if (turn(a, b, c) < 0 || std::ranges::any_of(corners, isInside)) {
            ++i;
            continue;
        }
        mesh.push_back({a, b, c});
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
        i = 0;
    }
    return mesh;
}

} // namespace

Mesh box(Point low, Point high) {
    Mesh mesh = slab(rectangle(low.x, high.x, high.y, low.y), (high.z - low.z) / 2);
    for (Triangle& triangle : mesh) {
        for (Point& corner : triangle)
            corner.z += (low.z + high.z) / 2;
    }
    return mesh;
}

Mesh slab(const std::vector<Point>& outline, double halfDepth) {
    const Point out{0, 0, halfDepth};
    Mesh mesh;
    for (const auto& [a, b, c] : triangulate(outline)) {
        mesh.push_back({a + out, b + out, c + out});
        mesh.push_back({c - out, b - out, a - out});
    }
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Point a = outline[i];
        const Point b = outline[(i + 1) % outline.size()];
        addQuad(mesh, a + out, a - out, b - out, b + out);
    }
    return mesh;
}

Mesh figure(Point feet, Point up, Point facing, float height) {
    static constexpr std::array<Ring, 11> body{{{0, 0},
                                                {0, 0.21F},
                                                {0.08F, 0.22F},
                                                {0.5F, 0.15F},
                                                {0.62F, 0.07F},
                                                {0.67F, 0.13F},
                                                {0.75F, 0.18F},
                                                {0.83F, 0.19F},
                                                {0.91F, 0.16F},
                                                {0.97F, 0.1F},
                                                {1, 0}}};
    static constexpr std::array<Ring, 2> nose{{{0.14F, 0.09F}, {0.26F, 0}}};
    Mesh mesh;
    addTurned(mesh, feet, up, height, body, 14);
    if (facing != Point{})
        addTurned(mesh, feet + up * (0.81F * height), facing, height, nose, 6);
    return mesh;
}

Mesh gem(Point centre, float radius) {
    static constexpr std::array<Ring, 3> profile{{{-1, 0}, {0, 1}, {1, 0}}};
    Mesh mesh;
    addTurned(mesh, centre, {0, 1, 0}, radius, profile, 4);
    return mesh;
}

} // namespace camscope::solids
