#include "core/analysis/diagnosis/sample_reader.h"

#include "core/analysis/diagnosis/rounding.h"
#include "core/base/text.h"
#include "core/model/camera/camera_parts.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/data/notation.h"

#include <fmt/format.h>

#include <numbers>

namespace camscope::diagnosis {
namespace {

std::array<std::string, 3> coordinatesOf(const std::string& point) {
    return {point + ".x", point + ".y", point + ".z"};
}

/// Those of `names` that the camera is read from.
std::vector<const Column*> playedColumns(const Recording& recording, std::span<const std::string> names) {
    std::vector<const Column*> columns;
    for (const std::string& name : names) {
        const Column* column = recording.playsBack() ? recording.findColumn(name) : nullptr;
        if (column != nullptr && column->type() != ValueType::Text)
            columns.push_back(column);
    }
    return columns;
}

template <class Visit>
void forEachColumn(const Recording& recording, Visit visit) {
    std::ranges::for_each(recording.columns, visit);
    std::ranges::for_each(recording.notes, visit);
}

bool lacks(std::span<const Column* const> columns, FrameIndex row) {
    return std::ranges::any_of(columns, [&](const Column* column) {
        return column->isGap(row) || !std::isfinite((*column)[row].number());
    });
}

bool changesOn(const Column& column, FrameIndex row) {
    if (row < 1 || row >= column.size() || column.isGap(row))
        return false;
    return column.type() == ValueType::Text ? column.textAt(row) != column.textAt(row - 1)
                                            : column[row] != column[row - 1];
}

/// Whether it is named for the camera's mode or identity, and holds its values for a while as those do.
bool tellsMode(const Column& column) {
    std::string name;
    for (const char c : column.name()) {
        if (isLetter(c))
            name += lowerCase(c);
    }
    constexpr std::array patterns{"mode",       "*cam",      "*camera",    "*cam*id",   "*cam*index",
                                  "*cam*name",  "*cam*mode", "*cam*state", "*cam*type", "viewmode",
                                  "viewtarget", "shot",      "shotid",     "shotname",  "cut",
                                  "iscut",      "*cam*cut",  "scene"};
    if (std::ranges::none_of(patterns, [&](const char* pattern) { return matchesGlob(pattern, name); }))
        return false;
    FrameIndex changes = 0;
    for (FrameIndex row = 1; row < column.size(); ++row)
        changes += changesOn(column, row) ? 1 : 0;
    return changes > 0 && changes <= 2 + column.size() / 8;
}

/// `names` are those of its coordinates. A rig's own numbers are as fine as their fields.
Rounding roundingOfPoint(const Recording& recording, std::span<const std::string> names) {
    const Field* field = names.empty() ? nullptr : recording.schema().find(names.front());
    if (recording.rig != nullptr && field != nullptr && !isReal(field->type))
        return {.step = 1};
    const std::vector<const Column*> columns = playedColumns(recording, names);
    return columns.empty() ? Rounding{.share = floatShare} : roundingOf(columns);
}

/// In radians: what the last digit of a log's `part` is worth.
double angleStepOf(const Recording& recording, const CameraLayout& layout, CameraPart part) {
    const std::vector<const Column*> columns = playedColumns(recording, layout.columns.at(part));
    const double largest = largestIn(columns);
    if (largest == 0)
        return 0;
    const double step = roundingOf(columns).at(largest);
    if (!infoOf(part).isAngle && part != CameraPart::Fov)
        return std::min(step / largest, 0.1) * (part == CameraPart::Quaternion ? 2 : 1);
    return step * 2 * std::numbers::pi / fullTurnOf(angleUnitOf(layout, part).value_or(AngleUnit::Degrees));
}

} // namespace

SampleReader::SampleReader(const Recording& recording)
    : m_recording(recording), m_timebase(recording),
      m_pose(playedColumns(recording, recording.camera().info().poseColumns)),
      m_subject(playedColumns(recording, coordinatesOf(recording.camera().info().subject))) {
    forEachColumn(recording, [&](const Column& column) {
        if (recording.playsBack() && tellsMode(column))
            m_modes.push_back(&column);
    });
}

Sample SampleReader::at(FrameIndex frame, const FrameData& data) const {
    const CameraModel& camera = m_recording.camera();
    Sample sample{camera.lens(data), camera.subject(data).value_or(nowhere), m_timebase.secondsAt(frame)};
    if (lacks(m_pose, frame) || (camera.info().knowsDirection && !sample.lens.isSound))
        sample.lens.eye = nowhere;
    if (lacks(m_subject, frame))
        sample.subject = nowhere;
    sample.changesMode =
        std::ranges::any_of(m_modes, [&](const Column* column) { return changesOn(*column, frame); });
    return sample;
}

Footage SampleReader::footage() const {
    const CameraInfo& info = m_recording.camera().info();
    const CameraLayout layout = logged::layoutOf(m_recording);
    Footage footage{.axes = info.axes,
                    .knowsTime = m_timebase.isKnown(),
                    .knowsDirection = info.knowsDirection,
                    .knowsRoll = knowsRoll(layout),
                    .eye = roundingOfPoint(m_recording, coordinatesOf("eye")),
                    .subject = roundingOfPoint(m_recording, coordinatesOf(info.subject))};
    if (m_recording.rig != nullptr || directionOf(layout) == CameraPart::LookAt)
        footage.lookAt = roundingOfPoint(m_recording, coordinatesOf("look_at"));
    for (const auto& [part, names] : layout.columns) {
        const bool isPose = !names.empty() && std::ranges::count(info.poseColumns, names.front()) > 0;
        if (part == CameraPart::Fov)
            footage.fovStep = angleStepOf(m_recording, layout, part);
        else if (isPose && part != CameraPart::Eye && part != CameraPart::LookAt)
            footage.angleStep = std::max(footage.angleStep, angleStepOf(m_recording, layout, part));
    }
    if (const auto clock = playedColumns(m_recording, std::array{info.clock});
        m_timebase.hasClock() && !clock.empty())
        footage.clockStep = roundingOf(clock).at(largestIn(clock)) * info.secondsPerTick;
    return footage;
}

std::vector<std::string> changesAt(const Recording& recording, FrameIndex frame) {
    constexpr std::size_t mostChanges = 4;
    constexpr double timesNeighbours = 8;
    const CameraInfo& info = recording.camera().info();
    std::vector<std::string> changes;
    forEachColumn(recording, [&](const Column& column) {
        const std::string& name = column.name();
        if (changes.size() == mostChanges || name == "fov" || name == info.clock || name.starts_with("up.") ||
            name.starts_with("look_at.") || std::ranges::count(info.poseColumns, name) > 0)
            return;
        const auto stepTo = [&](FrameIndex row) {
            if (!changesOn(column, row))
                return 0.0;
            return column.type() == ValueType::Text
                       ? 1
                       : std::abs(column[row].number() - column[row - 1].number());
        };
        // The cause may be logged a frame ahead, and a flag may be up for one frame only.
        for (const FrameIndex row : {frame, frame - 1}) {
            if (stepTo(row) >
                timesNeighbours * std::max({stepTo(row - 2), stepTo(row - 1), stepTo(row + 2)})) {
                changes.push_back(fmt::format("{}: {} to {}", name,
                                              ShortText(cellText(column, row - 1)).text(),
                                              ShortText(cellText(column, row)).text()));
                return;
            }
        }
    });
    return changes;
}

} // namespace camscope::diagnosis
