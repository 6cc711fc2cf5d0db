#pragma once

#include "camscope/model/shapes.h"
#include "core/formats/melee/hsd_file.h"

namespace camscope::melee {

/// Where a space's axes and origin are in another.
struct Affine {
    Point x{1, 0, 0};
    Point y{0, 1, 0};
    Point z{0, 0, 1};
    Point origin{};

    static Affine scaling(Point by) { return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}; }

    Point direction(Point d) const { return x * d.x + y * d.y + z * d.z; }
    Point operator()(Point p) const { return direction(p) + origin; }

    /// The reverse of direction(); nothing if the space is flat.
    std::optional<Point> directionFor(Point outer) const;

    friend Affine operator*(const Affine& outer, const Affine& inner) {
        return {outer.direction(inner.x), outer.direction(inner.y), outer.direction(inner.z),
                outer(inner.origin)};
    }
};

/// A joint of a model, at rest.
struct Joint {
    static constexpr HsdFile::Offset translationField = 0x2C;

    HsdFile::Offset offset = 0;
    Affine parentWorld;
    Affine world;
    bool isHidden = false;
    bool hasChildren = false;
};

/// The joints under `root` by the game's numbering, in a world of this `scale`. Throws an Error for a loop.
std::vector<Joint> readJoints(const HsdFile& file, HsdFile::Offset root, double scale);

} // namespace camscope::melee
