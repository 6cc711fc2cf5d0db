#include "core/model/camera/conventions.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

namespace camscope {
namespace {

enum TurnAxis : std::uint8_t { AboutX, AboutY, AboutZ };
enum ListedAngle : std::uint8_t { First, Second, Third };
enum NamedAngle : std::uint8_t { ByPitch, ByYaw, ByRoll };

constexpr Turns yawPitchRoll{{{AboutY, ByYaw}, {AboutX, ByPitch}, {AboutZ, ByRoll}}};
constexpr Turns quakeTurns{{{AboutZ, ByYaw}, {AboutY, ByPitch}, {AboutX, ByRoll}}};

constexpr std::array<ConventionInfo, 7> conventions{{
    {.id = Convention::Unity,
     .name = "unity",
     .title = "Unity",
     .orientation = {UpAxis::Y, Handedness::Left},
     .forward = {0, 0, 1},
     .up = {0, 1, 0},
     .listedTurns = yawPitchRoll,
     .namedTurns = yawPitchRoll},
    {.id = Convention::Unreal,
     .name = "unreal",
     .title = "Unreal",
     .orientation = {UpAxis::Z, Handedness::Left},
     .metresPerUnit = 0.01,
     .forward = {1, 0, 0},
     .up = {0, 0, 1},
     .listedTurns = Turns{{{AboutZ, Third}, {AboutY, Second, -1}, {AboutX, First, -1}}},
     .namedTurns = {{{AboutZ, ByYaw}, {AboutY, ByPitch, -1}, {AboutX, ByRoll, -1}}},
     .rollSign = 1,
     .fovAxis = FovAxis::Horizontal},
    {.id = Convention::Godot,
     .name = "godot",
     .title = "Godot",
     .orientation = {UpAxis::Y, Handedness::Right},
     .forward = {0, 0, -1},
     .up = {0, 1, 0},
     .listedTurns = yawPitchRoll,
     .namedTurns = yawPitchRoll,
     .angleUnit = AngleUnit::Radians},
    {.id = Convention::Blender,
     .name = "blender",
     .title = "Blender",
     .orientation = {UpAxis::Z, Handedness::Right},
     .forward = {0, 0, -1},
     .up = {0, 1, 0},
     .listedTurns = Turns{{{AboutZ, Third}, {AboutY, Second}, {AboutX, First}}},
     .namedTurns = {{{AboutZ, ByYaw}, {AboutY, ByRoll}, {AboutX, ByPitch}}},
     .angleUnit = AngleUnit::Radians,
     .fovAxis = FovAxis::Horizontal,
     .listsWFirst = true},
    {.id = Convention::Source,
     .name = "source",
     .title = "Source, Quake",
     .orientation = {UpAxis::Z, Handedness::Right},
     .metresPerUnit = 0.0254,
     .forward = {1, 0, 0},
     .up = {0, 0, 1},
     .listedTurns = quakeTurns,
     .namedTurns = quakeTurns,
     .rollSign = 1,
     .fovAxis = FovAxis::Horizontal,
     .fovAspect = 4.0 / 3},
    {.id = Convention::OpenGl,
     .name = "opengl",
     .title = "OpenGL, three.js",
     .orientation = {UpAxis::Y, Handedness::Right},
     .forward = {0, 0, -1},
     .up = {0, 1, 0},
     .listedTurns = Turns{{{AboutX, First}, {AboutY, Second}, {AboutZ, Third}}},
     .namedTurns = yawPitchRoll,
     .angleUnit = AngleUnit::Radians},
    {.id = Convention::OpenCv,
     .name = "opencv",
     .title = "OpenCV, TUM, KITTI",
     .orientation = {UpAxis::MinusY, Handedness::Right},
     .forward = {0, 0, 1},
     .up = {0, -1, 0},
     .listedTurns = std::nullopt,
     .namedTurns = yawPitchRoll,
     .rollSign = 1,
     .angleUnit = AngleUnit::Radians},
}};

} // namespace

std::span<const ConventionInfo> allConventions() {
    return conventions;
}

const ConventionInfo& infoOf(Convention convention) {
    return conventions.at(static_cast<std::size_t>(convention));
}

Convention parseConvention(std::string_view name) {
    for (const ConventionInfo& info : conventions) {
        if (equalIgnoringCase(info.name, name))
            return info.id;
    }
    throw Error("must be " + conventionNames() + ", not " + inQuotes(name));
}

std::string conventionNames() {
    std::string names;
    for (const ConventionInfo& info : conventions)
        names.append(names.empty() ? "" : &info == &conventions.back() ? " or " : ", ").append(info.name);
    return names;
}

} // namespace camscope
