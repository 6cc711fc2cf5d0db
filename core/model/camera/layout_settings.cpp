#include "core/model/camera/layout_settings.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/model/camera/camera_parts.h"
#include "core/model/camera/conventions.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {
namespace {

/// The first spelling of each is the one that we write.
template <class Meaning>
struct UnitWords {
    Meaning meaning;
    std::string_view spellings;
};

constexpr std::array<UnitWords<AngleUnit>, 5> angleWords{
    {{AngleUnit::Degrees, "degrees degree deg degs \u00B0"},
     {AngleUnit::Radians, "radians radian rad rads"},
     {AngleUnit::Turn16, "16-bit"},
     {AngleUnit::Turn12, "12-bit"},
     {AngleUnit::UnknownTurn, "16-or-12-bit"}}};
constexpr std::array<UnitWords<double>, 4> timeWords{{{1, "seconds second secs sec s"},
                                                      {1e-3, "milliseconds millis msecs msec ms"},
                                                      {1e-6, "microseconds micros usecs usec us \u00B5s"},
                                                      {1e-9, "nanoseconds nanos nsecs nsec ns"}}};
constexpr std::array<UnitWords<double>, 5> lengthWords{{{1, "m metres meters"},
                                                        {0.01, "cm centimetres centimeters"},
                                                        {0.001, "mm millimetres millimeters"},
                                                        {0.0254, "inches inch"},
                                                        {0.3048, "ft feet"}}};
constexpr std::array<UnitWords<FovAxis>, 2> fovAxisWords{
    {{FovAxis::Vertical, "vertical"}, {FovAxis::Horizontal, "horizontal"}}};

template <class Meaning, std::size_t Count>
std::optional<Meaning> meaningOf(const std::array<UnitWords<Meaning>, Count>& table, std::string_view word) {
    for (auto [meaning, spellings] : table) {
        while (!spellings.empty()) {
            if (equalIgnoringCase(takeUpTo(spellings, " "), word))
                return meaning;
        }
    }
    return std::nullopt;
}

template <class Meaning, std::size_t Count>
std::string_view wordFor(const std::array<UnitWords<Meaning>, Count>& table, Meaning meaning) {
    const auto found = std::ranges::find(table, meaning, &UnitWords<Meaning>::meaning);
    return found == table.end() ? "" : found->spellings.substr(0, found->spellings.find(' '));
}

template <class T>
T orFail(std::optional<T> value, const char* expectation) {
    if (!value)
        throw Error(expectation);
    return *value;
}

/// A number, or a ratio such as 4:3 or 1/60.
std::optional<double> amountIn(std::string_view text) {
    const bool isRatio = text.find_first_of(":/") != std::string_view::npos;
    const double above = parseNumber<double>(trimmed(takeUpTo(text, ":/"))).value_or(0);
    const double below = isRatio ? parseNumber<double>(trimmed(text)).value_or(0) : 1;
    return below > 0 && above / below >= 1e-12 && above / below <= 1e6 ? std::optional(above / below)
                                                                       : std::nullopt;
}

std::optional<double> orAmountIn(std::optional<double> named, std::string_view text) {
    return named ? named : amountIn(text);
}

struct AmountKey {
    std::string_view key;
    std::optional<double> CameraLayout::*member;
};

constexpr std::array<AmountKey, 4> amountKeys{{{"rate", &CameraLayout::rate},
                                               {"fov", &CameraLayout::fov},
                                               {"aspect", &CameraLayout::aspect},
                                               {"near", &CameraLayout::nearPlane}}};

constexpr std::array<std::pair<std::string_view, CameraPart>, 5> unitKeys{{{"angle_unit", CameraPart::Angles},
                                                                           {"pitch_unit", CameraPart::Pitch},
                                                                           {"yaw_unit", CameraPart::Yaw},
                                                                           {"roll_unit", CameraPart::Roll},
                                                                           {"fov_unit", CameraPart::Fov}}};

void readAngleUnit(CameraPart part, std::string_view text, CameraLayout& layout) {
    const AngleUnit unit = orFail(angleUnitNamed(text), "must be degrees, radians, 16-bit or 12-bit");
    layout.angleUnits[part] = unit;
    if (part != CameraPart::Angles)
        return;
    for (const CameraPart named : {CameraPart::Pitch, CameraPart::Yaw, CameraPart::Roll})
        layout.angleUnits.emplace(named, unit);
}

} // namespace

std::vector<std::string_view> layoutSettingKeys() {
    std::vector<std::string_view> keys{"convention", "up",        "handedness",
                                       "fov_axis",   "time_unit", "length_unit"};
    for (const AmountKey& amount : amountKeys)
        keys.push_back(amount.key);
    for (const auto& unit : unitKeys)
        keys.push_back(unit.first);
    return keys;
}

bool readLayoutSetting(std::string_view key, std::string_view text, CameraLayout& layout) {
    const auto* const amount = std::ranges::find(amountKeys, key, &AmountKey::key);
    const auto* const unit =
        std::ranges::find(unitKeys, key, &std::pair<std::string_view, CameraPart>::first);
    if (amount != amountKeys.end())
        layout.*amount->member = orFail(amountIn(text), "must be a number above 0, or a ratio such as 4:3");
    else if (unit != unitKeys.end())
        readAngleUnit(unit->second, text, layout);
    else if (key == "convention")
        layout.convention = parseConvention(text);
    else if (key == "up")
        layout.up = orFail(parseUpAxis(text), "must be x, y, z, -x, -y or -z");
    else if (key == "handedness")
        layout.handedness = orFail(parseHandedness(text), "must be right or left");
    else if (key == "fov_axis")
        layout.fovAxis = orFail(meaningOf(fovAxisWords, text), "must be vertical or horizontal");
    else if (key == "time_unit")
        layout.secondsPerTick = orFail(orAmountIn(secondsPerUnitNamed(text), text),
                                       "must be s, ms, us, ns or a number of seconds");
    else if (key == "length_unit")
        layout.metresPerUnit = orFail(orAmountIn(metresPerUnitNamed(text), text),
                                      "must be m, cm, mm, inch, ft or a number of metres");
    else
        return false;
    return true;
}

std::vector<LayoutSetting> settingsOf(const CameraLayout& layout) {
    std::vector<LayoutSetting> settings;
    const auto add = [&](std::string_view key, const auto& value, const auto& spell) {
        if (value)
            settings.push_back({std::string(key), std::string(spell(*value))});
    };
    const auto byName = [](auto value) { return nameOf(value); };
    const auto asNumber = [](double number) { return fmt::format("{}", number); };
    add("convention", layout.convention, [](Convention convention) { return infoOf(convention).name; });
    add("up", layout.up, byName);
    add("handedness", layout.handedness, byName);
    add("length_unit", layout.metresPerUnit, asNumber);
    add("time_unit", layout.secondsPerTick, timeUnitName);
    for (const auto& [key, part] : unitKeys) {
        if (const auto found = layout.angleUnits.find(part); found != layout.angleUnits.end())
            add(key, &found->second, byName);
    }
    add("fov_axis", layout.fovAxis, byName);
    for (const AmountKey& amount : amountKeys)
        add(amount.key, layout.*amount.member, asNumber);
    return settings;
}

std::optional<AngleUnit> angleUnitNamed(std::string_view word) {
    return meaningOf(angleWords, word);
}

std::optional<double> secondsPerUnitNamed(std::string_view word) {
    return meaningOf(timeWords, word);
}

std::optional<double> metresPerUnitNamed(std::string_view word) {
    return meaningOf(lengthWords, word);
}

std::string_view nameOf(AngleUnit unit) {
    return wordFor(angleWords, unit);
}

std::string_view nameOf(FovAxis axis) {
    return wordFor(fovAxisWords, axis);
}

std::string timeUnitName(double secondsPerTick) {
    const std::string_view word = wordFor(timeWords, secondsPerTick);
    return word.empty() ? fmt::format("{}", secondsPerTick) : std::string(word);
}

} // namespace camscope
