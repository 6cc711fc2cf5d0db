#include "core/model/run/excerpt.h"

#include "camscope/model/simulate.h"
#include "camscope/model/stepper.h"
#include "core/model/edit/bake.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace camscope {
namespace {

/// The inputs, parameters and script of `frames`, with no starting state.
Recording cut(const Recording& baked, FrameRange frames) {
    Recording part;
    part.rig = baked.rig;
    part.frameCount = frames.last - frames.first + 1;
    part.source.name = baked.source.name;
    part.setProvenance(baked.source.provenance);
    // A log's own numbers are its frame numbers. A replay's lie beside them.
    const std::int64_t offset =
        baked.numberOf(frames.first) + (baked.firstNumber == 0 ? baked.source.ownFrameOffset.value_or(0) : 0);
    if (offset != 0 && baked.frameStep == 1 && std::in_range<std::int32_t>(offset))
        part.source.ownFrameOffset = static_cast<std::int32_t>(offset);

    std::ranges::copy_if(baked.settings, std::back_inserter(part.settings), [&](const Setting& setting) {
        return baked.schema()[setting.field].kind != FieldKind::State;
    });
    // Gaps are filled with what the rig was fed, which may come from a frame that is cut away.
    for (const Column& column : baked.columns)
        part.columns.push_back(column.slice(frames.first, part.frameCount).withGaps({}));
    for (const Column& note : baked.notes)
        part.notes.push_back(note.slice(frames.first, part.frameCount));
    for (Edit edit : baked.script) {
        edit.frames = {std::max(edit.frames.first, frames.first) - frames.first,
                       std::min(edit.frames.last, frames.last) - frames.first};
        if (edit.frames.first <= edit.frames.last)
            part.script.push_back(edit);
    }
    return part;
}

/// Adds settings for the state in which `wanted` differs from `current`.
void setState(Recording& part, const FrameData& current, const FrameData& wanted) {
    for (const Field& field : part.schema().fields()) {
        if (field.kind == FieldKind::State && field.editable() && current.get(field) != wanted.get(field)) {
            within("the state at the start of the range cannot be written",
                   [&] { field.require(wanted.get(field)); });
            part.set(field.id, wanted.get(field));
        }
    }
}

/// An excerpt is used as a regression test, so it must reproduce the run that it was cut from exactly.
void requireSameRun(const Recording& part, Stepper& original) {
    const Schema& schema = part.schema();
    const std::vector<FieldId> fields = stateInUse(part, {});
    for (Stepper stepper(part, {}); !stepper.atEnd();) {
        original.stepOrThrow();
        stepper.stepOrThrow();
        for (const FieldId id : fields) {
            if (stepper.data().get(schema[id]) != original.data().get(schema[id])) {
                throw Error(fmt::format("{} depends on frames before the range in a way that a trace cannot "
                                        "hold; start the range earlier",
                                        schema[id].name));
            }
        }
    }
}

} // namespace

Recording excerpt(const Recording& recording, const EditList& edits, FrameRange frames,
                  std::span<const std::string> globs) {
    requireSimulable(recording);
    frames.last = std::min(frames.last, recording.frameCount - 1);
    if (frames.first < 0 || frames.first > frames.last)
        throw Error("the range holds no frame of the recording");

    const Recording baked = bakeEdits(recording, edits);
    Stepper original(baked, {});
    while (original.next() < frames.first)
        original.stepOrThrow();

    Recording part = cut(baked, frames);
    setState(part, part.schema().defaults(), original.data());
    // Rig::start() may change state that was at its default in the original, so this checks once more.
    setState(part, Stepper(part, {}).data(), original.data());
    requireSameRun(part, original);
    return recordRun(part, {}, globs);
}

} // namespace camscope
