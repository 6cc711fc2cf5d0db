#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/launch/inputs.h"
#include "camscope/formats/open.h"
#include "camscope/model/simulate.h"
#include "core/analysis/score/replay_score.h"
#include "core/base/text.h"
#include "core/formats/melee/open_melee.h"
#include "core/formats/session/session.h"
#include "core/formats/slippi/screen_kos.h"
#include "core/model/camera/conventions.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/pose.h"
#include "core/model/camera/timebase.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace camscope {
namespace {

using slippi::FighterFrame;
using slippi::Replay;

struct Info {
    std::string file;
    Opened opened;
    std::optional<ReplayScore> score;
    std::vector<slippi::ScreenKo> screenKos{};
};

Info gather(const Arguments& arguments) {
    Info info{std::filesystem::path(arguments.file).filename().string(),
              openSource(arguments.file, {}, arguments.mapping), std::nullopt};
    melee::applyGame(info.opened, arguments.game);
    Recording& recording = info.opened.recording;
    recording = withChosenTake(arguments.file, std::move(recording), arguments.take);
    const EditList edits = within(arguments.file, [&] { return arguments.edits.resolve(recording); });
    if (info.opened.replay)
        info.screenKos = slippi::measureScreenKos(*info.opened.replay, recording, edits);
    if (!info.opened.replay || whyNotScored(*info.opened.replay))
        return info;
    try {
        info.score = scoreReplay(*info.opened.replay, recording, edits);
    } catch (const Error& fault) {
        // A bad edit is bad usage, but a damaged replay is still worth describing.
        if (!edits.empty())
            throw fault.within(arguments.file);
        recording.source.warnings.push_back(fmt::format("it cannot be scored: {}", fault.what()));
    }
    return info;
}

Json jsonOf(const Confusion& counts) {
    return {{"tp", counts.truePositives},
            {"fp", counts.falsePositives},
            {"fn", counts.falseNegatives},
            {"tn", counts.trueNegatives}};
}

Json playersOf(const Replay& replay) {
    Json players = Json::array();
    for (int i = 0; i < slippi::portCount; ++i) {
        if (const slippi::Player& player = replay.players[i]; player.type != slippi::Player::Type::Empty) {
            players.push_back({{"port", i + 1},
                               {"external_character", player.externalCharacter},
                               {"type", static_cast<int>(player.type)},
                               {"nametag", player.nameTag},
                               {"display_name", player.displayName}});
        }
    }
    return players;
}

Json fightersOf(const Replay& replay) {
    Json fighters = Json::array();
    for (int slot = 0; slot < slippi::fighterCount; ++slot) {
        const std::vector<FighterFrame>& frames = replay.fighters[slot];
        if (frames.empty())
            continue;
        std::set<int> characters;
        for (const FighterFrame& frame : frames) {
            if (frame.present)
                characters.insert(frame.character);
        }
        const auto offScreen = std::ranges::count_if(frames, &FighterFrame::offScreen);
        fighters.push_back({{"port", slot / 2 + 1},
                            {"follower", slot % 2},
                            {"internal_characters", characters},
                            {"frames", std::ranges::count_if(frames, &FighterFrame::present)},
                            {"offscreen_frames", replay.hasOffScreenBit ? Json(offScreen) : Json()}});
    }
    return fighters;
}

Json jsonOf(const std::vector<slippi::ScreenKo>& screenKos) {
    Json list = Json::array();
    for (const slippi::ScreenKo& ko : screenKos) {
        list.push_back({{"frame", ko.frames.first},
                        {"last_frame", ko.frames.last},
                        {"subject", ko.subject},
                        {"median_error", ko.medianError},
                        {"max_error", ko.maxError}});
    }
    return list;
}

Json jsonOf(const Replay& replay, const std::optional<ReplayScore>& score) {
    const bool hasFrames = replay.frameCount > 0;
    std::int64_t postFrames = 0;
    for (const auto& frames : replay.fighters)
        postFrames += std::ranges::count_if(frames, &FighterFrame::present);
    return {{"frame_count", replay.frameCount},
            {"version", replay.versionText()},
            {"stage_id", replay.stageId},
            {"first_frame", hasFrames ? Json(slippi::firstFrameNumber) : Json()},
            {"last_frame", hasFrames ? Json(slippi::firstFrameNumber + replay.frameCount - 1) : Json()},
            {"is_teams", replay.isTeams},
            {"is_pal", replay.isPal ? Json(*replay.isPal) : Json()},
            {"has_game_end", replay.hasGameEnd},
            {"has_metadata", replay.hasMetadata},
            {"rollback_frames", replay.rollbackFrames},
            {"post_frame_count", postFrames},
            {"players", playersOf(replay)},
            {"fighters", fightersOf(replay)},
            {"score", score ? Json{{"camera", jsonOf(score->camera)}, {"baseline", jsonOf(score->baseline)}}
                            : Json()}};
}

std::vector<std::string> columnNames(const Recording& recording) {
    std::vector<std::string> names;
    std::ranges::transform(recording.columns, std::back_inserter(names), &Column::name);
    return names;
}

/// Those of the camera that is shown.
std::vector<Takes::Take> takesOf(const Recording& recording) {
    if (recording.takes)
        return recording.takes->cameras()[recording.take.camera].takes;
    return {
        {0, static_cast<std::size_t>(recording.frameCount), recording.firstNumber, recording.lastNumber()}};
}

Json takesJsonOf(const Recording& recording) {
    Json takes = Json::array();
    for (const Takes::Take& take : takesOf(recording))
        takes.push_back({{"first_frame", take.firstNumber},
                         {"last_frame", take.lastNumber},
                         {"rows", take.end - take.begin}});
    const std::vector<std::string> cameras = cameraNames(recording);
    return {{"frame_step", recording.frameStep},
            {"takes", takes},
            {"take", recording.take.take + 1},
            {"cameras", cameras},
            {"camera", cameras.empty() ? Json() : Json(cameras[recording.take.camera])}};
}

Json summaryOf(const Recording& recording) {
    return {{"rig", canSimulate(recording) ? Json(recording.rig->info().name) : Json()},
            {"standing", nameOf(recording.source.provenance)},
            {"frame_count", recording.frameCount},
            {"first_frame", recording.firstNumber},
            {"last_frame", recording.lastNumber()}};
}

/// As --at takes it.
std::string textOf(const Recording& recording, const Edit& edit) {
    const FrameRange rows = edit.frames;
    std::string frames = std::to_string(recording.numberOf(rows.first));
    if (rows.last != rows.first)
        frames += rows.last == FrameRange::open ? ".." : fmt::format("..{}", recording.numberOf(rows.last));
    return fmt::format("{}:{}={}", frames, recording.schema()[edit.field].name, toText(edit.value));
}

Json jsonOf(const Session& session) {
    const Recording& a = session.recordingA();
    Json recordings = Json::array();
    for (const RecordingPtr& recording : session.recordings) {
        Json& entry = recordings.emplace_back(summaryOf(*recording));
        entry["name"] = recording->source.name;
    }
    Json variants = Json::array();
    for (const Variant& variant : session.tuning.variants) {
        Json edits = Json::array();
        for (const ListedEdit& listed : variant.edits)
            edits.push_back({{"edit", textOf(a, listed.edit)}, {"on", listed.isOn}});
        variants.push_back(
            {{"name", variant.name}, {"chosen", &variant == &session.tuning.current()}, {"edits", edits}});
    }
    Json bookmarks = Json::array();
    for (const Bookmark& bookmark : session.bookmarks)
        bookmarks.push_back({{"frame", a.numberOf(bookmark.frame)}, {"note", bookmark.note}});
    const std::optional<Property>& evidence = a.source.evidence;
    return {{"recordings", recordings},
            {"variants", variants},
            {"bookmarks", bookmarks},
            {"cursor", a.numberOf(session.cursor)},
            {"saved_evidence",
             evidence
                 ? Json{{"label", evidence->label}, {"text", evidence->text}, {"detail", evidence->detail}}
                 : Json()}};
}

Json jsonOf(const Info& info) {
    const Recording& recording = info.opened.recording;
    Json object = summaryOf(recording);
    object.update(takesJsonOf(recording));
    object["warnings"] = recording.source.warnings;
    if (info.opened.session)
        object.update(jsonOf(*info.opened.session));
    if (!canSimulate(recording)) {
        const CameraLayout layout = logged::layoutOf(recording);
        const Timebase timebase(recording);
        object["convention"] = layout.convention ? Json(infoOf(*layout.convention).name) : Json();
        object["needs_convention"] = awaitsConvention(layout);
        object["rate"] = timebase.isKnown() ? Json(timebase.rate()) : Json();
        object["reading"] = Json::object();
        for (const Property& property : recording.source.properties)
            object["reading"][property.label] = property.text;
        object["needs_mapping"] = info.opened.needsMapping();
        object["columns"] = columnNames(recording);
        for (const Column& column : recording.columns)
            object["column_types"][column.name()] = nameOf(column.type());
    }
    if (info.opened.replay) {
        object.update(jsonOf(*info.opened.replay, info.score));
        object["screen_kos"] = jsonOf(info.screenKos);
    }
    return object;
}

std::string textOf(const Confusion& counts) {
    return fmt::format("F1 {}, precision {}, recall {} (tp {}, fp {}, fn {}, tn {})", ratioText(counts.f1()),
                       ratioText(counts.precision()), ratioText(counts.recall()), counts.truePositives,
                       counts.falsePositives, counts.falseNegatives, counts.trueNegatives);
}

std::string lineOf(std::string_view label, const std::string& value) {
    return fmt::format("{:<9} {}\n", printable(label), printable(value));
}

std::string takesTextOf(const Recording& recording) {
    constexpr std::size_t maxListed = 12;
    std::string text;
    if (const std::vector<std::string> cameras = cameraNames(recording); !cameras.empty()) {
        text += lineOf("Cameras", fmt::format("{}, by the column {}", listOf(cameras, maxListed, inQuotes),
                                              inQuotes(recording.takes->table().cameraColumn)));
    }
    const std::vector<Takes::Take> takes = takesOf(recording);
    for (std::size_t i = 0; takes.size() > 1 && i < takes.size(); ++i) {
        const bool isShown = i == recording.take.take;
        if (i >= maxListed && !isShown)
            continue;
        const std::size_t rows = takes[i].end - takes[i].begin;
        text += lineOf(fmt::format("Take {}", i + 1),
                       fmt::format("frames {} to {}, from {} of its own{}", takes[i].firstNumber,
                                   takes[i].lastNumber, counted(rows, "row"),
                                   isShown ? " (described here)" : ""));
    }
    return takes.size() > maxListed
               ? text + lineOf("Takes", fmt::format("{} in all; --json has each", takes.size()))
               : text;
}

std::string textOf(const Session& session) {
    const Recording& a = session.recordingA();
    std::string text;
    if (const std::optional<Property>& evidence = a.source.evidence)
        text += lineOf(evidence->label, fmt::format("as saved: {}. {}", evidence->text, evidence->detail));
    for (const RecordingPtr& recording : session.recordings) {
        text += lineOf("Recording", fmt::format("{}: {}, {} frames{}", recording->source.name,
                                                nameOf(recording->source.provenance), recording->frameCount,
                                                recording.get() == &a ? " (A)" : ""));
    }
    for (const Variant& variant : session.tuning.variants) {
        text += lineOf("Variant", fmt::format("{}{}{}", variant.name,
                                              &variant == &session.tuning.current() ? " (chosen)" : "",
                                              variant.edits.empty() ? ": no edits" : ""));
        for (const ListedEdit& listed : variant.edits)
            text += lineOf("", textOf(a, listed.edit) + (listed.isOn ? "" : " (off)"));
    }
    for (const Bookmark& bookmark : session.bookmarks)
        text += lineOf("Bookmark", fmt::format("frame {}: {}", a.numberOf(bookmark.frame), bookmark.note));
    return text + lineOf("Cursor", fmt::format("frame {}", a.numberOf(session.cursor)));
}

std::string textOf(const Info& info) {
    const Recording& recording = info.opened.recording;
    const SourceInfo& source = recording.source;
    const std::shared_ptr<const Replay>& replay = info.opened.replay;
    std::string text;
    const auto line = [&](std::string_view label, const std::string& value) { text += lineOf(label, value); };

    line("File", info.opened.session ? info.file + ", a session" : source.name);
    const CameraInfo& rig = recording.camera().info();
    line("Rig", canSimulate(recording) ? fmt::format("{}: {}", rig.name, rig.title) : "none");
    line("Camera", fmt::format("{}. {}", nameOf(source.provenance), source.summary));
    if (replay && replay->frameCount > 0) {
        line("Frames", fmt::format("{}, numbered {} to {} in the replay and 1 to {} here", replay->frameCount,
                                   slippi::firstFrameNumber,
                                   slippi::firstFrameNumber + replay->frameCount - 1, replay->frameCount));
    } else if (recording.firstNumber != 0 || recording.frameStep != 1) {
        line("Frames", fmt::format("{}, numbered {} to {}", recording.frameCount, recording.firstNumber,
                                   recording.lastNumber()));
    } else {
        line("Frames", std::to_string(recording.frameCount));
    }
    if (const Timebase timebase(recording); timebase.hasClock()) {
        line("Length", fmt::format("{:.6g} s, at {:.4g} frames a second",
                                   timebase.secondsAt(recording.frameCount - 1), timebase.rate()));
    }
    text += takesTextOf(recording);
    for (const Column& note : recording.notes)
        line("Notes", note.name());
    if (!canSimulate(recording))
        line("Columns", fmt::format("{}", fmt::join(columnNames(recording), " ")));
    for (const Property& property : source.properties)
        line(property.label, property.text);
    for (const Actor& actor : source.cast)
        line("Cast", fmt::format("{} is {}", recording.schema()[actor.group].title, actor.name));
    if (info.score) {
        line("Score", textOf(info.score->camera) + " against the game's off-screen bit");
        line("Baseline", textOf(info.score->baseline) + " by the bounds alone");
    } else if (replay) {
        line("Score",
             fmt::format("none, since {}", whyNotScored(*replay).value_or("the rig stops part-way")));
    }
    if (info.opened.session)
        text += textOf(*info.opened.session);
    for (const std::string& warning : source.warnings)
        line("Warning", warning);
    return text;
}

} // namespace

ExitStatus printInfo(const Arguments& arguments) {
    const Info info = gather(arguments);
    if (arguments.form == OutputForm::JsonObject)
        printJson(jsonOf(info));
    else
        printText(textOf(info));
    return ExitStatus::Fine;
}

} // namespace camscope
