#include "core/formats/melee/patch/patch.h"

#include "app/cli/melee.h"
#include "app/cli/output.h"
#include "core/base/text.h"
#include "core/formats/melee/game_files.h"
#include "core/formats/melee/open_melee.h"
#include "core/formats/session/session.h"

#include <nlohmann/json.hpp>

namespace camscope {
namespace {

melee::FoundStage requireOriginal(const Arguments& arguments, const Recording& recording) {
    const melee::StageEntry* stage = melee::stageOf(recording);
    const melee::GameFiles game(arguments.game,
                                stage != nullptr ? stage->id : melee::GameFiles::unknownStage);
    std::optional<melee::FoundStage> found = melee::originalFor(arguments.file, recording, game);
    // A recording that names no stage, such as a trace, goes with whichever stage's file is given last.
    if (!found && stage == nullptr && !arguments.game.empty())
        found = melee::originalFor(arguments.game.back(), recording, game);
    if (!found)
        throw Error(
            printable(arguments.file) + ": a stage file is a copy of yours, so give " +
            (stage != nullptr ? "your disc or " + std::string(stage->stem) + ".dat" : "the stage's file") +
            " with --game");
    return std::move(*found);
}

Json jsonOfPatch(const melee::Patch& patch, const std::string& output) {
    const bool isFile = patch.form == melee::Patch::Form::StageFile;
    Json changes = Json::array();
    for (const melee::Patch::Row& row : patch.rows) {
        changes.push_back({{"field", row.change.field->name},
                           {"stage", row.stage.empty() ? Json() : Json(row.stage)},
                           {"old", toJson(Value::ofFloat(row.change.from))},
                           {"old_is_estimated", row.change.isFromEstimated},
                           {"new", toJson(Value::ofFloat(row.change.to))},
                           {isFile ? "offsets" : "addresses", row.places}});
    }
    Json leftOut = Json::array();
    for (const melee::LeftOut& left : patch.leftOut)
        leftOut.push_back({{"edit", left.edit}, {"reason", left.reason}});
    return {{"output", output},     {"kind", isFile ? "stage_file" : "gecko_code"},
            {"changes", changes},   {"left_out", leftOut},
            {"notes", patch.notes}, {"warning", melee::patchWarning}};
}

} // namespace

ExitStatus writePatch(const Arguments& arguments, const std::string& output) {
    const melee::Patch::Form form = melee::patchFormOf(output);
    Opened opened = openFrames(arguments.file, {}, arguments.mapping);
    if (opened.replay)
        melee::applyGame(opened, arguments.game);
    melee::GameTuning tuning = within(arguments.file, [&] {
        const EditList edits = arguments.edits.resolve(opened.recording);
        // A session that shows what was recorded has its edits apart from the recording.
        const bool hasIdleEdits = opened.session && !opened.session->showsRun();
        EditList all = hasIdleEdits ? opened.session->tuning.current().active() : EditList();
        all.insert(all.end(), edits.begin(), edits.end());
        return melee::GameTuning::of(opened.recording, all);
    });
    if (opened.session)
        tuning.addOtherStages(*opened.session);

    const melee::Patch patch =
        form == melee::Patch::Form::StageFile
            ? melee::patchStage(requireOriginal(arguments, opened.recording), tuning)
            : within(arguments.file, [&] { return melee::makeGeckoCode(tuning, form); });
    std::vector<std::string> inputs = arguments.game;
    inputs.push_back(arguments.file);
    melee::savePatch(patch, output, inputs);
    if (arguments.form == OutputForm::JsonObject)
        printJson(jsonOfPatch(patch, output));
    else
        printText("Wrote " + printable(output) + '\n' + melee::sheetOf(patch));
    printWarnings(arguments.file, opened.recording);
    return ExitStatus::Fine;
}

} // namespace camscope
