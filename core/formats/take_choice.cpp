#include "core/formats/take_choice.h"

#include "camscope/base/error.h"
#include "camscope/model/simulate.h"
#include "core/base/text.h"
#include "core/model/camera/logged_camera.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace camscope {
namespace {

std::size_t findCamera(const Recording& recording, const std::string& name) {
    const std::vector<std::string> names = cameraNames(recording);
    if (names.empty())
        throw Error(fmt::format("there is no camera {}: no column tells cameras apart", inQuotes(name)));
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        throw Error(fmt::format("there is no camera {}; its cameras are {}", inQuotes(name),
                                listOf(names, 8, inQuotes)));
    return static_cast<std::size_t>(found - names.begin());
}

std::size_t takeAmong(std::size_t count, std::size_t number) {
    if (number > count)
        throw Error(fmt::format("there is no take {}: it has {}, counted from 1", number, count));
    return (number == TakeChoice::last ? count : number) - 1;
}

} // namespace

std::size_t parseTake(std::string_view text) {
    if (equalIgnoringCase(text, "last"))
        return TakeChoice::last;
    const std::size_t number = parseNumber<std::size_t>(text).value_or(0);
    if (number == 0)
        throw Error("the take must be a number from 1, or 'last', not " + inQuotes(text));
    return number;
}

std::vector<std::string> cameraNames(const Recording& recording) {
    std::vector<std::string> names;
    if (recording.takes && !recording.takes->table().cameraColumn.empty())
        std::ranges::transform(recording.takes->cameras(), std::back_inserter(names), &Takes::Camera::name);
    return names;
}

std::size_t takeCountOf(const Recording& recording) {
    return recording.takes ? recording.takes->cameras()[recording.take.camera].takes.size() : 1;
}

TakeIndex findTake(const Recording& recording, const TakeChoice& choice) {
    const std::size_t camera = choice.camera ? findCamera(recording, *choice.camera) : recording.take.camera;
    if (!choice.take && camera == recording.take.camera)
        return recording.take;
    const std::size_t count = recording.takes ? recording.takes->cameras()[camera].takes.size() : 1;
    return {camera, takeAmong(count, choice.take.value_or(TakeChoice::last))};
}

Recording withTake(Recording recording, TakeIndex index) {
    if (!recording.takes || index == recording.take)
        return recording;
    showTake(recording, recording.takes, index);
    if (!canSimulate(recording))
        logged::markGaps(recording);
    return recording;
}

Recording narrowedTo(Recording recording, const TakeChoice& choice) {
    const TakeIndex shown =
        findTake(recording, {choice.camera || !recording.takes ? choice.take : std::nullopt, choice.camera});
    if (!recording.takes || choice == TakeChoice())
        return recording;

    const Takes& all = *recording.takes;
    std::vector<FrameIndex> rows;
    for (std::size_t camera = 0; camera < all.cameras().size(); ++camera) {
        const Takes::Camera& own = all.cameras()[camera];
        if ((choice.camera && camera != shown.camera) || choice.take > own.takes.size())
            continue;
        if (!choice.take) {
            rows = own.rows;
            continue;
        }
        const std::size_t take = takeAmong(own.takes.size(), *choice.take);
        for (FrameIndex row = own.ownRows(take).back(); row != Column::noRow; row = all.previous(row))
            rows.push_back(row);
    }
    if (rows.empty())
        findTake(recording, choice); // No camera has that take, which this says.
    std::ranges::sort(rows);

    const auto takes = std::make_shared<const Takes>(all.table().gathered(rows));
    showTake(recording, takes, {0, takes->cameras().front().takes.size() - 1});
    if (!canSimulate(recording))
        logged::markGaps(recording);
    return recording;
}

std::string describeTake(const Takes& takes, TakeIndex index) {
    const Takes::Camera& camera = takes.cameras()[index.camera];
    std::string text = takes.cameras().size() > 1 ? "camera " + inQuotes(camera.name) : "";
    if (camera.takes.size() > 1)
        text += fmt::format("{}take {} of {}", text.empty() ? "" : ", ", index.take + 1, camera.takes.size());
    return text;
}

void showTake(Recording& recording, std::shared_ptr<const Takes> takes, TakeIndex index) {
    const RowTable& table = takes->table();
    const std::vector<FrameIndex> rows = takes->timeline(index);
    const auto isBreak = [](FrameIndex row, FrameIndex next) { return next != row + 1; };
    const bool isRun = std::ranges::adjacent_find(rows, isBreak) == rows.end();
    recording.frameCount = static_cast<FrameIndex>(rows.size());
    const auto partOf = [&](const Column& column) {
        if (isRun && !column.hasGaps())
            return column.slice(rows.front(), recording.frameCount);
        const Field* field = canSimulate(recording) ? recording.schema().find(column.name()) : nullptr;
        return column.gathered(rows, field != nullptr ? field->defaultValue : Value());
    };
    recording.columns.clear();
    recording.notes.clear();
    std::ranges::transform(table.columns, std::back_inserter(recording.columns), partOf);
    std::ranges::transform(table.notes, std::back_inserter(recording.notes), partOf);
    recording.firstNumber = (*takes)[index].firstNumber;
    recording.frameStep = table.frameStep;
    recording.take = index;
    recording.takes = takes->takeCount() > 1 || !table.cameraColumn.empty() ? std::move(takes) : nullptr;
    showOwnNumbers(recording);
}

void showOwnNumbers(Recording& recording) {
    const bool differ = recording.firstNumber != 0 || recording.frameStep != 1;
    const bool fit = std::in_range<std::int32_t>(recording.firstNumber) &&
                     std::in_range<std::int32_t>(recording.numberOf(recording.frameCount));
    recording.source.ownFrameOffset =
        differ && fit ? std::optional(static_cast<std::int32_t>(recording.firstNumber)) : std::nullopt;
}

} // namespace camscope
