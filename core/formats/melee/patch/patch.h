#pragma once

#include "core/formats/melee/patch/game_tuning.h"

namespace camscope::melee {

struct FoundStage;

/// What goes with every patch.
constexpr std::string_view patchWarning =
    "A changed camera changes who takes off-screen damage, so it can desync online play and replays. "
    "camscope's stage files and codes have never been run in the game.";

/// A tuning as a file for the game, with an account of what is in it.
struct Patch {
    enum class Form : std::uint8_t {
        StageFile,
        GeckoIni,  ///< Dolphin's settings for a game.
        GeckoText, ///< The code alone, to paste.
    };

    struct Row {
        std::string stage; ///< Empty for a value that holds on all.
        Change change;
        std::vector<std::uint32_t> places; ///< Offsets in the file, or addresses in the game.
    };

    Form form{};
    std::string bytes{};
    std::string suggestedName{};
    std::vector<Row> rows{};
    std::vector<LeftOut> leftOut{};
    std::vector<std::string> notes{};

    /// In a stage file, the offset of each word that any tuning could change.
    std::vector<std::uint32_t> cameraWords{};
};

/// By the extension of `path`. Throws an Error that lists those there are.
Patch::Form patchFormOf(const std::string& path);

/// A copy of `original` with the first of `tuning`'s stages, which has been read back and compared.
/// Throws an Error if the file cannot hold that.
Patch patchStage(const FoundStage& original, const GameTuning& tuning);

/// One code for NTSC 1.02 with all of `tuning`. Throws an Error if it would do nothing, or cannot be right.
Patch makeGeckoCode(const GameTuning& tuning, Patch::Form form);

/// The account, as lines of plain text.
std::string sheetOf(const Patch& patch);
std::string oldValueText(const Change& change);
std::string placesText(const Patch::Row& row);

/// Writes it whole or not at all. It replaces only an earlier patch, and never one of `inputs` or a game's
/// file in a folder among them. Throws an Error that begins with `path`.
void savePatch(const Patch& patch, const std::string& path, const std::vector<std::string>& inputs);

} // namespace camscope::melee
