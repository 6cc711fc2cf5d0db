#include "app/cli/melee.h"
#include "app/cli/output.h"
#include "camscope/formats/open.h"
#include "core/analysis/score/replay_table.h"
#include "core/base/platform/environment.h"
#include "core/base/text.h"
#include "core/formats/melee/addresses.h"
#include "core/formats/melee/patch/game_tuning.h"
#include "core/formats/overwrite.h"
#include "core/formats/session/session.h"
#include "core/rigs/match/rig.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>
#include <set>

namespace camscope {
namespace {

/// The one of `names` that `typed` is, or else the only one that has it in it.
std::string chooseName(const char* option, const std::string& typed, const std::set<std::string>& names) {
    const auto isSameLetter = [](char a, char b) { return lowerCase(a) == lowerCase(b); };
    std::vector<std::string> matches;
    for (const std::string& name : names) {
        if (equalIgnoringCase(name, typed))
            return name;
        if (!std::ranges::search(name, typed, isSameLetter).empty())
            matches.push_back(name);
    }
    if (matches.size() == 1)
        return matches.front();
    if (matches.empty())
        matches.assign(names.begin(), names.end());
    throw Error(
        fmt::format("{} {}: expected one of {}", option, inQuotes(typed), listOf(matches, matches.size())));
}

const melee::StageEntry* chosenStage(const std::string& typed) {
    std::set<std::string> names;
    for (const melee::StageEntry& stage : melee::allStages())
        names.emplace(stage.name);
    return typed.empty() ? nullptr : melee::stageNamed(chooseName("--stage", typed, names));
}

std::string chosenFighter(const std::string& typed) {
    std::set<std::string> names;
    for (int id = 0; !melee::fighterFileName(id).empty(); ++id)
        names.insert(slippi::fighterData(id).name);
    return typed.empty() ? "" : chooseName("--fighter", typed, names);
}

/// `stage` stands in if the file does not say which its own is.
melee::GameTuning tuningIn(const std::string& file, const melee::StageEntry* stage,
                           std::vector<std::string>& warnings) {
    const Opened opened = openFrames(file);
    melee::GameTuning tuning = within(file, [&] { return melee::GameTuning::of(opened.recording, {}); });
    melee::StageTuning& own = tuning.stages.front();
    if (own.entry == nullptr)
        own.entry = stage;
    if (own.entry == nullptr && !own.changes.empty())
        throw Error(printable(file) +
                    ": it does not say which stage its tuning is for; name that with --stage");
    if (opened.session)
        tuning.addOtherStages(*opened.session);
    for (const melee::LeftOut& left : tuning.leftOut)
        warnings.push_back(fmt::format("{}: {} is left out: {}", file, left.edit, left.reason));
    return tuning;
}

std::vector<ReplayRow> scoreWithProgress(const ReplayBatch& batch) {
    if (!platform::isStandardErrorATerminal())
        return scoreReplays(batch);
    std::vector<ReplayRow> rows = scoreReplays(
        batch, [](double share) { std::cerr << fmt::format("\rScoring: {:3.0f}%", 100 * share); });
    std::cerr << "\r             \r";
    return rows;
}

Json jsonOfTime(const OffScreenTime& time) {
    return {{"off_screen_frames", time.frames},
            {"worst", time.worst ? Json{{"fighter", time.worst->who},
                                        {"frame", time.worst->first},
                                        {"frames", time.worst->frames},
                                        {"added_frames", time.worst->addedFrames}}
                                 : Json()}};
}

Json jsonOfRow(const ReplayRow& row, bool hasEdits) {
    if (!row.error.empty())
        return {{"file", row.file}, {"error", row.error}};
    Json object{{"file", row.file},
                {"stage", row.stage},
                {"stage_id", row.stageId},
                {"stand_in_stage", row.hasStandInStage},
                {"fighters", row.fighters},
                {"frame_count", row.frameCount},
                {"fighter_frames", row.fighterFrames},
                {"warnings", row.warnings},
                {"before", jsonOfTime(row.before)}};
    if (hasEdits)
        object["after"] = jsonOfTime(row.latest());
    return object;
}

Json jsonOfTable(const std::vector<ReplayRow>& rows, const ReplayTotal& total, bool hasEdits) {
    Json object{{"files", Json::array()},
                {"total",
                 {{"scored", total.scored},
                  {"failed", total.failed},
                  {"fighter_frames", total.fighterFrames},
                  {"before", {{"off_screen_frames", total.before}}}}}};
    if (hasEdits)
        object["total"]["after"] = {{"off_screen_frames", total.after}};
    for (const ReplayRow& row : rows)
        object["files"].push_back(jsonOfRow(row, hasEdits));
    return object;
}

std::string textOfTable(const std::vector<ReplayRow>& rows, const ReplayTotal& total, bool hasEdits) {
    const auto figures = [&](const std::string& before, const std::string& after) {
        return hasEdits ? fmt::format("{:>8} {:>8}", before, after) : fmt::format("{:>8}", before);
    };
    std::string text = "Frames on which a fighter is off screen, without KOs, respawns and entrances\n" +
                       fmt::format("{}  {:<20} {:<22} File\n",
                                   figures(hasEdits ? "Before" : "Frames", "After"), "Stage", "Worst moment");
    for (const ReplayRow& row : rows) {
        if (!row.error.empty()) {
            text +=
                fmt::format("{}  {}: {}\n", figures("error", ""), printable(row.file), printable(row.error));
            continue;
        }
        const std::string mark = row.hasStandInStage ? "≈" : "";
        const auto& worst = row.latest().worst;
        text += fmt::format(
            "{}  {:<20} {:<22} {}\n",
            figures(mark + std::to_string(row.before.frames), mark + std::to_string(row.latest().frames)),
            row.stage, worst ? fmt::format("{} from frame {}", worst->frames, worst->first) : "",
            printable(row.file));
    }
    text += fmt::format("{}  in {}{}\n", figures(std::to_string(total.before), std::to_string(total.after)),
                        counted(total.scored, "replay"),
                        total.failed > 0 ? fmt::format("; {} could not be scored", total.failed) : "");
    if (std::ranges::any_of(rows, &ReplayRow::hasStandInStage))
        text += "≈ The stage's bounds are a guess; give your disc with --game.\n";
    return text;
}

bool setsStageNumberOnSeveral(const EditList& edits, const std::vector<ReplayRow>& rows) {
    std::set<std::string_view> stages;
    for (const ReplayRow& row : rows) {
        if (row.error.empty())
            stages.insert(row.stage);
    }
    return stages.size() > 1 && std::ranges::any_of(edits, [](const Edit& edit) {
               return melee::isStageNumber(match::rig().schema()[edit.field]);
           });
}

} // namespace

ExitStatus printScorecard(const Arguments& arguments, const ScorecardArguments& choices) {
    const melee::StageEntry* stage = chosenStage(choices.stage);
    const std::string fighter = chosenFighter(choices.fighter);
    if (!choices.output.empty()) {
        requireOtherFile(choices.output, choices.tuningFile);
        requireSameKind(choices.output);
    }
    std::vector<std::string> warnings;
    const melee::GameTuning tuning =
        choices.tuningFile.empty() ? melee::GameTuning() : tuningIn(choices.tuningFile, stage, warnings);
    EditList given;
    for (const std::string& text : arguments.edits.settings)
        given.push_back(
            within("--set " + inQuotes(text), [&] { return parseSetting(match::rig().schema(), text); }));
    const bool hasEdits = !given.empty() || !choices.tuningFile.empty();

    const auto editsFor = [&](const melee::StageEntry* played) {
        EditList edits = tuning.editsFor(played);
        edits.insert(edits.end(), given.begin(), given.end());
        return edits;
    };
    std::vector<ReplayRow> rows =
        scoreWithProgress({choices.paths,
                           std::make_shared<melee::GameFiles>(
                               arguments.game, stage != nullptr ? std::optional(stage->id) : std::nullopt),
                           editsFor});
    std::erase_if(rows, [&](const ReplayRow& row) {
        return row.error.empty() && ((stage != nullptr && row.stage != stage->name) ||
                                     (!fighter.empty() && std::ranges::count(row.fighters, fighter) == 0));
    });
    if (setsStageNumberOnSeveral(given, rows))
        warnings.emplace_back(
            "--set gives all of these stages the same numbers; choose one with --stage, or use --tuning");

    ReplayTotal total;
    for (const ReplayRow& row : rows)
        total.add(row);
    if (!choices.output.empty())
        saveReplayTable(rows, hasEdits, choices.output);
    if (arguments.form == OutputForm::JsonObject) {
        Json object = jsonOfTable(rows, total, hasEdits);
        object["warnings"] = warnings;
        printJson(object);
    } else {
        if (choices.output != "-")
            printText(textOfTable(rows, total, hasEdits));
        for (const ReplayRow& row : rows) {
            for (const std::string& warning : row.warnings)
                printProblem(fmt::format("{}: warning: {}", row.file, warning));
        }
        for (const std::string& warning : warnings)
            printProblem("warning: " + warning);
    }
    if (total.scored == 0 && total.failed > 0)
        throw Error(printable(rows.front().file) + ": " + rows.front().error);
    return ExitStatus::Fine;
}

} // namespace camscope
