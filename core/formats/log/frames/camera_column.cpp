#include "core/formats/log/frames/camera_column.h"

#include "core/formats/log/columns/column_names.h"
#include "core/model/camera/logged_camera.h"

#include <algorithm>
#include <unordered_set>

namespace camscope {
namespace {

/// The lines that have an eye, or all if there is none. The others are about something else.
std::vector<FrameIndex> linesWithEye(const RowTable& lines, FrameIndex count) {
    const Column* eye = lines.findColumn(logged::cameraColumns.front());
    std::vector<FrameIndex> found;
    for (FrameIndex line = 0; line < count; ++line) {
        if (eye == nullptr || !eye->isGap(line))
            found.push_back(line);
    }
    return found;
}

bool tellsApart(const Column& column, std::span<const std::int64_t> numbers,
                std::span<const FrameIndex> lines) {
    const bool hasUsualName = isCameraName(column.name());
    const std::vector<std::size_t> cameras = distinctValues(column);
    std::size_t repeats = 0;
    std::size_t changes = 0;
    std::size_t changesAtRepeat = 0;
    std::size_t changesAtReturn = 0;
    std::unordered_set<std::size_t> seen{cameras[lines.front()]};
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const bool isChange = cameras[lines[i]] != cameras[lines[i - 1]];
        const std::int64_t rise = numbers.empty() ? 1 : numbers[lines[i]] - numbers[lines[i - 1]];
        repeats += rise == 0 ? 1 : 0;
        changes += isChange ? 1 : 0;
        changesAtRepeat += isChange && rise == 0 ? 1 : 0;
        changesAtReturn += isChange && rise <= 0 ? 1 : 0;
        seen.insert(cameras[lines[i]]);
    }
    // A counter of lines tells them apart too, but none of its values comes again.
    const bool recurs = 2 * seen.size() <= lines.size();
    if (numbers.empty())
        return hasUsualName && recurs && 4 * changes >= 3 * lines.size();
    if (hasUsualName)
        return 2 * changesAtRepeat > repeats || (changes > 0 && changesAtReturn == changes);
    const bool framesMove = numbers[lines.front()] != numbers[lines.back()];
    return recurs && framesMove && 4 * repeats >= lines.size() && 10 * changesAtRepeat >= 9 * repeats;
}

} // namespace

std::string findCameraColumn(const RowTable& lines) {
    std::vector<const Column*> candidates;
    for (const std::vector<Column>* list : {&lines.notes, &lines.columns}) {
        for (const Column& column : *list) {
            const bool isLabel =
                !isReal(column.type()) && !logged::isCameraColumn(column.name()) && !column.isInput();
            if (isCameraName(column.name()) || (isLabel && !lines.numbers.empty()))
                candidates.push_back(&column);
        }
    }
    if (candidates.empty())
        return {};
    // Of those with no usual name, a word is likelier than a number.
    std::ranges::stable_sort(candidates, {}, [](const Column* column) {
        return std::pair(!isCameraName(column->name()), column->type() != ValueType::Text);
    });
    const std::vector<FrameIndex> withEye = linesWithEye(lines, candidates.front()->size());
    const auto repeats = [&](FrameIndex a, FrameIndex b) { return lines.numbers[b] <= lines.numbers[a]; };
    if (withEye.empty() ||
        (!lines.numbers.empty() && std::ranges::adjacent_find(withEye, repeats) == withEye.end()))
        return {};
    const auto found = std::ranges::find_if(
        candidates, [&](const Column* column) { return tellsApart(*column, lines.numbers, withEye); });
    return found == candidates.end() ? std::string() : (*found)->name();
}

} // namespace camscope
