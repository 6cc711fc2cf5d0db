#pragma once

#include "camscope/model/shapes.h"

#include <map>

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

/// How an engine turns numbers into a view (docs/reference/conventions.md).
enum class Convention : std::uint8_t { Unity, Unreal, Godot, Blender, Source, OpenGl, OpenCv };

/// What a log's columns may say about its camera.
enum class CameraPart : std::uint8_t {
    Eye,
    LookAt,
    Forward,
    Up,
    Subject,
    Quaternion, ///< In the order x, y, z, w.
    Angles,     ///< Three, as the engine lists them.
    Pitch,
    Yaw,
    Roll,
    Matrix,     ///< From the camera to the world. Once a log is read, just its rotation, row by row.
    ViewMatrix, ///< The other way. Once a log is read, it has become an Eye and a Matrix.
    Fov,
    Aspect,
    Near,
    Time,
};

enum class AngleUnit : std::uint8_t {
    Degrees,
    Radians,
    Turn16,      ///< 65,536 to the turn.
    Turn12,      ///< 4,096 to the turn.
    UnknownTurn, ///< One of those two.
};

enum class FovAxis : std::uint8_t { Vertical, Horizontal };

/// Which columns are a log's camera, and how to read them. What is not set has not been stated or found.
struct CameraLayout {
    std::map<CameraPart, std::vector<std::string>> columns{};
    std::optional<Convention> convention{};
    std::optional<UpAxis> up{};
    std::optional<Handedness> handedness{};
    std::map<CameraPart, AngleUnit> angleUnits{};
    std::optional<FovAxis> fovAxis{};
    std::optional<double> secondsPerTick{}; ///< The unit of the clock.
    std::optional<double> metresPerUnit{};

    /// These stand in for a column.
    std::optional<double> rate{};
    std::optional<double> fov{};
    std::optional<double> aspect{};
    std::optional<double> nearPlane{};

    /// Names for the values of a column of codes.
    std::map<std::string, std::map<std::int32_t, std::string>> labels{};

    bool has(CameraPart part) const { return columns.contains(part); }

    /// What is stated, or else the convention's, or else y up and right-handed.
    Orientation orientation() const;

    friend bool operator==(const CameraLayout&, const CameraLayout&) = default;
};

Axes axesOf(Orientation orientation);
Orientation orientationOf(const Axes& axes);

std::string_view nameOf(UpAxis up);
std::string_view nameOf(Handedness handedness);
std::optional<UpAxis> parseUpAxis(std::string_view text);
std::optional<Handedness> parseHandedness(std::string_view text);

} // namespace camscope
