#pragma once

#include "camscope/model/recording.h"
#include "core/rigs/match/frame.h"

/// What the importer needs and a replay does not hold, from resources/melee.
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

} // namespace camscope::slippi
