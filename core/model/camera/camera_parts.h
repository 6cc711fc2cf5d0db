#pragma once

#include "camscope/model/camera_layout.h"

/// What follows from a CameraLayout, before any cell is read.
namespace camscope {

struct PartInfo {
    CameraPart id;
    std::string_view key;    ///< In a map file.
    std::string_view column; ///< Our name for its column, or the stem of those for its columns.
    std::size_t width = 1;   ///< How many columns it has, once a log is read.
    bool isAngle = false;

    bool isPlace() const {
        return id == CameraPart::Eye || id == CameraPart::LookAt || id == CameraPart::Subject;
    }

    /// "eye.x", "quat.w", "matrix.8" or "fov".
    std::string columnName(std::size_t index) const;
};

std::span<const PartInfo> allParts();
const PartInfo& infoOf(CameraPart part);

/// Gives `part` the columns of our own names.
void useOwnNames(CameraLayout& layout, CameraPart part);

/// Fills in what `layout` leaves unset from `fallback`, but for columns.
CameraLayout withFallback(CameraLayout layout, const CameraLayout& fallback);

/// The quaternion, matrix or angles that it has; Yaw stands for a pitch and a yaw.
std::optional<CameraPart> rotationOf(const CameraLayout& layout);

/// The part that says which way the camera looks. Nothing if none does, or none can be read.
std::optional<CameraPart> directionOf(const CameraLayout& layout);

/// Whether a direction would be known if a convention or the angles' unit were.
bool awaitsConvention(const CameraLayout& layout);

/// Whether it says how the camera is rolled, rather than being taken as level.
bool knowsRoll(const CameraLayout& layout);

/// The columns from which the eye and the direction are read.
std::vector<std::string> poseColumnsOf(const CameraLayout& layout);

/// What is stated or found, or else the convention's.
std::optional<AngleUnit> angleUnitOf(const CameraLayout& layout, CameraPart part);
FovAxis fovAxisOf(const CameraLayout& layout);
std::optional<double> metresPerUnitOf(const CameraLayout& layout);

/// How many of `unit` make a whole turn. Turns of an unknown size are whole after 65,536 either way.
double fullTurnOf(AngleUnit unit);

/// The full turn of the column `name`, if it is an angle whose unit is known.
std::optional<double> periodOf(const CameraLayout& layout, std::string_view name);

} // namespace camscope
