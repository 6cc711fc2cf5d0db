#include "core/formats/log/frames/arrange.h"

#include "camscope/base/error.h"
#include "core/formats/log/frames/camera_column.h"
#include "core/formats/log/frames/frame_counter.h"
#include "core/formats/log/frames/line_joiner.h"
#include "core/formats/take_choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace camscope {
namespace {

using Warnings = std::vector<std::string>;
using LinesByCamera = std::vector<std::vector<FrameIndex>>;

LinesByCamera linesByCamera(const RowTable& lines, std::size_t count) {
    const Column* column = lines.findColumn(lines.cameraColumn);
    const std::vector<std::size_t> places =
        column != nullptr ? distinctValues(*column) : std::vector<std::size_t>(count);
    LinesByCamera cameras(std::ranges::max(places) + 1);
    for (std::size_t line = 0; line < count; ++line)
        cameras[places[line]].push_back(static_cast<FrameIndex>(line));
    return cameras;
}

/// Turns what the counter said into frame numbers, and finds its step.
void countFrames(RowTable& lines, const LinesByCamera& cameras, std::size_t count, Warnings& warnings) {
    const bool hasCounter = !lines.numbers.empty();
    lines.numbers.resize(count);
    StepFinder steps;
    int wrapBits = 0;
    for (const std::vector<FrameIndex>& camera : cameras) {
        std::vector<std::int64_t> numbers(camera.size());
        std::iota(numbers.begin(), numbers.end(), 0);
        if (hasCounter)
            std::ranges::transform(camera, numbers.begin(),
                                   [&](FrameIndex line) { return lines.numbers[line]; });
        if (lines.frameStep == 0)
            wrapBits = std::max(wrapBits, unwrapCounter(numbers));
        steps.add(numbers);
        for (std::size_t i = 0; i < camera.size(); ++i)
            lines.numbers[camera[i]] = numbers[i];
    }
    if (wrapBits > 0)
        warnings.push_back(fmt::format(
            "the frame counter wraps at {} bits, so its frames are counted on from there", wrapBits));
    if (lines.frameStep != 0)
        return;
    lines.frameStep = steps.step();
    if (lines.frameStep > 1) {
        warnings.push_back(
            fmt::format("the frame counter goes up by {}, which is taken for one frame; if frames are "
                        "missing instead, add the line '# frame step: 1'",
                        lines.frameStep));
    }
}

void warnOfTakes(const Takes& takes, const Takes::Locator& locate, Warnings& warnings) {
    const std::vector<std::int64_t>& numbers = takes.table().numbers;
    for (const Takes::Camera& camera : takes.cameras()) {
        if (camera.takes.size() == 1)
            continue;
        const FrameIndex row = camera.rows[camera.takes[1].begin];
        warnings.push_back(fmt::format(
            "{}: frame {} follows frame {}, as after a state load, so a new take starts (takes: {})",
            locate(row), numbers[row], camera.takes[0].lastNumber, camera.takes.size()));
        return;
    }
}

void warnOfHoles(const Takes& takes, TakeIndex index, Warnings& warnings) {
    const std::vector<FrameIndex> rows = takes.timeline(index);
    if (const auto hole = std::ranges::find(rows, Column::noRow); hole != rows.end()) {
        warnings.push_back(
            fmt::format("frames with no row are gaps: {} of {}, the first at frame {}",
                        std::ranges::count(rows, Column::noRow), rows.size(),
                        takes[index].firstNumber + (hole - rows.begin()) * takes.table().frameStep));
    }
}

/// A rig takes a step for each frame of each take, whether or not that has a row.
void requireFewEnoughSteps(const Takes& takes) {
    constexpr std::int64_t maxStepsPerRow = 100;
    const std::vector<std::int64_t>& numbers = takes.table().numbers;
    std::int64_t steps = 0;
    for (FrameIndex row = 0; row < std::ssize(numbers); ++row) {
        if (const FrameIndex previous = takes.previous(row); previous != Column::noRow)
            steps += (numbers[row] - numbers[previous]) / takes.table().frameStep;
    }
    if (steps > std::max<std::int64_t>(maxStepsPerRow * std::ssize(numbers), maxFrameCount)) {
        throw Error(
            fmt::format("its takes have {} frames for {} rows, which is past the limit of {} frames a row",
                        steps, numbers.size(), maxStepsPerRow));
    }
}

} // namespace

std::string arrangeLines(RowTable lines, std::span<const std::uint32_t> lineNumbers, Recording& recording) {
    Warnings& warnings = recording.source.warnings;
    const std::size_t count = lineNumbers.size();
    const auto isBreak = [](std::int64_t number, std::int64_t next) { return next != number + 1; };
    const bool isConsecutive = std::ranges::adjacent_find(lines.numbers, isBreak) == lines.numbers.end();
    if (lines.cameraColumn.empty() && (!isConsecutive || lines.numbers.empty()))
        lines.cameraColumn = findCameraColumn(lines);
    if (isConsecutive && lines.cameraColumn.empty() && lines.frameStep <= 1) {
        recording.frameCount = static_cast<FrameIndex>(count);
        recording.firstNumber += lines.numbers.empty() ? 0 : lines.numbers.front();
        recording.columns = std::move(lines.columns);
        recording.notes = std::move(lines.notes);
        showOwnNumbers(recording);
        return {};
    }

    const LinesByCamera cameras = linesByCamera(lines, count);
    countFrames(lines, cameras, count, warnings);
    for (std::int64_t& number : lines.numbers)
        number += recording.firstNumber;

    LineJoiner joiner(lines);
    const auto locateLine = [&](FrameIndex line) { return fmt::format("line {}", lineNumbers[line]); };
    for (const std::vector<FrameIndex>& camera : cameras)
        joiner.add(camera, locateLine);
    const auto locateRow = [&](FrameIndex row) { return locateLine(joiner.firstLines()[row]); };
    recording.source.hasJoinedLines = joiner.hasJoined();
    const auto takes = std::make_shared<const Takes>(
        joiner.hasJoined() ? joiner.rows(recording.rig != nullptr) : lines, locateRow);
    if (recording.rig != nullptr)
        requireFewEnoughSteps(*takes);

    const TakeIndex last{0, takes->cameras().front().takes.size() - 1};
    warnOfTakes(*takes, locateRow, warnings);
    warnOfHoles(*takes, last, warnings);
    showTake(recording, takes, last);
    return lines.cameraColumn;
}

} // namespace camscope
