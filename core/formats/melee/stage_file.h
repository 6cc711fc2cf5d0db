#pragma once

#include "core/formats/melee/joints.h"
#include "core/formats/melee/stages.h"

#include <map>

namespace camscope::melee {

/// One of the rig's parameters, as a stage file holds it.
struct StageParameter {
    enum class Type : std::uint8_t { Short, Integer, Float };

    std::string_view name;
    HsdFile::Offset offset = 0; ///< From StageFile::parameters.
    Type type = Type::Float;
    float match::Stage::*member = nullptr;
};

std::span<const StageParameter> stageParameters();

/// The joints that mark out a stage, by the game's numbers for them.
enum class PointType : std::uint8_t { Centre = 148, BoundsA, BoundsB, BlastA, BlastB };

struct StagePoint {
    Joint joint;
    bool isShared = false; ///< The joint is a point of another type too.
};

struct CollisionLine {
    enum Side : std::uint8_t { Floor = 1, Ceiling = 2, RightWall = 4, LeftWall = 8 };

    int number = 0; ///< As a replay names it.
    int group = 0;
    Point from;
    Point to;
    std::uint16_t sides = 0;
    bool isPlatform = false; ///< One that fighters can drop through.
    bool hasLedge = false;
    bool isLinked = false; ///< It follows a joint, so it may move in play.

    friend bool operator==(const CollisionLine&, const CollisionLine&) = default;
};

/// Ties a group of lines to a joint of one of the stage's models.
struct CollisionLink {
    int group = 0;
    int model = 0;
    int joint = 0;
};

/// What a stage's file says to the camera.
struct StageFile {
    HsdFile::Offset parameters = 0;
    float scale = 1;
    match::Stage camera;
    float frontScale = 1;
    match::Rect blastZone;
    bool hasFixedCamera = false;
    bool hasOwnBounds = false; ///< Otherwise they and the centre are the game's stand-ins.
    std::map<PointType, StagePoint> points;
    std::vector<CollisionLine> lines; ///< At rest, without those that are hidden.
    std::size_t vertexCount = 0;      ///< These count all that the file has.
    std::size_t lineCount = 0;
    std::size_t groupCount = 0;
    std::optional<std::uint32_t> screenFrames; ///< On Pokémon Stadium, how long its screen is framed.
};

bool isStageFile(const HsdFile& file);

/// `programLinks` are those that the game's program adds to the file's own. Throws an Error with an offset.
StageFile readStageFile(const HsdFile& file, StageKind kind,
                        std::span<const CollisionLink> programLinks = {});

} // namespace camscope::melee
