#include "core/formats/log/columns/describe_camera.h"

#include "core/base/text.h"
#include "core/formats/log/rows/labelled_line.h"
#include "core/model/camera/conventions.h"
#include "core/model/camera/layout_settings.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/pose.h"
#include "core/model/camera/timebase.h"

#include <fmt/format.h>

namespace camscope {
namespace {

std::string columnsText(const FoundCamera& found, CameraPart part) {
    const std::vector<std::string>& names = found.layout.columns.at(part);
    const std::string text = names.size() > 4 ? inQuotes(names.front()) + " to " + inQuotes(names.back())
                                              : listOf(names, names.size(), inQuotes);
    return found.byShape.contains(part) ? text + " (unnamed, so picked by their values)" : text;
}

std::string_view judgedNote(const FoundCamera& found, CameraPart part) {
    return found.unitJudged.contains(part) ? ", judging by the values" : "";
}

std::string unitText(const FoundCamera& found, CameraPart part) {
    const std::optional<AngleUnit> unit = angleUnitOf(found.layout, part);
    if (!unit)
        return {};
    const bool isTurn = unit != AngleUnit::Degrees && unit != AngleUnit::Radians;
    return fmt::format(", in {}{}{}", nameOf(*unit), isTurn ? " turns" : "", judgedNote(found, part));
}

std::string rotationText(const FoundCamera& found, CameraPart part) {
    using enum CameraPart;
    if (part == Yaw) {
        return fmt::format("pitch {}, yaw {}{}{}", columnsText(found, Pitch), columnsText(found, Yaw),
                           found.layout.has(Roll) ? ", roll " + columnsText(found, Roll) : "",
                           unitText(found, Yaw));
    }
    return (part == Quaternion ? "the quaternion "
            : part == Matrix   ? "the matrix "
                               : "the angles ") +
           columnsText(found, part) + (part == Angles ? unitText(found, Angles) : "");
}

void describeDirection(const FoundCamera& found, SourceInfo& source) {
    using enum CameraPart;
    const CameraLayout& layout = found.layout;
    const std::optional<CameraPart> direction = directionOf(layout);
    const std::optional<CameraPart> rotation = rotationOf(layout);
    if (!direction) {
        source.properties.push_back(
            {"Direction", rotation ? "not known; it has " + rotationText(found, *rotation) : "not logged"});
        return;
    }
    if (direction == rotation) {
        source.properties.push_back({"Direction", rotationText(found, *direction)});
        return;
    }
    source.properties.push_back(
        {direction == LookAt ? "Look-at" : "Direction", columnsText(found, *direction)});
    source.properties.push_back({"Roll", layout.has(Up) ? "the up vector " + columnsText(found, Up)
                                         : knowsRoll(layout)
                                             ? columnsText(found, Roll) + unitText(found, Roll)
                                             : "taken as level"});
    if (layout.has(Roll) && !knowsRoll(layout))
        source.warnings.push_back("the roll " + columnsText(found, Roll) +
                                  " is not drawn, as engines differ on which way it turns; add --convention");
}

std::string fovText(const FoundCamera& found) {
    const CameraLayout& layout = found.layout;
    if (!layout.has(CameraPart::Fov) && !layout.fov)
        return "not logged, and so an estimate";
    std::string text = layout.has(CameraPart::Fov) ? columnsText(found, CameraPart::Fov)
                                                   : fmt::format("{}", layout.fov.value_or(0));
    text += fmt::format(", {}{}", nameOf(fovAxisOf(layout)), unitText(found, CameraPart::Fov));
    const bool needsAspect =
        fovAxisOf(layout) == FovAxis::Horizontal && !layout.aspect && !layout.has(CameraPart::Aspect);
    if (fovAxisOf(layout) == FovAxis::Horizontal && layout.convention && infoOf(*layout.convention).fovAspect)
        return text + ", as for a 4:3 picture";
    return needsAspect ? text + "; the vertical one is an estimate, for 16:9" : text;
}

std::string clockText(const FoundCamera& found) {
    const CameraLayout& layout = found.layout;
    if (layout.has(CameraPart::Time) && layout.columns.at(CameraPart::Time).front() == prefixStampName)
        return "the stamp at the start of each line";
    if (layout.has(CameraPart::Time)) {
        return fmt::format("{}, in {}{}", columnsText(found, CameraPart::Time),
                           timeUnitName(layout.secondsPerTick.value_or(1)),
                           judgedNote(found, CameraPart::Time));
    }
    return layout.rate ? fmt::format("{} frames a second, as stated", *layout.rate)
                       : "not logged, so it plays at 60 frames a second";
}

std::string whyUnreadable(const CameraLayout& layout) {
    if (!layout.convention)
        return "engines differ on what its rotation means; say which wrote it with --convention " +
               conventionNames();
    if (rotationOf(layout) == CameraPart::Angles && !infoOf(*layout.convention).listedTurns)
        return "this convention has no order for three angles; name the pitch, yaw and roll in a map";
    return "its angles may have 4,096 or 65,536 to the turn; add the line '# angle unit: 12-bit' or 16-bit";
}

/// The first of the rows that have some flaw, and how many do.
struct Flaws {
    FrameIndex first = 0;
    FrameIndex count = 0;

    void add(FrameIndex row) { first = count++ == 0 ? row : first; }
};

Flaws unsoundRotations(const Recording& recording, const std::vector<std::string>& names) {
    std::vector<const Column*> columns;
    std::ranges::transform(names, std::back_inserter(columns),
                           [&](const auto& name) { return recording.findColumn(name); });
    Flaws flaws;
    std::vector<double> numbers(columns.size());
    for (FrameIndex row = 0; row < recording.frameCount; ++row) {
        for (std::size_t i = 0; i < columns.size(); ++i)
            numbers[i] = (*columns[i])[row].number();
        const bool isSound = numbers.size() == infoOf(CameraPart::Matrix).width
                                 ? rotationOfMatrix(numbers).has_value()
                                 : std::ranges::count(numbers, 0.0) < std::ssize(numbers);
        if (!isSound && !columns.front()->isGap(row))
            flaws.add(row);
    }
    return flaws;
}

} // namespace

void describeCamera(const FoundCamera& found, std::string_view conventionReason, SourceInfo& source) {
    using enum CameraPart;
    const CameraLayout& layout = found.layout;
    std::vector<Property>& properties = source.properties;
    source.summary = directionOf(layout) ? "The camera is shown as the log has it; no rig is run."
                                         : "Only its path is shown, since its direction is not known.";
    properties.push_back({"Eye", columnsText(found, Eye)});
    describeDirection(found, source);
    if (layout.has(Subject))
        properties.push_back({"Subject", columnsText(found, Subject)});
    if (directionOf(layout))
        properties.push_back({"Fov", fovText(found)});
    for (const auto& [part, stated, label] :
         {std::tuple(Aspect, layout.aspect, "Aspect"), {Near, layout.nearPlane, "Near"}}) {
        if (layout.has(part) || stated)
            properties.push_back({label, layout.has(part) ? columnsText(found, part)
                                                          : fmt::format("{:.4g}", stated.value_or(0))});
    }
    properties.push_back({"Time", clockText(found)});
    if (layout.convention)
        properties.push_back(
            {"Engine", fmt::format("{}, {}", infoOf(*layout.convention).title, conventionReason)});
    const Orientation axes = layout.orientation();
    properties.push_back(
        {"Axes", fmt::format("{} is up, {}-handed{}", nameOf(axes.up), nameOf(axes.handedness),
                             layout.convention || layout.up ? "" : " (assumed)")});
    if (awaitsConvention(layout))
        source.warnings.push_back("only the camera's path is read, as " + whyUnreadable(layout));
}

void warnOfBadRows(Recording& recording, const std::function<std::string(FrameIndex)>& locate) {
    using enum CameraPart;
    const auto warn = [&](const Flaws& flaws, std::string_view text) {
        if (flaws.count > 0)
            recording.source.warnings.push_back(
                fmt::format("{}: {} (such rows: {})", locate(flaws.first), text, flaws.count));
    };
    const CameraLayout layout = logged::layoutOf(recording);
    const std::optional<CameraPart> part =
        awaitsConvention(layout) ? rotationOf(layout) : directionOf(layout);
    if (part == Quaternion || part == Matrix || part == Forward) {
        warn(unsoundRotations(recording, layout.columns.at(*part)),
             part == Matrix       ? "the matrix is no rotation, so the camera has no direction there"
             : part == Quaternion ? "the quaternion is zero, so the camera has no direction there"
                                  : "the direction is zero, so the camera has none there");
    }
    const Column* clock = recording.findColumn(recording.camera().info().clock);
    Flaws still;
    Flaws back;
    std::optional<FrameIndex> last;
    for (FrameIndex row = 0; clock != nullptr && row < clock->size(); ++row) {
        if (clock->isGap(row))
            continue;
        if (const double step = last ? ticksBetween(*clock, *last, row) : 1; step <= 0)
            (step == 0 ? still : back).add(row);
        last = row;
    }
    warn(still, "the clock stands still, so the row shares the time until it next moves");
    warn(back, "the clock runs back, so the row is given a usual frame's time");
}

} // namespace camscope
