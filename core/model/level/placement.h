#pragma once

#include "core/model/level/level.h"

namespace camscope {

/// How a mesh's coordinates become the recording's.
struct LevelPlacement {
    /// The recording's x, y and z, each as 1, 2 or 3 for the mesh's x, y or z, or minus that.
    std::array<int, 3> axes{1, 2, 3};
    double scale = 1;

    void applyTo(Mesh& mesh) const;

    friend bool operator==(const LevelPlacement&, const LevelPlacement&) = default;
};

/// Reads text such as "x,-z,y". Throws an Error unless it names each axis once.
std::array<int, 3> parseLevelAxes(std::string_view text);

/// Throws an Error unless `scale` is a number above 0.
double parseLevelScale(std::string_view text);

} // namespace camscope
