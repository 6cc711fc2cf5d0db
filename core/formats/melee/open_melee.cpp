#include "core/formats/melee/open_melee.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/melee/disc/image.h"
#include "core/formats/melee/game_files.h"
#include "core/formats/melee/patch/game_tuning.h"
#include "core/formats/melee/stage_tour.h"
#include "core/formats/slippi/import.h"
#include "core/formats/slippi/packed_replays.h"
#include "core/formats/slippi/parser.h"
#include "core/formats/slippi/screen_kos.h"

#include <algorithm>

namespace camscope::melee {
namespace {

/// A log may be called .dat too, but does not begin with a zero.
bool mayBeHsdFile(const std::filesystem::path& path, std::string_view start) {
    const std::string extension = path.extension().string();
    return isHsdFile(start) ||
           ((equalIgnoringCase(extension, ".dat") || equalIgnoringCase(extension, ".usd")) &&
            start.starts_with('\0'));
}

Recording recordingOf(const slippi::Replay& replay, const slippi::MatchData& data) {
    Recording recording = slippi::importReplay(replay, data);
    slippi::describeScreenKos(replay, recording);
    return recording;
}

Opened openedOf(slippi::Replay replay) {
    Recording recording = recordingOf(replay, {slippi::stageData(replay.stageId)});
    return {std::move(recording), std::make_shared<const slippi::Replay>(std::move(replay))};
}

FoundStage stageAlone(InputFile& file, const std::filesystem::path& path) {
    std::string bytes = readGameFile(file);
    if (isFighterFile(HsdFile(bytes)))
        throw Error(
            "this is a fighter's file, which has nothing to show alone; give it with a replay, by --game");
    const std::string name = path.filename().string();
    return FoundStage::of(stageOfFile(name), name, std::move(bytes));
}

FoundStage stageOnDisc(InputFile image, const MemberPath& member) {
    const std::unique_ptr<Disc> disc = Disc::ofImage(std::move(image));
    if (!disc->has(member.name))
        throw Error("the disc has no such file");
    return readStage(*disc, member.container.filename().string(), member.name, stageOfFile(member.name));
}

bool holdsSeveralReplays(InputFile& file, const std::string& path) {
    slippi::PackedReplays replays(file, path);
    const std::optional<std::string> first = replays.next();
    return first && !first->empty() && replays.next();
}

bool hasReplayIn(const std::filesystem::path& folder) {
    std::error_code unreadable;
    const std::filesystem::directory_iterator entries(folder, unreadable);
    return std::any_of(begin(entries), end(entries),
                       [](const auto& entry) { return slippi::namesReplay(entry.path()); });
}

PathKind kindOfFile(const std::string& path) {
    InputFile file(path);
    const std::string start(file.peek(512));
    if (isDiscImage(start))
        return PathKind::Disc;
    if (isArchive(start))
        return holdsSeveralReplays(file, path) ? PathKind::Replays : PathKind::Other;
    if (!isHsdFile(start))
        return PathKind::Other;
    const std::string bytes = readGameFile(file);
    const HsdFile contents(bytes);
    return isStageFile(contents)     ? PathKind::StageFile
           : isFighterFile(contents) ? PathKind::FighterFile
                                     : PathKind::Other;
}

} // namespace

bool isMeleeFile(const std::filesystem::path& path, std::string_view start) {
    return start.starts_with(slippi::signature) || slippi::namesReplay(path) || isArchive(start) ||
           isDiscImage(start) || mayBeHsdFile(path, start);
}

Opened readMeleeFile(InputFile& file, const std::filesystem::path& path) {
    const std::string start(file.peek(512));
    if (isDiscImage(start)) {
        Disc::ofImage(std::move(file)); // Refuses a damaged disc, or another game's.
        throw Error("this is a disc; give it with a replay, by --game, or name a stage on it, as in " +
                    printable((path / "GrNBa.dat").string()));
    }
    if (slippi::isPacked(path, start))
        return openedOf(slippi::readOnlyReplay(file, path));
    if (!slippi::namesReplay(path) && mayBeHsdFile(path, start))
        return {tourOf(stageAlone(file, path).matchData())};
    return openedOf(slippi::readReplay(file, path));
}

Opened readMember(const MemberPath& member) {
    InputFile file(member.container);
    if (isArchive(file.peek(512)))
        return openedOf(slippi::readNamedReplay(file, member));
    if (!isDiscImage(file.peek(512)))
        throw Error("cannot be read: " + inQuotes(member.container.string()) +
                    " is not a folder, an archive or a disc");
    return {tourOf(stageOnDisc(std::move(file), member).matchData())};
}

void applyGame(Opened& opened, const GameFiles& game) {
    Recording recording = recordingOf(*opened.replay, game.dataFor(*opened.replay));
    recording.source.name = opened.recording.source.name;
    opened.recording = std::move(recording);
}

void applyGame(Opened& opened, const std::vector<std::string>& game) {
    if (game.empty())
        return;
    const GameFiles files(game, opened.replay ? opened.replay->stageId : GameFiles::unknownStage);
    if (opened.replay)
        applyGame(opened, files);
    else
        opened.recording.source.warnings.emplace_back(
            "--game acts only on a replay; this file keeps its own numbers");
}

PathKind kindOfPath(const std::string& path) {
    std::error_code absent;
    if (std::filesystem::is_directory(path, absent))
        return Disc::isGameFolder(path) && !hasReplayIn(path) ? PathKind::Disc : PathKind::Replays;
    try {
        return std::filesystem::is_regular_file(path, absent) ? kindOfFile(path) : PathKind::Other;
    } catch (const Error&) {
        return PathKind::Other; // Whoever opens it says what is wrong.
    }
}

std::vector<std::pair<const StageEntry*, std::string>> stagesAt(const std::string& path) {
    std::vector<std::pair<const StageEntry*, std::string>> stages;
    const PathKind kind = kindOfPath(path);
    const StageEntry* named = stageOfFile(std::filesystem::path(path).filename().string());
    if (kind == PathKind::StageFile && named != nullptr)
        stages.emplace_back(named, path);
    if (kind != PathKind::Disc)
        return stages;
    try {
        const auto disc =
            std::filesystem::is_directory(path) ? Disc::ofFolder(path) : Disc::ofImage(InputFile(path));
        for (const StageEntry& stage : allStages()) {
            if (const auto name = stageFileOn(*disc, stage.stem))
                stages.emplace_back(&stage, disc->locationOf(path, *name).string());
        }
        return stages;
    } catch (const Error&) {
        return {};
    }
}

std::optional<FoundStage> originalFor(const std::string& location, const Recording& recording,
                                      const GameFiles& game) {
    const std::optional<MemberPath> member = MemberPath::of(location);
    if (member && kindOfPath(member->container.string()) == PathKind::Disc)
        return within(printable(location),
                      [&] { return stageOnDisc(InputFile(member->container), *member); });
    if (kindOfPath(location) == PathKind::StageFile) {
        InputFile file(location);
        return within(printable(location), [&] { return stageAlone(file, location); });
    }
    const StageEntry* stage = stageOf(recording);
    return game.findStage(stage != nullptr ? stage->id : GameFiles::unknownStage);
}

} // namespace camscope::melee
