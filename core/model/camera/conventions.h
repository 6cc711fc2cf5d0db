#pragma once

#include "camscope/model/camera_layout.h"

namespace camscope {

/// A turn about one of the axes x, y and z, by one of three angles.
struct Turn {
    int axis = 0;
    int angle = 0;
    double sign = 1;
};

/// The rotation is their product, from left to right.
using Turns = std::array<Turn, 3>;

/// All that camscope knows of an engine. The sources are in docs/reference/conventions.md.
struct ConventionInfo {
    Convention id;
    std::string_view name; ///< As --convention takes it.
    std::string_view title;
    Orientation orientation;
    double metresPerUnit = 1;
    Point forward; ///< In the camera's own axes.
    Point up;
    std::optional<Turns> listedTurns; ///< For three angles in the engine's own order, if it has one.
    Turns namedTurns;                 ///< For pitch, yaw and roll.
    double rollSign = -1;             ///< 1 if a positive roll lowers the right side.
    AngleUnit angleUnit = AngleUnit::Degrees;
    FovAxis fovAxis = FovAxis::Vertical;
    std::optional<double> fovAspect{}; ///< The picture for which it states a horizontal field of view.
    bool listsWFirst = false;
};

std::span<const ConventionInfo> allConventions();
const ConventionInfo& infoOf(Convention convention);

/// Throws an Error that lists the names.
Convention parseConvention(std::string_view name);

/// "unity, unreal, … or opencv".
std::string conventionNames();

} // namespace camscope
