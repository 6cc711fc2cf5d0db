#pragma once

#include "camscope/model/camera_layout.h"

/// All of a CameraLayout but its columns and labels, as keys with values. Map files, directives, profiles and
/// session files share them (docs/reference/logs.md).
namespace camscope {

struct LayoutSetting {
    std::string key;
    std::string text;
};

std::vector<std::string_view> layoutSettingKeys();

/// False if there is no such key. Throws an Error that says what the value must be.
bool readLayoutSetting(std::string_view key, std::string_view text, CameraLayout& layout);

/// Those that are set.
std::vector<LayoutSetting> settingsOf(const CameraLayout& layout);

/// These read a unit as it is written in a setting or in a column's name, in lower case.
std::optional<AngleUnit> angleUnitNamed(std::string_view word);
std::optional<double> secondsPerUnitNamed(std::string_view word);
std::optional<double> metresPerUnitNamed(std::string_view word);

std::string_view nameOf(AngleUnit unit);
std::string_view nameOf(FovAxis axis);

/// "seconds" or "milliseconds"; a number for a unit with no name.
std::string timeUnitName(double secondsPerTick);

} // namespace camscope
