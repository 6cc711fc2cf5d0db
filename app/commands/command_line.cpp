#include "camscope/app/commands/commands.h"
#include "camscope/app/commands/output.h"
#include "camscope/model/text.h"

#include <CLI/CLI.hpp>

namespace camscope {
namespace {

constexpr const char* footer = R"(FILE is a trace, a log, a Slippi replay (.slp) or demo:NAME.
Exit status: 0 fine or equal, 1 they differ, 2 bad usage or input.

Examples:
  camscope game.slp --frame 900
  camscope run game.slp --at 600..:in.subject.0.state=Inactive -o out.csv
  camscope diff original.csv port.csv --offset auto)";

void addEditOptions(CLI::App& command, EditArguments& edits) {
    command.add_option("--set", edits.settings, "Set a parameter, an input or the starting state; repeats")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    command.add_option("--at", edits.timed, "Edit frames N, N..M or N..; repeats")
        ->type_name("FRAMES:NAME=VALUE")
        ->allow_extra_args(false);
}

void addMapOption(CLI::App& command, MappingChoice& mapping) {
    command
        .add_option_function<std::string>(
            "--map", [&mapping](const std::string& path) { mapping.given = loadMapping(path); },
            "A map file: which of a log's columns are the camera")
        ->type_name("FILE");
}

CLI::Option* addJsonFlag(CLI::App& command, OutputForm& form) {
    return command.add_flag_callback(
        "--json", [&form] { form = OutputForm::Json; }, "Print one JSON object");
}

/// Each acts as it is read, since the order of the two options decides which rule wins.
void addStrictnessOptions(CLI::App& command, std::vector<StrictnessRule>& rules) {
    const auto tolerate = [&rules](const std::string& text) {
        rules.push_back(within("--tolerance " + inQuotes(text), [&] { return parseToleranceRule(text); }));
    };
    const auto ignore = [&rules](const std::string& glob) { rules.push_back({glob, {.ignored = true}}); };
    command
        .add_option_function<std::string>("--tolerance", tolerate, "Let floats be this far apart; repeats")
        ->type_name("[GLOB=]X")
        ->trigger_on_parse();
    command.add_option_function<std::string>("--ignore", ignore, "Leave these columns out; repeats")
        ->type_name("GLOB")
        ->trigger_on_parse();
}

CLI::App& addFileCommand(CLI::App& app, const char* name, const char* description, Arguments& arguments) {
    CLI::App& command = *app.add_subcommand(name, description);
    command.footer("");
    command.add_option("FILE", arguments.file, "A trace, a Slippi replay or demo:NAME")
        ->required()
        ->type_name("");
    addEditOptions(command, arguments.edits);
    addMapOption(command, arguments.mapping);
    return command;
}

ExitStatus dispatch(int argc, char** argv) {
    CLI::App app("A debugger for game cameras. With no subcommand, it opens the window.", "camscope");
    app.set_version_flag("--version", "camscope " CAMSCOPE_VERSION);
    app.footer(footer);
    app.require_subcommand(0, 1);

    Arguments window;
    std::string other;
    std::optional<std::int64_t> frame;
    CLI::Option* file = app.add_option("FILE", window.file, "What to open in the window")->type_name("");
    app.add_option("OTHER", other, "What to compare it with")->type_name("");
    app.add_option("--frame", frame, "The frame to show first")->type_name("N")->needs(file);
    addEditOptions(app, window.edits);
    addMapOption(app, window.mapping);

    Arguments arguments;
    CLI::App& info = addFileCommand(app, "info", "Describe a file, and score a replay's camera", arguments);
    addJsonFlag(info, arguments.form);

    std::string rig;
    CLI::App& fields = *app.add_subcommand("fields", "List a rig's fields");
    fields.footer("");
    fields.add_option("RIG", rig, "The rig's name, such as match")->required()->type_name("");
    fields
        .add_flag_callback(
            "--markdown", [&] { arguments.form = OutputForm::Markdown; }, "Print Markdown tables")
        ->excludes(addJsonFlag(fields, arguments.form));

    std::string output;
    std::vector<std::string> columns;
    CLI::App& run =
        addFileCommand(app, "run", "Run the rig over a file's inputs and write a trace", arguments);
    run.add_option("-o,--output", output, "The trace to write, or - for standard output")
        ->required()
        ->type_name("OUT.csv");
    run.add_option("--columns", columns, "Write only the columns that match, such as 'eye.*,fov'")
        ->delimiter(',')
        ->type_name("GLOB,...")
        ->allow_extra_args(false);
    std::optional<std::string> range;
    run.add_option("--range", range, "Write only these frames, with the state that they start from")
        ->type_name("N..M");

    CLI::App& convert =
        addFileCommand(app, "convert", "Write any log as a clean trace, with no rig run", arguments);
    convert.add_option("-o,--output", output, "The trace to write, or - for standard output")
        ->required()
        ->type_name("OUT.csv");

    CheckOptions strictness;
    CLI::App& check =
        addFileCommand(app, "check", "Compare a trace's state columns with the rig's run", arguments);
    addJsonFlag(check, arguments.form);
    addStrictnessOptions(check, strictness.rules);
    check.add_flag("--resync", strictness.resync, "Start each step from the recorded state");

    std::optional<std::string> offset;
    CLI::App& diff =
        addFileCommand(app, "diff", "Find where two cameras part; edits act on OTHER", arguments);
    diff.add_option("OTHER", other, "What to compare FILE with")->required()->type_name("");
    diff.add_option("--offset", offset, "OTHER's frame is FILE's plus this")->type_name("N|auto");
    addJsonFlag(diff, arguments.form);
    addStrictnessOptions(diff, strictness.rules);

    std::int64_t explained = 0;
    CLI::App& explain = addFileCommand(app, "explain", "List the rules that acted on a frame", arguments);
    explain.add_option("--frame", explained, "The frame, by the file's own numbers")
        ->required()
        ->type_name("N");
    addJsonFlag(explain, arguments.form);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        app.exit(helpOrVersion);
        return ExitStatus::Fine;
    } catch (const CLI::ParseError& error) {
        throw Error(std::string(error.what()) + "; see camscope --help");
    }

    const bool hasWindowEdits = !window.edits.settings.empty() || !window.edits.timed.empty();
    if (!app.get_subcommands().empty() && (!file->empty() || hasWindowEdits || window.mapping.given))
        throw Error("the subcommand must come first; see camscope --help");
    if (hasWindowEdits && file->empty())
        throw Error("--set and --at need a FILE; see camscope --help");

    if (info.parsed())
        return printInfo(arguments);
    if (fields.parsed())
        return printFields(rig, arguments.form);
    if (run.parsed())
        return writeRun(arguments, output, columns, range);
    if (convert.parsed())
        return writeClean(arguments, output);
    if (check.parsed())
        return checkTrace(arguments, strictness);
    if (diff.parsed())
        return diffFiles(arguments, other, strictness.rules, offset);
    if (explain.parsed())
        return explainFrame(arguments, explained);
    return openWindow(window, other, frame);
}

} // namespace

ExitStatus runCommandLine(int argc, char** argv) {
    try {
        return dispatch(argc, argv);
    } catch (const std::bad_alloc&) {
        printProblem("the work does not fit in memory");
    } catch (const std::exception& error) {
        printProblem(error.what());
    }
    return ExitStatus::BadInput;
}

} // namespace camscope
