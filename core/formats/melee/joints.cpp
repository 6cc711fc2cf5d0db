#include "core/formats/melee/joints.h"

#include "camscope/base/error.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace camscope::melee {
namespace {

constexpr std::uint32_t plainScaleFlag = 0x8;
constexpr std::uint32_t hiddenFlag = 0x10;
constexpr std::uint32_t instanceFlag = 0x1000;

/// A joint's number is 16 bits with a sign.
constexpr std::size_t maxJoints = 0x8000;

Point vectorAt(const HsdFile& file, HsdFile::Offset field) {
    return {file.number(field), file.number(field + 4), file.number(field + 8)};
}

/// About x first, then y, then z.
Affine rotationBy(Point radians) {
    const Point c{std::cos(radians.x), std::cos(radians.y), std::cos(radians.z)};
    const Point s{std::sin(radians.x), std::sin(radians.y), std::sin(radians.z)};
    return Affine{{c.z, s.z, 0}, {-s.z, c.z, 0}, {0, 0, 1}} *
           Affine{{c.y, 0, -s.y}, {0, 1, 0}, {s.y, 0, c.y}} *
           Affine{{1, 0, 0}, {0, c.x, s.x}, {0, -s.x, c.x}};
}

/// A joint turns as if its parents had not been stretched, which keeps it from shearing.
Affine unsheared(const Affine& rotation, Point inherited) {
    if (inherited.x * inherited.y * inherited.z == 0)
        return rotation;
    return Affine::scaling({1 / inherited.x, 1 / inherited.y, 1 / inherited.z}) * rotation *
           Affine::scaling(inherited);
}

} // namespace

std::optional<Point> Affine::directionFor(Point outer) const {
    const double volume = dot(x, cross(y, z));
    if (!std::isnormal(volume))
        return std::nullopt;
    return Point{dot(outer, cross(y, z)), dot(outer, cross(z, x)), dot(outer, cross(x, y))} * (1 / volume);
}

std::vector<Joint> readJoints(const HsdFile& file, HsdFile::Offset root, double scale) {
    struct Pending {
        HsdFile::Offset offset = 0;
        HsdFile::Offset pointedFrom = 0;
        Affine parentWorld;
        Point inheritedScale;
    };
    std::vector<Joint> joints;
    std::set<HsdFile::Offset> seen;
    std::vector<Pending> stack{{root, root, Affine::scaling({scale, scale, scale}), {1, 1, 1}}};
    while (!stack.empty()) {
        const auto [at, pointedFrom, parentWorld, inherited] = stack.back();
        stack.pop_back();
        if (!seen.insert(at).second)
            throw Error(
                fmt::format("offset 0x{:X}: the joints form a loop: this leads back to the one at 0x{:X}",
                            pointedFrom, at));
        if (joints.size() == maxJoints)
            throw Error(
                fmt::format("offset 0x{:X}: a model is past the limit of {} joints", root, maxJoints));

        const std::uint32_t flags = file.data().u32(at + 0x04);
        const Point own = vectorAt(file, at + 0x20);
        Affine local = unsheared(rotationBy(vectorAt(file, at + 0x14)), inherited) * Affine::scaling(own);
        local.origin = vectorAt(file, at + Joint::translationField);
        const auto child = (flags & instanceFlag) != 0 ? std::nullopt : file.pointer(at + 0x08);
        joints.push_back(
            {at, parentWorld, parentWorld * local, (flags & hiddenFlag) != 0, child.has_value()});

        if (const auto sibling = file.pointer(at + 0x0C))
            stack.push_back({*sibling, at + 0x0C, parentWorld, inherited});
        if (child) {
            const bool isPlain = (flags & plainScaleFlag) != 0;
            stack.push_back({*child, at + 0x08, joints.back().world,
                             isPlain ? inherited : Affine::scaling(inherited)(own)});
        }
    }
    return joints;
}

} // namespace camscope::melee
