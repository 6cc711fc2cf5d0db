#include "core/formats/melee/melee_data.h"

#include "core/rigs/match/rig.h"
#include "resources/embedded.h"

#include <nlohmann/json.hpp>

#include <map>

namespace camscope::slippi {
namespace {

using Json = nlohmann::ordered_json;

constexpr int fallbackId = -1;

match::Rect rectIn(const Json& values, const std::string& prefix) {
    return {values.at(prefix + "left"), values.at(prefix + "right"), values.at(prefix + "top"),
            values.at(prefix + "bottom")};
}

void readSettings(const Json& entry, StageData& stage) {
    const Schema& schema = match::rig().schema();
    for (const char* key : {"bounds", "lens", "tracking", "gains"}) {
        const Json& group = entry.at(key);
        const std::string estimateNote = group.value("estimated", stage.isConfirmed ? "" : stage.note);
        for (const auto& [name, number] : group.at("values").items()) {
            if (!name.starts_with("stage."))
                continue;
            const FieldId field = schema.require(name).id;
            stage.settings.push_back({field, Value::ofFloat(number)});
            if (!estimateNote.empty())
                stage.estimates.push_back({field, {}, estimateNote});
        }
    }
}

StageData readStage(const Json& entry) {
    StageData stage;
    stage.name = entry.at("name");
    stage.note = entry.value("note", "");
    stage.isKnown = entry.contains("id");
    stage.isScored = entry.at("scored");
    stage.isConfirmed = stage.isKnown && !stage.note.starts_with("Unconfirmed");
    readSettings(entry, stage);
    stage.bounds = rectIn(entry["bounds"]["values"], "stage.bounds.");
    stage.blastZone = rectIn(entry.at("blast_zone").at("values"), "blast.");
    stage.centreY = entry["bounds"]["values"].at("stage.offset.y");
    stage.frontScale = entry["tracking"]["values"].at("front_scale");
    stage.isFrontScaleEstimated = !stage.isConfirmed || entry["tracking"].contains("estimated");

    for (const Json& corner : entry.value("/ground/polygon"_json_pointer, Json::array()))
        stage.ground.push_back({corner.at(0), corner.at(1), 0});
    for (const Json& platform : entry.value("/platforms/left_right_y"_json_pointer, Json::array()))
        stage.platforms.push_back({platform.at(0), platform.at(1), platform.at(2)});
    for (const Json& platform : entry.value("/platforms/moving_left_right"_json_pointer, Json::array()))
        stage.movingPlatforms.push_back({platform.at(0), platform.at(1)});
    return stage;
}

FighterData readFighter(const Json& entry) {
    const Json& box = entry.at("camera_box").at("values");
    return {.name = entry.at("name"),
            .isKnown = entry.contains("internal_id"),
            .lift = box.at("lift"),
            .front = box.at("front"),
            .back = box.at("back"),
            .top = box.at("top"),
            .bottom = box.at("bottom"),
            .radius = box.at("radius"),
            .boneHeight = entry.at("bone_height").at("value"),
            .boxEstimate = entry["camera_box"].value("estimated", ""),
            .boneEstimate = entry["bone_height"].value("estimated", "")};
}

template <class Data>
std::map<int, Data> readTable(std::string_view path, const char* listKey, const char* idKey,
                              Data (*read)(const Json&)) {
    const Json file = Json::parse(embeddedText(path));
    std::map<int, Data> table{{fallbackId, read(file.at("fallback"))}};
    for (const Json& entry : file.at(listKey))
        table.emplace(entry.at(idKey), read(entry));
    return table;
}

} // namespace

const StageData& stageData(int id) {
    static const auto table = readTable("melee/stages.json", "stages", "id", readStage);
    return table.at(table.contains(id) ? id : fallbackId);
}

const FighterData& fighterData(int internalId) {
    static const auto table = readTable("melee/fighters.json", "fighters", "internal_id", readFighter);
    return table.at(table.contains(internalId) ? internalId : fallbackId);
}

const FighterData& MatchData::fighter(int internalId) const {
    const auto own = ownFighters.find(internalId);
    return own != ownFighters.end() ? own->second : fighterData(internalId);
}

} // namespace camscope::slippi
