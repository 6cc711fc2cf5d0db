#include "core/formats/melee/fighter_file.h"

#include "camscope/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace camscope::melee {
namespace {

constexpr std::string_view fighterRootPrefix = "ftData";

struct FighterNames {
    std::string_view letters;
    std::string_view root;
};

/// By internal id.
constexpr std::array<FighterNames, 27> fighterNames{{
    {"Mr", "Mario"}, {"Fx", "Fox"},     {"Ca", "Captain"}, {"Dk", "Donkey"}, {"Kb", "Kirby"},
    {"Kp", "Koopa"}, {"Lk", "Link"},    {"Sk", "Seak"},    {"Ns", "Ness"},   {"Pe", "Peach"},
    {"Pp", "Popo"},  {"Nn", "Nana"},    {"Pk", "Pikachu"}, {"Ss", "Samus"},  {"Ys", "Yoshi"},
    {"Pr", "Purin"}, {"Mt", "Mewtwo"},  {"Lg", "Luigi"},   {"Ms", "Mars"},   {"Zd", "Zelda"},
    {"Cl", "Clink"}, {"Dr", "Drmario"}, {"Fc", "Falco"},   {"Pc", "Pichu"},  {"Gw", "Gamewatch"},
    {"Gn", "Ganon"}, {"Fe", "Emblem"},
}};

const HsdFile::Root* fighterRoot(const HsdFile& file) {
    const auto found = std::ranges::find_if(
        file.roots(), [](const HsdFile::Root& root) { return root.name.starts_with(fighterRootPrefix); });
    return found == file.roots().end() ? nullptr : &*found;
}

} // namespace

std::string fighterFileName(int internalId) {
    if (internalId < 0 || internalId >= std::ssize(fighterNames))
        return {};
    return fmt::format("Pl{}.dat", fighterNames[internalId].letters);
}

bool isFighterFile(const HsdFile& file) {
    return fighterRoot(file) != nullptr;
}

std::optional<int> fighterOfFile(const HsdFile& file, std::string_view fileName) {
    // The name comes first, since that is what the game goes by.
    for (int id = 0; id < std::ssize(fighterNames); ++id) {
        if (equalIgnoringCase(fileName, fighterFileName(id)))
            return id;
    }
    const HsdFile::Root* root = fighterRoot(file);
    for (int id = 0; root != nullptr && id < std::ssize(fighterNames); ++id) {
        if (root->name.substr(fighterRootPrefix.size()) == fighterNames[id].root)
            return id;
    }
    return std::nullopt;
}

CameraBox readCameraBox(const HsdFile& file) {
    const HsdFile::Root* root = fighterRoot(file);
    if (root == nullptr)
        throw Error("it is not a fighter's file: it has no ftData");
    const auto box = file.pointer(root->offset + 0x3C);
    if (!box)
        throw Error(fmt::format("offset 0x{:X}: the fighter has no camera box", root->offset + 0x3C));
    const auto part = [&](std::uint32_t index) { return file.number(*box + 4 * index); };
    return {part(0), part(1), part(2), part(3), part(4), part(5)};
}

} // namespace camscope::melee
