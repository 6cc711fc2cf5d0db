#pragma once

#include "core/rigs/match/frame.h"

#include <span>
#include <string>
#include <string_view>

/// What the game's code, rather than its files, says about each stage.
namespace camscope::melee {

/// The game's own number for a stage. Those that camscope treats apart have names.
enum class StageKind : std::uint8_t {
    Unknown = 0,
    YoshisStory = 0x0A,
    Fountain = 0x0C,
    Stadium = 0x10,
    FinalDestination = 0x25,
};

struct StageEntry {
    int id = 0; ///< As in a replay.
    StageKind kind{};
    std::string_view stem; ///< Of its file's name.
    std::string_view name;
    std::string_view unmodelled{}; ///< What its code does to the camera that no replay records.
};

std::span<const StageEntry> allStages();

/// Each gives null if there is none.
const StageEntry* stageWithId(int id);
const StageEntry* stageNamed(std::string_view name);

/// Goes by how the name begins, so that "GrNBa wide.dat" is Battlefield too.
const StageEntry* stageOfFile(std::string_view fileName);

/// What the game uses where a stage's file lacks the points for them.
struct StandIns {
    float centreY = 0;
    match::Rect bounds{-170, 170, 120, -60}; ///< From the centre, as is the blast zone.
    match::Rect blastZone{-250, 250, 200, -100};
};

StandIns standInsOf(StageKind kind);

} // namespace camscope::melee
