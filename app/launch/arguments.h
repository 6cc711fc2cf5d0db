#pragma once

#include "camscope/formats/mapping.h"
#include "core/formats/level/level_file.h"
#include "core/formats/take_choice.h"
#include "core/model/edit/edit_arguments.h"
#include "core/program/program.h"

#include <filesystem>

/// What the command line hands to the parts of the program that need Qt.
namespace camscope {

/// A file to open, and how to read and edit it.
struct FileArguments {
    std::string file;
    EditArguments edits;
    MappingChoice mapping;
    TakeChoice take{};
    std::string mapFile{};           ///< Where `mapping.given` came from.
    std::vector<std::string> game{}; ///< Melee's disc or files, for a replay.
    bool plays = false;              ///< For the window.
    std::optional<Convention> otherConvention{};
    std::vector<std::string> levels{};
    LevelChoice levelChoice{};
    std::optional<std::string> exec{}; ///< The command of a program that is to be the rig.
    std::chrono::milliseconds timeout = program::defaultTimeout;

    /// That command, to run in the current folder.
    ProgramCommand command() const { return {exec.value_or(""), std::filesystem::current_path().string()}; }

    /// How to read a second file.
    MappingChoice otherMapping() const {
        return {mapping.given, mapping.remembered, otherConvention ? otherConvention : mapping.convention};
    }

    /// Throws an Error if `output` is one of those files.
    void requireUnread(const std::string& output) const;
};

/// The options of `render`, as they were typed.
struct RenderArguments {
    std::string output;
    std::string view = "world";
    std::optional<std::int64_t> frame;
    std::optional<std::string> range;
    std::optional<std::string> size;
};

} // namespace camscope
