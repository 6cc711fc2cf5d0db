#include "core/formats/melee/stages.h"

#include "core/base/text.h"

#include <algorithm>

namespace camscope::melee {
namespace {

constexpr std::string_view movesBounds = "moves its bounds or blast zone";
constexpr std::string_view rereadsPoints = "reads its bounds anew during play";
constexpr std::string_view addsSubjects = "adds camera subjects of its own";

constexpr std::array<StageEntry, 31> stageEntries{{
    {2, StageKind::Fountain, "GrIz", "Fountain of Dreams"},
    {3, StageKind::Stadium, "GrPs", "Pokémon Stadium"},
    {4, StageKind{0x02}, "GrCs", "Peach's Castle", addsSubjects},
    {5, StageKind{0x04}, "GrKg", "Kongo Jungle"},
    {6, StageKind{0x08}, "GrZe", "Brinstar", "raises the camera's floor with the acid"},
    {7, StageKind{0x0E}, "GrCn", "Corneria", rereadsPoints},
    {8, StageKind::YoshisStory, "GrSt", "Yoshi's Story"},
    {9, StageKind{0x14}, "GrOt", "Onett", addsSubjects},
    {10, StageKind{0x12}, "GrMc", "Mute City", movesBounds},
    {11, StageKind{0x03}, "GrRc", "Rainbow Cruise"},
    {12, StageKind{0x05}, "GrGd", "Jungle Japes"},
    {13, StageKind{0x06}, "GrGb", "Great Bay"},
    {14, StageKind{0x07}, "GrSh", "Temple"},
    {15, StageKind{0x09}, "GrKr", "Brinstar Depths"},
    {16, StageKind{0x0B}, "GrYt", "Yoshi's Island"},
    {17, StageKind{0x0D}, "GrGr", "Green Greens"},
    {18, StageKind{0x15}, "GrFs", "Fourside", addsSubjects},
    {19, StageKind{0x18}, "GrI1", "Mushroom Kingdom"},
    {20, StageKind{0x19}, "GrI2", "Mushroom Kingdom II"},
    {22, StageKind{0x0F}, "GrVe", "Venom", rereadsPoints},
    {23, StageKind{0x11}, "GrPu", "Poké Floats", "moves its bounds and adds camera subjects of its own"},
    {24, StageKind{0x13}, "GrBb", "Big Blue"},
    {25, StageKind{0x16}, "GrIm", "Icicle Mountain", rereadsPoints},
    {26, StageKind{0x16}, "GrIm", "Icicle Mountain", rereadsPoints},
    {27, StageKind{0x1B}, "GrFz", "Flat Zone", movesBounds},
    {28, StageKind{0x1C}, "GrOp", "Dream Land N64"},
    {29, StageKind{0x1D}, "GrOy", "Yoshi's Island N64"},
    {30, StageKind{0x1E}, "GrOk", "Kongo Jungle N64"},
    {31, StageKind{0x24}, "GrNBa", "Battlefield"},
    {32, StageKind::FinalDestination, "GrNLa", "Final Destination"},
    {84, StageKind{0x43}, "GrHr", "Home-Run Contest", movesBounds},
}};

template <class Predicate>
const StageEntry* findStage(Predicate matches) {
    const auto found = std::ranges::find_if(allStages(), matches);
    return found == allStages().end() ? nullptr : &*found;
}

} // namespace

std::span<const StageEntry> allStages() {
    return stageEntries;
}

const StageEntry* stageWithId(int id) {
    return findStage([&](const StageEntry& stage) { return stage.id == id; });
}

const StageEntry* stageNamed(std::string_view name) {
    return findStage([&](const StageEntry& stage) { return stage.name == name; });
}

const StageEntry* stageOfFile(std::string_view fileName) {
    return findStage([&](const StageEntry& stage) {
        const std::size_t length = stage.stem.size();
        return equalIgnoringCase(fileName.substr(0, length), stage.stem) &&
               (fileName.size() == length || !isLetter(fileName[length]));
    });
}

StandIns standInsOf(StageKind kind) {
    switch (static_cast<int>(kind)) {
    case 0x02:
        return {180, {-170, 170, 120, -100}, {-250, 250, 180, -150}};
    case 0x03:
        return {0, {-200, 200, 150, -160}, {-300, 300, 270, -240}};
    case 0x07:
        return {.blastZone = {-550, 550, 200, -150}};
    case 0x0B:
        return {0, {-170, 170, 180, -60}, {-300, 300, 210, -240}};
    case 0x0E:
        return {300, {-470, 470, 120, -60}, {-550, 550, 200, -100}};
    case 0x12:
        return {.bounds = {-170, 170, 180, 10}};
    case 0x19:
        return {130, {-200, 200, 200, -60}, {-300, 300, 300, -160}};
    default:
        return {};
    }
}

} // namespace camscope::melee
