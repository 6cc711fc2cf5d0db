#include "core/model/camera/camera_parts.h"

#include "core/model/camera/conventions.h"

#include <algorithm>
#include <numbers>

namespace camscope {
namespace {

constexpr std::array<PartInfo, 16> partTable{{
    {CameraPart::Eye, "eye", "eye", 3},
    {CameraPart::LookAt, "look_at", "look_at", 3},
    {CameraPart::Forward, "forward", "forward", 3},
    {CameraPart::Up, "up_vector", "up", 3},
    {CameraPart::Subject, "subject", "subject", 3},
    {CameraPart::Quaternion, "quaternion", "quat", 4},
    {CameraPart::Angles, "angles", "rot", 3, true},
    {CameraPart::Pitch, "pitch", "pitch", 1, true},
    {CameraPart::Yaw, "yaw", "yaw", 1, true},
    {CameraPart::Roll, "roll", "roll", 1, true},
    {CameraPart::Matrix, "matrix", "matrix", 9},
    {CameraPart::ViewMatrix, "view_matrix", "view", 9},
    {CameraPart::Fov, "fov", "fov", 1, true},
    {CameraPart::Aspect, "aspect", "aspect"},
    {CameraPart::Near, "near", "near"},
    {CameraPart::Time, "time", "time"},
}};

bool hasReadableUnit(const CameraLayout& layout, CameraPart part) {
    return !layout.has(part) || angleUnitOf(layout, part) != AngleUnit::UnknownTurn;
}

bool canRead(const CameraLayout& layout, CameraPart rotation) {
    using enum CameraPart;
    if (!layout.convention)
        return false;
    if (rotation == Angles)
        return infoOf(*layout.convention).listedTurns && hasReadableUnit(layout, Angles);
    return rotation != Yaw ||
           (hasReadableUnit(layout, Pitch) && hasReadableUnit(layout, Yaw) && hasReadableUnit(layout, Roll));
}

} // namespace

std::string PartInfo::columnName(std::size_t index) const {
    const std::string stem(column);
    return width == 1 ? stem : width <= 4 ? stem + '.' + "xyzw"[index] : stem + '.' + std::to_string(index);
}

std::span<const PartInfo> allParts() {
    return partTable;
}

const PartInfo& infoOf(CameraPart part) {
    return partTable.at(static_cast<std::size_t>(part));
}

void useOwnNames(CameraLayout& layout, CameraPart part) {
    std::vector<std::string>& names = layout.columns[part];
    names.clear();
    for (std::size_t i = 0; i < infoOf(part).width; ++i)
        names.push_back(infoOf(part).columnName(i));
}

CameraLayout withFallback(CameraLayout layout, const CameraLayout& fallback) {
    const auto fill = [&](auto... members) {
        ((layout.*members = layout.*members ? layout.*members : fallback.*members), ...);
    };
    using Layout = CameraLayout;
    fill(&Layout::convention, &Layout::up, &Layout::handedness, &Layout::fovAxis, &Layout::secondsPerTick,
         &Layout::metresPerUnit, &Layout::rate, &Layout::fov, &Layout::aspect, &Layout::nearPlane);
    layout.angleUnits.insert(fallback.angleUnits.begin(), fallback.angleUnits.end());
    layout.labels.insert(fallback.labels.begin(), fallback.labels.end());
    return layout;
}

std::optional<CameraPart> rotationOf(const CameraLayout& layout) {
    using enum CameraPart;
    for (const CameraPart part : {Quaternion, Matrix, ViewMatrix, Angles}) {
        if (layout.has(part))
            return part;
    }
    return layout.has(Pitch) && layout.has(Yaw) ? std::optional(Yaw) : std::nullopt;
}

std::optional<CameraPart> directionOf(const CameraLayout& layout) {
    using enum CameraPart;
    if (!layout.has(Eye))
        return std::nullopt;
    // Two vectors say all that a rotation does, and need no convention.
    if (layout.has(Forward) && layout.has(Up))
        return Forward;
    if (const std::optional<CameraPart> rotation = rotationOf(layout); rotation && canRead(layout, *rotation))
        return rotation;
    if (layout.has(Forward))
        return Forward;
    return layout.has(LookAt) ? std::optional(LookAt) : std::nullopt;
}

bool awaitsConvention(const CameraLayout& layout) {
    return layout.has(CameraPart::Eye) && !directionOf(layout) && rotationOf(layout);
}

bool knowsRoll(const CameraLayout& layout) {
    using enum CameraPart;
    const std::optional<CameraPart> direction = directionOf(layout);
    if (direction != LookAt && direction != Forward)
        return direction.has_value();
    return layout.has(Up) || (layout.has(Roll) && layout.convention && hasReadableUnit(layout, Roll));
}

std::vector<std::string> poseColumnsOf(const CameraLayout& layout) {
    using enum CameraPart;
    const CameraPart direction = directionOf(layout).value_or(Eye);
    std::vector<CameraPart> parts{Eye};
    if (direction == Yaw)
        parts.insert(parts.end(), {Pitch, Yaw, Roll});
    else if (direction != Eye)
        parts.push_back(direction);
    if ((direction == LookAt || direction == Forward) && knowsRoll(layout))
        parts.push_back(layout.has(Up) ? Up : Roll);

    std::vector<std::string> names;
    for (const CameraPart part : parts) {
        if (const auto found = layout.columns.find(part); found != layout.columns.end())
            names.insert(names.end(), found->second.begin(), found->second.end());
    }
    return names;
}

std::optional<AngleUnit> angleUnitOf(const CameraLayout& layout, CameraPart part) {
    if (const auto found = layout.angleUnits.find(part); found != layout.angleUnits.end())
        return found->second;
    if (part == CameraPart::Fov)
        return AngleUnit::Degrees;
    return layout.convention ? std::optional(infoOf(*layout.convention).angleUnit) : std::nullopt;
}

FovAxis fovAxisOf(const CameraLayout& layout) {
    return layout.fovAxis.value_or(layout.convention ? infoOf(*layout.convention).fovAxis
                                                     : FovAxis::Vertical);
}

std::optional<double> metresPerUnitOf(const CameraLayout& layout) {
    return layout.metresPerUnit || !layout.convention ? layout.metresPerUnit
                                                      : infoOf(*layout.convention).metresPerUnit;
}

double fullTurnOf(AngleUnit unit) {
    constexpr std::array<double, 5> turns{360, 2 * std::numbers::pi, 65536, 4096, 65536};
    return turns.at(static_cast<std::size_t>(unit));
}

std::optional<double> periodOf(const CameraLayout& layout, std::string_view name) {
    for (const auto& [part, names] : layout.columns) {
        if (!infoOf(part).isAngle || part == CameraPart::Fov || std::ranges::count(names, name) == 0)
            continue;
        if (const std::optional<AngleUnit> unit = angleUnitOf(layout, part))
            return fullTurnOf(*unit);
    }
    return std::nullopt;
}

} // namespace camscope
