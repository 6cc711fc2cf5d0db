#include "app/cli/options.h"

#include "core/base/text.h"
#include "core/model/camera/conventions.h"

#include <cmath>

namespace camscope {

void addRequired(CLI::App& command, const char* name, std::string& value, const char* help) {
    command.add_option(name, value, help)->required()->type_name("");
}

CLI::Option* addRepeating(CLI::App& command, const char* name, std::vector<std::string>& values,
                          const char* type, const char* help) {
    return command.add_option(name, values, help)->type_name(type)->allow_extra_args(false);
}

void addOutputOption(CLI::App& command, std::string& path, const char* help) {
    command.add_option("-o,--output", path, help)->required()->type_name("OUT");
}

void addEditOptions(CLI::App& command, EditArguments& edits) {
    addRepeating(command, "--set", edits.settings, "NAME=VALUE",
                 "Set a parameter, an input or the starting state; repeats");
    addRepeating(command, "--at", edits.timed, "FRAMES:NAME=VALUE", "Edit frames N, N..M or N..; repeats");
}

void addProfileOptions(CLI::App& command, std::string& profile, std::vector<std::string>& files) {
    addRequired(command, "PROFILE", profile, "Where the game keeps its camera: a file or profile:NAME");
    addRepeating(command, "--file", files, "ROLE=PATH", "A file of yours that the profile asks for; repeats");
}

void addMapOption(CLI::App& command, FileArguments& arguments) {
    command
        .add_option_function<std::string>(
            "--map",
            [&arguments](const std::string& path) {
                arguments.mapping.given = loadMapping(path);
                arguments.mapFile = path;
            },
            "A map file: which of a log's columns are the camera")
        ->type_name("FILE");
    const auto setConvention = [&arguments](const std::string& name) {
        // A second one is for the second file.
        (arguments.mapping.convention ? arguments.otherConvention : arguments.mapping.convention) =
            within("--convention", [&] { return parseConvention(name); });
    };
    command
        .add_option_function<std::string>("--convention", setConvention,
                                          "The engine that wrote a log: " + conventionNames() +
                                              "; a second is for OTHER")
        ->type_name("NAME")
        ->trigger_on_parse();
}

void addGameOption(CLI::App& command, std::vector<std::string>& game) {
    addRepeating(command, "--game", game, "PATH",
                 "For a replay: Melee's disc image, extracted folder, or a stage or fighter file; repeats");
}

void addTakeOptions(CLI::App& command, TakeChoice& choice) {
    const auto setTake = [&choice](const std::string& text) {
        choice.take = within("--take", [&] { return parseTake(text); });
    };
    command
        .add_option_function<std::string>("--take", setTake, "Where frames run backwards: which take, from 1")
        ->type_name("N|last");
    command.add_option("--camera", choice.camera, "Where a file has several cameras: which")
        ->type_name("NAME");
}

void addLevelOptions(CLI::App& command, FileArguments& arguments) {
    LevelChoice& choice = arguments.levelChoice;
    const auto setAxes = [&choice](const std::string& text) {
        choice.axes = within("--level-axes", [&] { return parseLevelAxes(text); });
    };
    const auto setScale = [&choice](const std::string& text) {
        choice.scale = within("--level-scale", [&] { return parseLevelScale(text); });
    };
    CLI::Option* level =
        addRepeating(command, "--level", arguments.levels, "MESH", "The level, as glTF, GLB or OBJ; repeats");
    command
        .add_option_function<std::string>("--level-axes", setAxes,
                                          "Which of the level's axes are the game's x, y and z")
        ->type_name("x,-z,y")
        ->needs(level);
    command
        .add_option_function<std::string>("--level-scale", setScale,
                                          "Multiply the level's coordinates by this")
        ->type_name("X")
        ->needs(level);
}

void addExecOptions(CLI::App& command, FileArguments& arguments) {
    const auto setTimeout = [&arguments](const std::string& text) {
        const double seconds = parseNumber<double>(text).value_or(0);
        if (std::isnan(seconds) || seconds < 0.001 || seconds > 86400)
            throw Error("--timeout " + inQuotes(text) + ": expected seconds, from 0.001 to 86400");
        arguments.timeout = std::chrono::milliseconds(std::llround(1000 * seconds));
    };
    CLI::Option* exec = command.add_option("--exec", arguments.exec, "Run this program of yours as the rig")
                            ->type_name("COMMAND");
    command
        .add_option_function<std::string>("--timeout", setTimeout,
                                          "How long that program may stay silent; by default 10")
        ->type_name("SECONDS")
        ->needs(exec);
}

void addOverlapFlag(CLI::App& command, bool& overlap) {
    command.add_flag("--overlap", overlap, "Compare only what both sides have");
}

CLI::Option* addJsonFlag(CLI::App& command, OutputForm& form) {
    return command.add_flag_callback(
        "--json", [&form] { form = OutputForm::JsonObject; }, "Print one JSON object");
}

void addToleranceOptions(CLI::App& command, std::vector<ToleranceRule>& rules) {
    const auto tolerate = [&rules](const std::string& text) {
        rules.push_back(within("--tolerance " + inQuotes(text), [&] { return parseToleranceRule(text); }));
    };
    const auto ignore = [&rules](const std::string& glob) { rules.push_back({glob, {.ignored = true}}); };
    command
        .add_option_function<std::string>("--tolerance", tolerate,
                                          "Let numbers be this far apart; integers only if named; repeats")
        ->type_name("[GLOB=]X")
        ->trigger_on_parse();
    command.add_option_function<std::string>("--ignore", ignore, "Leave these columns out; repeats")
        ->type_name("GLOB")
        ->trigger_on_parse();
}

} // namespace camscope
