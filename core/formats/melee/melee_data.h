#pragma once

#include "camscope/model/recording.h"
#include "core/formats/melee/stage_file.h"

/// What the importer needs and a replay does not hold, from resources/melee or the game's files.
namespace camscope::slippi {

struct Platform {
    float left = 0;
    float right = 0;
    float y = 0;
};

struct StageData {
    std::string name;
    std::string note;
    bool isKnown = false;
    bool isScored = false;
    bool isConfirmed = false; ///< Its bounds and blast zone have a second source.
    std::vector<Setting> settings;
    std::vector<Estimate> estimates;
    match::Rect bounds;
    match::Rect blastZone;
    float centreY = 0;
    float frontScale = 1; ///< The factor on a fighter's forward extent.
    bool isFrontScaleEstimated = false;
    std::vector<Point> ground;
    std::vector<Platform> platforms;
    std::vector<Platform> movingPlatforms; ///< Fountain of Dreams' left and right, whose y a replay gives.

    /// Only a stage's own file gives these.
    std::vector<melee::CollisionLine> collision; ///< It takes the place of `ground` and `platforms`.
    std::optional<float> scale;
    std::optional<std::uint32_t> screenFrames; ///< As in a StageFile.
};

struct FighterData {
    std::string name;
    bool isKnown = false;
    float lift = 0;
    float front = 0;
    float back = 0;
    float top = 0;
    float bottom = 0;
    float radius = 0;
    float boneHeight = 0;
    std::string boxEstimate; ///< How the box was arrived at; empty if it is the game's.
    std::string boneEstimate;
};

/// Each gives stand-in values for an id that the tables lack.
const StageData& stageData(int id);
const FighterData& fighterData(int internalId);

/// The numbers for one match.
struct MatchData {
    StageData stage;
    std::map<int, FighterData> ownFighters{}; ///< By internal id, in place of the built-in ones.
    std::vector<Property> properties{};       ///< Where they came from, if they are not built in.
    std::vector<std::string> warnings{};

    const FighterData& fighter(int internalId) const;
};

} // namespace camscope::slippi
