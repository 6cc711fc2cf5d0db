#pragma once

#include "camscope/model/shapes.h"

namespace camscope {

enum class UpAxis : std::uint8_t { X, Y, Z, MinusX, MinusY, MinusZ };
enum class Handedness : std::uint8_t { Right, Left };

/// As files spell them, in the order of the enums.
inline constexpr std::array<std::string_view, 6> upAxisNames{"x", "y", "z", "-x", "-y", "-z"};
inline constexpr std::array<std::string_view, 2> handednessNames{"right", "left"};

/// What a log's numbers cannot tell about its world.
struct Orientation {
    UpAxis up = UpAxis::Y;
    Handedness handedness = Handedness::Right;

    friend bool operator==(Orientation, Orientation) = default;
};

Axes axesOf(Orientation orientation);
Orientation orientationOf(const Axes& axes);

std::string_view nameOf(UpAxis up);
std::string_view nameOf(Handedness handedness);
std::optional<UpAxis> parseUpAxis(std::string_view text);
std::optional<Handedness> parseHandedness(std::string_view text);

} // namespace camscope
