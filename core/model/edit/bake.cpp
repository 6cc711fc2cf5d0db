#include "core/model/edit/bake.h"

#include "camscope/model/stepper.h"

#include <algorithm>

namespace camscope {
namespace {

bool isScripted(const Recording& recording, FieldId field) {
    return std::ranges::count(recording.script, field, &Edit::field) > 0;
}

bool fitsSetting(const Recording& recording, const Field& field, FrameRange frames) {
    if (field.kind == FieldKind::State)
        return frames == FrameRange{0, 0};
    return field.kind == FieldKind::Parameter && frames.contains({0, recording.frameCount - 1}) &&
           recording.findColumn(field.columnName()) == nullptr;
}

bool fitsColumn(const Recording& recording, const Field& field) {
    if (field.kind != FieldKind::Input && !field.perFrame)
        return false;
    // A new column would stop the field from following another, and a column cannot set an implied flag.
    if (field.follows && recording.findColumn(field.name) == nullptr)
        return false;
    return !field.implies || settledFrame(recording).get(recording.schema()[*field.implies]).bits() != 0;
}

std::vector<bool> gapsAfter(const Edit& edit, const Column& column) {
    std::vector<bool> gaps(column.hasGaps() ? column.size() : 0);
    // A gap repeats the cell before it, so a gap just after the edit must be filled with the old value.
    for (FrameIndex frame = 0; frame < std::ssize(gaps); ++frame)
        gaps[frame] = column.isGap(frame) && !edit.frames.contains(frame) && !edit.frames.contains(frame - 1);
    return gaps;
}

void writeColumn(Recording& recording, const Field& field, const Edit& edit) {
    const auto old = std::ranges::find(recording.columns, field.columnName(), &Column::name);
    std::vector<std::uint32_t> cells;
    if (old != recording.columns.end()) {
        const Column fed = old->narrowedTo(field.type);
        cells.assign(fed.cells().begin(), fed.cells().end());
    } else {
        cells.assign(static_cast<std::size_t>(recording.frameCount),
                     settledFrame(recording).get(field).bits());
    }

    const FrameIndex last = std::min(edit.frames.last, recording.frameCount - 1);
    for (FrameIndex frame = edit.frames.first; frame <= last; ++frame)
        cells[static_cast<std::size_t>(frame)] = edit.value.bits();

    Column column(field.columnName(), field.type, std::move(cells),
                  old != recording.columns.end() ? gapsAfter(edit, *old) : std::vector<bool>());
    if (old != recording.columns.end())
        *old = std::move(column);
    else
        recording.columns.push_back(std::move(column));
    if (field.kind == FieldKind::Input)
        std::erase_if(recording.settings, [&](const Setting& setting) { return setting.field == field.id; });
}

} // namespace

Recording bakeEdits(const Recording& recording, const EditList& edits) {
    Recording baked = recording;
    baked.tolerance.reset();
    baked.takes.reset();
    baked.take = {};
    baked.setMode(RunMode::Simulate);
    std::erase_if(baked.columns, [](const Column& column) { return !column.isInput(); });

    for (const Edit& edit : edits) {
        const Field& field = recording.schema()[edit.field];
        // The script overrides settings and columns, so an edit of a scripted field must go at the end of the
        // script.
        const bool mustFollowScript = isScripted(baked, field.id);
        if (!mustFollowScript && fitsSetting(baked, field, edit.frames))
            baked.set(field.id, edit.value);
        else if (!mustFollowScript && fitsColumn(baked, field))
            writeColumn(baked, field, edit);
        else
            baked.script = withEdit(std::move(baked.script), edit);
    }
    return baked;
}

} // namespace camscope
