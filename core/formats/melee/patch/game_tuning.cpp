#include "core/formats/melee/patch/game_tuning.h"

#include "camscope/model/stepper.h"
#include "core/formats/melee/addresses.h"
#include "core/formats/melee/scenery.h"
#include "core/formats/session/session.h"
#include "core/model/edit/edit_arguments.h"
#include "core/rigs/match/rig.h"

#include <algorithm>

namespace camscope::melee {
namespace {

/// Empty if the game can hold it.
std::string_view whyNotHeld(const Recording& recording, const Edit& edit) {
    const Field& field = recording.schema()[edit.field];
    if (field.kind != FieldKind::Parameter)
        return "it is part of what happens in a match, not a setting of the camera";
    if (!isConstant(field) && !isStageNumber(field))
        return "the game sets it anew for each match, from no number that can be changed";
    if (!edit.frames.contains(FrameRange{0, recording.frameCount - 1}))
        return "it covers only part of the match, and the game holds one value throughout";
    return {};
}

const Property* findStageProperty(const Recording& recording) {
    const auto stage = std::ranges::find(recording.source.properties, "Stage", &Property::label);
    return stage == recording.source.properties.end() ? nullptr : &*stage;
}

bool isSameStage(const StageEntry* a, const StageEntry* b) {
    return a != nullptr && b != nullptr && a->kind == b->kind;
}

} // namespace

LeftOut LeftOut::of(const Change& change, std::string reason) {
    return {change.field->name + '=' + toText(Value::ofFloat(change.to)), std::move(reason)};
}

GameTuning GameTuning::of(const Recording& recording, const EditList& edits) {
    if (!isMatchRecording(recording))
        throw Error("this is not Melee's camera; open a replay, a stage file, or a session made from one");
    const Schema& schema = recording.schema();
    FrameData before = settledFrame(recording);
    GameTuning tuning;
    std::map<FieldId, float> values;
    // In a trace, a constant that is not the game's own is part of the tuning.
    for (const Setting& setting : recording.settings) {
        const Field& field = schema[setting.field];
        if (findStageProperty(recording) == nullptr && isConstant(field) &&
            setting.value != field.defaultValue) {
            values[field.id] = setting.value.asFloat();
            before.set(field, field.defaultValue);
        }
    }
    for (const Column& column : recording.columns) {
        if (schema.require(column.name()).kind == FieldKind::Parameter)
            tuning.leftOut.push_back(
                {column.name(), "it is given frame by frame, and the game holds one value throughout"});
    }
    for (const Edit& edit : scriptAnd(recording, edits)) {
        if (const std::string_view reason = whyNotHeld(recording, edit); !reason.empty()) {
            const EditArguments typed = EditArguments::of(recording, {edit});
            tuning.leftOut.push_back(
                {typed.timed.empty() ? typed.settings.front() : typed.timed.front(), std::string(reason)});
        } else {
            values[edit.field] = edit.value.asFloat();
        }
    }

    const auto isEstimated = [&](FieldId field) { return recording.source.estimateAt(field, 0) != nullptr; };
    StageTuning& stage = tuning.stages.emplace_back(StageTuning{
        stageOf(recording), before.as<match::Frame>().parameters.stage,
        slippi::blastZoneIn(recording.source.scenery), !isEstimated(schema.require("stage.offset.y").id)});
    for (const auto& [id, value] : values) {
        (isConstant(schema[id]) ? tuning.constants : stage.changes)
            .push_back({&schema[id], before.get(schema[id]).asFloat(), value, isEstimated(id)});
    }
    return tuning;
}

void GameTuning::addOtherStages(const Session& session) {
    for (const auto& [place, variants] : session.otherTunings) {
        const Recording& recording = *session.recordings.at(place);
        if (!isMatchRecording(recording))
            continue;
        StageTuning other = of(recording, variants.current().active()).stages.front();
        const auto isSame = [&](const StageTuning& own) { return isSameStage(own.entry, other.entry); };
        if (other.entry != nullptr && !other.changes.empty() && std::ranges::none_of(stages, isSame))
            stages.push_back(std::move(other));
    }
}

EditList GameTuning::editsFor(const StageEntry* stage) const {
    EditList edits;
    const auto add = [&](const Change& change) {
        edits.push_back(settingEdit(*change.field, Value::ofFloat(change.to)));
    };
    std::ranges::for_each(constants, add);
    for (const StageTuning& own : stages) {
        if (isSameStage(own.entry, stage))
            std::ranges::for_each(own.changes, add);
    }
    return edits;
}

void keepTuningApart(Recording& run, const Recording& source, const EditList& edits) {
    if (!isMatchRecording(source) || findStageProperty(source) == nullptr)
        return;
    const GameTuning tuning = GameTuning::of(source, edits);
    for (const auto* changes : {&tuning.constants, &tuning.stages.front().changes}) {
        for (const Change& change : *changes) {
            if (run.findColumn(change.field->columnName()) != nullptr)
                continue;
            run.set(change.field->id, Value::ofFloat(change.from));
            run.script.insert(run.script.begin(), settingEdit(*change.field, Value::ofFloat(change.to)));
        }
    }
}

bool isMatchRecording(const Recording& recording) {
    return recording.rig == &match::rig();
}

const StageEntry* stageOf(const Recording& recording) {
    const Property* stage = findStageProperty(recording);
    return stage != nullptr ? stageNamed(stage->text) : nullptr;
}

} // namespace camscope::melee
