#include "core/model/level/placement.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace camscope {

void LevelPlacement::applyTo(Mesh& mesh) const {
    for (Point& vertex : mesh.vertices) {
        const std::array old{vertex.x, vertex.y, vertex.z};
        const auto along = [&](int axis) { return old.at(std::abs(axis) - 1) * (axis < 0 ? -scale : scale); };
        vertex = {along(axes[0]), along(axes[1]), along(axes[2])};
    }
}

std::array<int, 3> parseLevelAxes(std::string_view text) {
    std::array<int, 3> axes{};
    std::string letters;
    std::string_view rest = text;
    for (int& axis : axes) {
        std::string_view word = trimmed(takeUpTo(rest, ","));
        const int sign = word.starts_with('-') ? -1 : 1;
        word.remove_prefix(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
        letters += word.size() == 1 ? lowerCase(word.front()) : '?';
        axis = sign * (letters.back() - 'x' + 1);
    }
    if (!rest.empty() || !std::ranges::is_permutation(letters, std::string_view("xyz")))
        throw Error(inQuotes(text) + " must name each of x, y and z once, as x,-z,y does");
    return axes;
}

double parseLevelScale(std::string_view text) {
    const std::optional<double> scale = parseNumber<double>(trimmed(text));
    if (!scale || !std::isnormal(*scale) || *scale < 0)
        throw Error(inQuotes(text) + " is not a number above 0");
    return *scale;
}

} // namespace camscope
