#include "camscope/model/camera_layout.h"

#include "core/base/text.h"
#include "core/model/camera/conventions.h"

#include <algorithm>

namespace camscope {
namespace {

constexpr std::array<Point, 6> upVectors{
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};

template <class Enum>
std::optional<Enum> parseName(std::span<const std::string_view> names, std::string_view text) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (equalIgnoringCase(names[i], text))
            return static_cast<Enum>(i);
    }
    return std::nullopt;
}

} // namespace

Orientation CameraLayout::orientation() const {
    const Orientation usual = convention ? infoOf(*convention).orientation : Orientation();
    return {up.value_or(usual.up), handedness.value_or(usual.handedness)};
}

Axes axesOf(Orientation orientation) {
    const Point up = upVectors.at(static_cast<std::size_t>(orientation.up));
    const Point right = up.x == 0 ? Point{1, 0, 0} : Point{0, 1, 0};
    return {right, up, orientation.handedness == Handedness::Right ? cross(right, up) : cross(up, right)};
}

Orientation orientationOf(const Axes& axes) {
    return {static_cast<UpAxis>(std::ranges::find(upVectors, axes.up) - upVectors.begin()),
            dot(cross(axes.right, axes.up), axes.back) > 0 ? Handedness::Right : Handedness::Left};
}

std::string_view nameOf(UpAxis up) {
    return upAxisNames.at(static_cast<std::size_t>(up));
}

std::string_view nameOf(Handedness handedness) {
    return handednessNames.at(static_cast<std::size_t>(handedness));
}

std::optional<UpAxis> parseUpAxis(std::string_view text) {
    return parseName<UpAxis>(upAxisNames, text.substr(text.starts_with('+') ? 1 : 0));
}

std::optional<Handedness> parseHandedness(std::string_view text) {
    return parseName<Handedness>(handednessNames, text);
}

} // namespace camscope
