#include "core/formats/melee/game_files.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/melee/disc/image.h"
#include "core/rigs/match/rig.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bitset>
#include <utility>

namespace camscope::melee {
namespace {

/// The tables of NTSC 1.02.
constexpr std::uint32_t stageIdTable = 0x803E9960;
constexpr int stageIdCount = 286;
constexpr std::uint32_t stageRecordTable = 0x803DFEDC;

std::string fileNameOf(const std::filesystem::path& path) {
    return (path.has_filename() ? path : path.parent_path()).filename().string();
}

std::optional<std::uint32_t> wordAt(Disc& disc, std::optional<std::uint32_t> base, std::uint32_t offset) {
    const auto bytes = base ? disc.readAddress(*base + offset, 4) : std::nullopt;
    return bytes ? std::optional(ByteView(*bytes).u32(0)) : std::nullopt;
}

/// For a stage that is not in our table: the name that the game's program has for its file.
std::string stemInProgram(Disc& disc, int id) {
    const auto kind = id >= 0 && id < stageIdCount ? wordAt(disc, stageIdTable, 12 * id) : std::nullopt;
    const auto name = kind ? wordAt(disc, wordAt(disc, stageRecordTable, 4 * *kind), 0x08) : std::nullopt;
    const std::string text = name ? disc.readAddress(*name, 16).value_or("") : "";
    return text.starts_with('/') ? text.substr(1, text.find_first_of(std::string_view(".\0", 2)) - 1) : "";
}

/// Those of the tournament stages, for when the program is not at hand.
std::vector<CollisionLink> knownLinksOf(StageKind kind) {
    if (kind == StageKind::Fountain)
        return {{0, 3, 1}, {1, 3, 2}, {2, 3, 3}};
    if (kind == StageKind::FinalDestination)
        return {{0, 3, 0}};
    return {};
}

std::vector<CollisionLink> linksInProgram(Disc& disc, StageKind kind) {
    constexpr std::size_t linkBytes = 6;
    constexpr std::uint32_t maxLinks = 1024;
    const auto record = kind == StageKind::Unknown
                            ? std::nullopt
                            : wordAt(disc, stageRecordTable, 4 * static_cast<std::uint32_t>(kind));
    const auto start = wordAt(disc, record, 0x2C);
    const std::uint32_t count = wordAt(disc, record, 0x30).value_or(0);
    const auto bytes =
        start && count <= maxLinks ? disc.readAddress(*start, count * linkBytes) : std::nullopt;
    if (!bytes)
        return knownLinksOf(kind);
    std::vector<CollisionLink> links;
    const ByteView table(*bytes);
    for (std::size_t at = 0; at < table.size(); at += linkBytes)
        links.push_back({table.s16(at), table.s16(at + 2), table.s16(at + 4)});
    return links;
}

/// Leaves out what is not there as a match starts. A mod that has regrouped its lines keeps them all.
std::vector<CollisionLine> linesToDraw(const StageFile& file, StageKind kind) {
    std::vector<CollisionLine> lines = file.lines;
    if (kind == StageKind::YoshisStory && file.groupCount == 2)
        std::erase_if(lines, [](const CollisionLine& line) { return line.group == 0; }); // The cloud.
    if (kind == StageKind::Stadium && file.groupCount == 8) {
        std::erase_if(lines, [](const CollisionLine& line) {
            return (line.group != 4 && line.group != 6) || line.number == 85 || line.number == 111;
        });
    }
    return lines;
}

std::vector<Setting> settingsOf(const match::Stage& camera) {
    std::vector<Setting> settings;
    const auto add = [&](std::string_view name, float value) {
        settings.push_back({match::rig().schema().require(name).id, Value::ofFloat(value)});
    };
    add("stage.bounds.left", camera.bounds.left);
    add("stage.bounds.right", camera.bounds.right);
    add("stage.bounds.top", camera.bounds.top);
    add("stage.bounds.bottom", camera.bounds.bottom);
    add("stage.offset.x", camera.offset.x);
    add("stage.offset.y", camera.offset.y);
    for (const StageParameter& parameter : stageParameters())
        add(parameter.name, camera.*parameter.member);
    return settings;
}

std::string noteOn(const StageFile& file, StageKind kind) {
    std::string note;
    if (!file.hasOwnBounds)
        note += "The file lacks the camera's centre or corners, so the game uses bounds of its own. ";
    if (kind == StageKind::Stadium)
        note += "Only its normal form is drawn. ";
    if (std::ranges::any_of(file.lines, &CollisionLine::isLinked))
        note += "Parts that move are drawn at rest, unless a replay says where they are.";
    return std::string(trimmed(note));
}

/// Fountain of Dreams' first two lines are its side platforms, which a replay may place.
void liftPlatforms(slippi::StageData& stage) {
    for (const CollisionLine& line : stage.collision) {
        if (line.number < std::ssize(stage.movingPlatforms)) {
            stage.movingPlatforms[line.number] = {static_cast<float>(std::min(line.from.x, line.to.x)),
                                                  static_cast<float>(std::max(line.from.x, line.to.x))};
        }
    }
    std::erase_if(stage.collision,
                  [&](const CollisionLine& line) { return line.number < std::ssize(stage.movingPlatforms); });
}

std::bitset<256> charactersIn(const slippi::Replay& replay) {
    std::bitset<256> seen;
    for (const auto& frames : replay.fighters) {
        for (const slippi::FighterFrame& frame : frames) {
            if (frame.present)
                seen.set(frame.character);
        }
    }
    return seen;
}

slippi::FighterData withBox(slippi::FighterData fighter, const CameraBox& box) {
    fighter.lift = box.lift;
    fighter.front = box.front;
    fighter.back = box.back;
    fighter.top = box.top;
    fighter.bottom = box.bottom;
    fighter.radius = box.radius;
    fighter.boxEstimate.clear();
    return fighter;
}

} // namespace

FoundStage FoundStage::of(const StageEntry* entry, const std::string& fileName, std::string bytes) {
    FoundStage found{entry, fileName, fileName, std::move(bytes)};
    found.programLinks = knownLinksOf(found.kind());
    found.contents = readStageFile(HsdFile(found.bytes), found.kind(), found.programLinks);
    return found;
}

slippi::MatchData FoundStage::matchData() const {
    slippi::MatchData data{};
    slippi::StageData& stage = data.stage;
    stage.name = entry != nullptr ? std::string(entry->name) : fileName;
    stage.note = noteOn(contents, kind());
    stage.isKnown = stage.isConfirmed = true;
    stage.settings = settingsOf(contents.camera);
    stage.bounds = contents.camera.bounds;
    stage.blastZone = contents.blastZone;
    stage.centreY = contents.camera.offset.y;
    stage.frontScale = contents.frontScale;
    stage.collision = linesToDraw(contents, kind());
    stage.scale = contents.scale;
    stage.screenFrames = contents.screenFrames;
    data.properties.push_back({"Numbers", "the stage's are from " + place});
    if (contents.hasFixedCamera)
        data.warnings.emplace_back("this stage's file asks for the game's fixed camera, so the game does not "
                                   "use the one that is shown here");
    if (entry != nullptr) {
        stage.movingPlatforms = slippi::stageData(entry->id).movingPlatforms;
        if (!entry->unmodelled.empty())
            data.warnings.push_back(
                fmt::format("{} {}, which is not shown here", entry->name, entry->unmodelled));
    }
    return data;
}

std::optional<std::string> stageFileOn(const Disc& disc, std::string_view stem) {
    // A game that is set to English takes the .usd, where there is one.
    for (const char* extension : {".usd", ".dat"}) {
        if (std::string name = std::string(stem) + extension; !stem.empty() && disc.has(name))
            return name;
    }
    return std::nullopt;
}

FoundStage readStage(Disc& disc, const std::string& discName, const std::string& fileName,
                     const StageEntry* entry) {
    FoundStage found{entry, fileName, fileName + " in " + discName, disc.read(fileName)};
    found.programLinks = linksInProgram(disc, found.kind());
    found.contents = readStageFile(HsdFile(found.bytes), found.kind(), found.programLinks);
    return found;
}

GameFiles::GameFiles(const std::vector<std::string>& paths, std::optional<int> unnamedStage) {
    for (const std::string& path : paths)
        m_layers.push_back(within(printable(path), [&] { return openLayer(path, unnamedStage); }));
}

GameFiles::Layer GameFiles::openLayer(const std::string& path, std::optional<int> unnamedStage) {
    if (std::error_code absent; std::filesystem::is_directory(path, absent))
        return {path, Disc::ofFolder(path)};
    InputFile input(path);
    if (isDiscImage(input.peek(512)))
        return {path, Disc::ofImage(std::move(input))};
    if (!isHsdFile(input.peek(512)))
        throw Error("offset 0x0: this is no disc image (ISO, RVZ, CISO or GCZ), stage file or fighter file");

    Layer layer{.path = path, .bytes = readGameFile(input)};
    const HsdFile file(layer.bytes);
    if (isStageFile(file)) {
        const StageEntry* entry = stageOfFile(fileNameOf(path));
        layer.stage = entry != nullptr ? entry->id : unnamedStage;
        if (!layer.stage)
            throw Error(
                "its name does not say which stage it is; begin it as the game does, as in GrNBa-wide.dat");
        readStageFile(file, StageKind::Unknown); // So that a damaged one is refused even if it is not needed.
    } else if (isFighterFile(file)) {
        layer.fighter = fighterOfFile(file, fileNameOf(path));
        if (!layer.fighter)
            throw Error("it does not say which fighter it is; name it as the game does, such as PlFx.dat");
        readCameraBox(file);
    } else {
        throw Error("it has neither a stage's camera nor a fighter's, as GrNBa.dat and PlFx.dat do");
    }
    return layer;
}

std::optional<FoundStage> GameFiles::stageIn(const Layer& layer, int id) {
    const StageEntry* entry = stageWithId(id);
    if (layer.disc) {
        const auto name = stageFileOn(*layer.disc, entry != nullptr ? std::string(entry->stem)
                                                                    : stemInProgram(*layer.disc, id));
        if (!name)
            return std::nullopt;
        return within(printable(*name),
                      [&] { return readStage(*layer.disc, fileNameOf(layer.path), *name, entry); });
    }
    const StageEntry* own = layer.stage ? stageWithId(*layer.stage) : nullptr;
    if (layer.stage == id || (own != nullptr && entry != nullptr && own->kind == entry->kind))
        return FoundStage::of(entry, fileNameOf(layer.path), layer.bytes);
    return std::nullopt;
}

std::optional<FoundStage> GameFiles::findStage(int id) const {
    const std::scoped_lock lock(m_mutex);
    for (std::size_t i = m_layers.size(); i-- > 0;) {
        if (auto found = within(printable(m_layers[i].path), [&] { return stageIn(m_layers[i], id); }))
            return found;
    }
    return std::nullopt;
}

std::optional<CameraBox> GameFiles::findBox(int internalId) const {
    const std::scoped_lock lock(m_mutex);
    if (const auto known = m_boxes.find(internalId); known != m_boxes.end())
        return known->second;
    const std::string name = fighterFileName(internalId);
    std::optional<CameraBox> box;
    for (std::size_t i = m_layers.size(); !box && i-- > 0;) {
        const Layer& layer = m_layers[i];
        if (layer.fighter == internalId) {
            box = readCameraBox(HsdFile(layer.bytes));
        } else if (layer.disc && !name.empty() && layer.disc->has(name)) {
            box = within(printable(layer.path) + ": " + name,
                         [&] { return readCameraBox(HsdFile(layer.disc->read(name))); });
        }
    }
    return m_boxes[internalId] = box;
}

slippi::MatchData GameFiles::stageDataFor(int id) const {
    const std::scoped_lock lock(m_mutex);
    if (const auto known = m_stages.find(id); known != m_stages.end())
        return known->second;
    slippi::MatchData data{slippi::stageData(id)};
    if (const auto found = findStage(id)) {
        data = found->matchData();
        const auto isUnnamed = stageOfFile(found->fileName) == nullptr && found->place == found->fileName;
        if (isUnnamed && found->entry != nullptr)
            data.properties.back().detail =
                "Its name does not say which stage it is, so it is taken for this one.";
    } else if (std::ranges::any_of(m_layers, [](const Layer& layer) { return !layer.fighter; })) {
        const StageEntry* entry = stageWithId(id);
        data.warnings.push_back(fmt::format(
            "the game's files that were given lack {}, so the stage's numbers are the built-in ones",
            entry != nullptr ? fmt::format("{} ({}.dat)", entry->name, entry->stem)
                             : fmt::format("stage {}", id)));
    }
    return m_stages[id] = data;
}

slippi::MatchData GameFiles::dataFor(const slippi::Replay& replay) const {
    slippi::MatchData data = stageDataFor(replay.stageId);
    if (m_layers.empty())
        return data;
    if (replay.hasPlatformEvents)
        liftPlatforms(data.stage);
    std::vector<std::string> names;
    const std::bitset<256> characters = charactersIn(replay);
    for (int id = 0; std::cmp_less(id, characters.size()); ++id) {
        if (const auto box = characters[id] ? findBox(id) : std::nullopt) {
            data.ownFighters[id] = withBox(slippi::fighterData(id), *box);
            names.push_back(data.ownFighters[id].name);
        }
    }
    if (!names.empty())
        data.properties.push_back(
            {"Boxes", fmt::format("from the game's files for {}", fmt::join(names, ", "))});
    return data;
}

} // namespace camscope::melee
