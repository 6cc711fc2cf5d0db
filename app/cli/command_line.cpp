#include "app/cli/call.h"
#include "app/cli/commands.h"
#include "app/cli/emulate.h"
#include "app/cli/fit.h"
#include "app/cli/melee.h"
#include "app/cli/options.h"
#include "app/cli/output.h"
#include "app/cli/record.h"
#include "app/cli/self_description.h"
#include "core/base/archive_reader.h"
#include "core/base/input_file.h"
#include "core/base/platform/environment.h"
#include "core/base/platform/signals.h"
#include "core/base/text.h"
#include "core/formats/demo.h"

#include <CLI/CLI.hpp>

namespace camscope {
namespace {

constexpr const char* fileHelp =
    "A trace, a log, a Slippi replay, a session file, demo:NAME, or - for standard input";

constexpr const char* footer =
    R"(FILE is a trace, a log, a Slippi replay (.slp), a session file (.camscope), demo:NAME, or - for standard input.
Exit status: 0 fine or equal, 1 they differ or one lacks what the other has, 2 bad usage or input.

Examples:
  camscope game.slp --frame 900
  camscope run game.slp --at 600..:in.subject.0.state=Inactive -o out.csv
  camscope diff original.csv port.csv --offset auto)";

/// Declares each subcommand's arguments, and runs the one that was named.
class CommandLine {
public:
    explicit CommandLine(GuiCommands gui);

    ExitStatus run(std::vector<std::string> arguments);

private:
    using Work = std::function<ExitStatus()>;

    CLI::App& addCommand(const char* name, const char* description, Work work);
    CLI::App& addFileCommand(const char* name, const char* description, Work work);

    void addInfo();
    void addFields();
    void addRun();
    void addConvert();
    void addCheck();
    void addDiff();
    void addExplain();
    void addEvents();
    void addRender();
    void addFit();
    void addPatch();
    void addScorecard();
    void addCall();
    void addEmulate();
    void addRecord();
    void addSelfDescription();
    ExitStatus openWindow() const;
    ExitStatus render() const;

    GuiCommands m_gui;
    CLI::App m_app{"A debugger for game cameras. With no subcommand, it opens the window.", "camscope"};
    std::map<const CLI::App*, Work> m_work;
    Arguments m_window;
    std::optional<std::int64_t> m_firstFrame;
    Arguments m_arguments;
    std::string m_other;
    std::string m_output;
    std::string m_rig;
    std::vector<std::string> m_columns;
    std::optional<std::string> m_range;
    CheckOptions m_checkOptions;
    std::optional<std::string> m_offset;
    std::optional<PairBy> m_pairBy;
    std::optional<PathFit> m_align;
    std::int64_t m_explained = 0;
    bool m_isStrict = false;
    RenderArguments m_picture;
    FitArguments m_fit;
    ScorecardArguments m_scorecard;
    CallRequest m_call;
    EmulateArguments m_emulate;
    RecordArguments m_record;
};

CommandLine::CommandLine(GuiCommands gui) : m_gui(gui) {
    m_app.set_version_flag("--version", "camscope " CAMSCOPE_VERSION);
    m_app.footer(footer);
    m_app.allow_windows_style_options(false); // Or a path that starts with a slash would be an option.
    m_app.require_subcommand(0, 1);
    CLI::Option* file = m_app.add_option("FILE", m_window.file, "What to open in the window")->type_name("");
    m_app.add_option("OTHER", m_other, "What to compare it with")->type_name("");
    m_app.add_option("--frame", m_firstFrame, "The frame to show first")->type_name("N")->needs(file);
    m_app.add_flag("--play", m_window.plays, "Start playing at once")->needs(file);
    addEditOptions(m_app, m_window.edits);
    addMapOption(m_app, m_window);
    addTakeOptions(m_app, m_window.take);
    addGameOption(m_app, m_window.game);
    addLevelOptions(m_app, m_window);
    addExecOptions(m_app, m_window);

    addInfo();
    addFields();
    addRun();
    addConvert();
    addCheck();
    addDiff();
    addExplain();
    addEvents();
    addRender();
    addFit();
    addPatch();
    addScorecard();
    addCall();
    addEmulate();
    addRecord();
    addSelfDescription();
}

CLI::App& CommandLine::addCommand(const char* name, const char* description, Work work) {
    CLI::App& command = *m_app.add_subcommand(name, description);
    command.footer("");
    m_work[&command] = std::move(work);
    return command;
}

CLI::App& CommandLine::addFileCommand(const char* name, const char* description, Work work) {
    CLI::App& command = addCommand(name, description, std::move(work));
    addRequired(command, "FILE", m_arguments.file, fileHelp);
    addEditOptions(command, m_arguments.edits);
    addMapOption(command, m_arguments);
    addTakeOptions(command, m_arguments.take);
    addGameOption(command, m_arguments.game);
    return command;
}

void CommandLine::addInfo() {
    CLI::App& command = addFileCommand("info", "Describe a file, and score a replay's camera",
                                       [this] { return printInfo(m_arguments); });
    addJsonFlag(command, m_arguments.form);
}

void CommandLine::addFields() {
    CLI::App& command =
        addCommand("fields", "List a rig's fields", [this] { return printFields(m_rig, m_arguments.form); });
    addRequired(command, "RIG", m_rig, "The rig's name, such as match");
    command
        .add_flag_callback(
            "--markdown", [this] { m_arguments.form = OutputForm::Markdown; }, "Print Markdown tables")
        ->excludes(addJsonFlag(command, m_arguments.form));
}

void CommandLine::addRun() {
    CLI::App& command = addFileCommand("run", "Run the rig over a file's inputs and write a trace", [this] {
        return writeRun(m_arguments, m_output, m_columns, m_range);
    });
    addOutputOption(command, m_output);
    addExecOptions(command, m_arguments);
    addRepeating(command, "--columns", m_columns, "GLOB,...",
                 "Write only the columns that match, such as 'eye.*,fov'")
        ->delimiter(',');
    command.add_option("--range", m_range, "Write only these frames, with the state that they start from")
        ->type_name("N..M");
}

void CommandLine::addConvert() {
    addOutputOption(addFileCommand("convert", "Write any log as a clean trace, or its camera for Blender",
                                   [this] { return writeClean(m_arguments, m_output); }),
                    m_output, "The trace, .camscope or .glb file to write, or - for standard output");
}

void CommandLine::addCheck() {
    CLI::App& command = addFileCommand("check", "Compare a trace's state columns with the rig's run",
                                       [this] { return checkTrace(m_arguments, m_checkOptions); });
    addJsonFlag(command, m_arguments.form);
    addToleranceOptions(command, m_checkOptions.rules);
    addOverlapFlag(command, m_checkOptions.overlap);
    addExecOptions(command, m_arguments);
    command.add_flag("--resync", m_checkOptions.resync, "Start each step from the recorded state");
}

void CommandLine::addDiff() {
    CLI::App& command = addFileCommand("diff", "Find where two cameras diverge; edits act on OTHER", [this] {
        return diffFiles(m_arguments, m_other,
                         {.rules = m_checkOptions.rules,
                          .overlap = m_checkOptions.overlap,
                          .by = m_pairBy,
                          .align = m_align},
                         m_offset);
    });
    command
        .add_option("OTHER", m_other,
                    "What to compare FILE with; with --exec, the program's inputs if not FILE's")
        ->type_name("");
    addExecOptions(command, m_arguments);
    command.add_option("--offset", m_offset, "OTHER's frame is FILE's plus this")->type_name("N|auto");
    const auto setBy = [this](const std::string& text) {
        m_pairBy = within("--by", [&] { return parsePairBy(text); });
    };
    command
        .add_option_function<std::string>("--by", setBy,
                                          "Pair rows by their frame numbers or by their clocks")
        ->type_name("frame|time");
    const auto setAlign = [this](const std::string& text) {
        m_align = within("--align", [&] { return parsePathFit(text); });
    };
    command.add_option_function<std::string>("--align", setAlign, "First fit OTHER's path to FILE's")
        ->type_name("rigid|similarity");
    addJsonFlag(command, m_arguments.form);
    addToleranceOptions(command, m_checkOptions.rules);
    addOverlapFlag(command, m_checkOptions.overlap);
}

void CommandLine::addExplain() {
    CLI::App& command = addFileCommand("explain", "List the rules that acted on a frame",
                                       [this] { return explainFrame(m_arguments, m_explained); });
    addExecOptions(command, m_arguments);
    command.add_option("--frame", m_explained, "The frame, by the file's own numbers")
        ->required()
        ->type_name("N");
    addJsonFlag(command, m_arguments.form);
}

void CommandLine::addEvents() {
    CLI::App& command = addFileCommand("events", "Say what is wrong with a camera, and list its other events",
                                       [this] { return printEvents(m_arguments, m_isStrict); });
    addExecOptions(command, m_arguments);
    command.add_flag("--strict", m_isStrict, "Exit with status 1 if there is a fault");
    addLevelOptions(command, m_arguments);
    addJsonFlag(command, m_arguments.form);
}

void CommandLine::addRender() {
    CLI::App& command = addFileCommand("render", "Draw a frame as a PNG, or a range as PNGs or a video",
                                       [this] { return render(); });
    addOutputOption(command, m_picture.output,
                    "A .png, or with --range also a .mp4, .webm, .mkv, .mov or .gif");
    CLI::Option* frame =
        command
            .add_option("--frame", m_picture.frame, "The frame; for a session file, by default its cursor")
            ->type_name("N");
    command.add_option("--range", m_picture.range, "Draw these frames")->type_name("N..M")->excludes(frame);
    command.add_option("--view", m_picture.view, "The view; by default world")->type_name("world|lens|pair");
    addLevelOptions(command, m_arguments);
    addExecOptions(command, m_arguments);
    command.add_option("--size", m_picture.size, "In pixels; by default 720 high")->type_name("WxH");
}

void CommandLine::addFit() {
    CLI::App& command = addFileCommand("fit", "Find the parameters that reproduce a camera",
                                       [this] { return fitTrace(m_arguments, m_fit); });
    command.add_option("--free", m_fit.free, "Parameters to find; repeats")
        ->required()
        ->delimiter(',')
        ->type_name("NAME[=LO..HI]");
    addExecOptions(command, m_arguments);
    command.add_option("--to", m_fit.target, "Take the camera from this file instead")->type_name("TARGET");
    command.add_option("--offset", m_fit.offset, "The camera's frame is the inputs' plus this")
        ->type_name("N");
    command.add_option("--range", m_fit.range, "Compare only these frames")->type_name("N..M");
    addJsonFlag(command, m_arguments.form);
}

void CommandLine::addPatch() {
    CLI::App& command = addCommand("patch", "Write a tuned Melee camera as a stage file or a Gecko code",
                                   [this] { return writePatch(m_arguments, m_output); });
    addRequired(command, "FILE", m_arguments.file, "A session file, a Slippi replay or a stage file");
    addOutputOption(command, m_output, "A stage file (.dat, .usd), or a Gecko code (.ini, .txt)");
    addEditOptions(command, m_arguments.edits);
    addGameOption(command, m_arguments.game);
    addJsonFlag(command, m_arguments.form);
}

void CommandLine::addScorecard() {
    CLI::App& command =
        addCommand("scorecard", "Count the time off screen in many replays, before and after a tuning",
                   [this] { return printScorecard(m_arguments, m_scorecard); });
    command.add_option("PATH", m_scorecard.paths, "Replays, folders and archives")->required()->type_name("");
    addRepeating(command, "--set", m_arguments.edits.settings, "NAME=VALUE",
                 "Set a parameter in every replay; repeats");
    command
        .add_option("--tuning", m_scorecard.tuningFile,
                    "Try a session's edits; a stage's act on that stage only")
        ->type_name("FILE");
    command.add_option("--stage", m_scorecard.stage, "Only the replays on this stage")->type_name("NAME");
    command.add_option("--fighter", m_scorecard.fighter, "Only those with this fighter")->type_name("NAME");
    addGameOption(command, m_arguments.game);
    command.add_option("-o,--output", m_scorecard.output, "Write the table as CSV, or - for standard output")
        ->type_name("OUT")
        ->excludes(addJsonFlag(command, m_arguments.form));
}

void CommandLine::addCall() {
    CLI::App& command = addCommand("call", "Call one function of a console's program in the emulator",
                                   [this] { return callFunction(m_call); });
    addRequired(command, "PROGRAM", m_call.program, "An ELF, PS-X EXE, DOL or overlay file, or a RAM dump");
    addRequired(command, "FUNCTION", m_call.function, "A symbol or an address");
    command.add_option("INT", m_call.integers, "Arguments: decimal, 0x hex, or a symbol for its address")
        ->type_name("");
    addRepeating(command, "--float", m_call.floats, "X", "A float argument; repeats");
    addRepeating(command, "--symbols", m_call.symbolFiles, "FILE",
                 "A symbol list, linker map or ELF file; repeats");
    addRepeating(command, "--overlay", m_call.overlays, "FILE",
                 "Load an overlay and call its constructors; repeats");
    addRepeating(command, "--stub", m_call.stubs, "FUNCTION[=INT]",
                 "Replace a C library routine, or return INT; repeats");
    command.add_option("--console", m_call.console, "For a RAM dump")->type_name("ps1|ps2|gamecube");
    command.add_option("--float-mode", m_call.floatMode, "The PS2's arithmetic")
        ->type_name("truncate|console");
    command.add_option("--budget", m_call.budget, "Stop after this many instructions")->type_name("N");
    command.add_option("--stack", m_call.stack, "The stack pointer")->type_name("ADDRESS");
    command.add_option("--gp,--r13", m_call.smallData, "The small-data base")->type_name("ADDRESS");
    command.add_option("--r2", m_call.smallData2, "The GameCube's second small-data base")
        ->type_name("ADDRESS");
    addJsonFlag(command, m_call.form);
}

void CommandLine::addEmulate() {
    CLI::App& command = addCommand("emulate", "Run a game's own camera code over a file's inputs",
                                   [this] { return writeEmulation(m_arguments, m_emulate, m_output); });
    addProfileOptions(command, m_emulate.profile, m_emulate.files);
    addRepeating(command, "--symbols", m_emulate.symbolFiles, "FILE",
                 "A symbol list, linker map or ELF file; repeats");
    command.add_flag("--modded", m_emulate.isModded,
                     "Take a program whose size or checksum is not the game's");
    command.add_option("--inputs", m_arguments.file, fileHelp)->required()->type_name("FILE");
    addOutputOption(command, m_output);
    addEditOptions(command, m_arguments.edits);
    addTakeOptions(command, m_arguments.take);
    addGameOption(command, m_arguments.game);
}

void CommandLine::addRecord() {
    CLI::App& command = addCommand("record", "Record a game that is running in an emulator",
                                   [this] { return recordGame(m_record); });
    addProfileOptions(command, m_record.profile, m_record.files);
    command
        .add_option("--attach", m_record.target,
                    "auto (the default), pid:N, gdb:HOST:PORT, gdb:SOCKET, pine[:SLOT] or retroarch[:PORT]")
        ->type_name("TARGET");
    command.add_option("--frames", m_record.frames, "Stop after this many; without it, on Ctrl-C")
        ->type_name("N");
    addOutputOption(command, m_record.output, "The trace or .camscope file to write");
    addRepeating(command, "--poke", m_record.pokes, "NAME=VALUE",
                 "Write a value into the game once; repeats");
    addRepeating(command, "--hold", m_record.holds, "NAME=VALUE",
                 "Write it again whenever the game changes it; repeats");
}

/// These are for the build and for packagers, so the help leaves them out.
void CommandLine::addSelfDescription() {
    for (const auto& [name, describe] :
         {std::pair("man-page", &manPageOf), std::pair("bash-completion", &bashCompletionOf)}) {
        addCommand(name, "", [this, describe = describe] {
            printText(describe(m_app));
            return ExitStatus::Fine;
        }).group("");
    }
}

ExitStatus CommandLine::openWindow() const {
    // Most likely a mistyped subcommand or name, for which a window is no help.
    for (const std::string& file : {m_window.file, m_other}) {
        std::error_code unknown;
        if (!file.empty() && file != InputFile::standardInput && !file.starts_with(demoPrefix) &&
            !std::filesystem::exists(file, unknown) && !unknown && !MemberPath::of(file))
            throw Error(file + ": there is no such file or subcommand; see camscope --help");
    }
    if (m_gui.openWindow == nullptr)
        throw Error("this camscope was built without Qt, so it has no window; use a subcommand (see camscope "
                    "--help)");
    platform::leaveOwnConsole();
    m_gui.openWindow(m_window, m_other, m_firstFrame);
    return ExitStatus::Fine;
}

ExitStatus CommandLine::render() const {
    if (m_gui.render == nullptr)
        throw Error("this camscope was built without Qt, so it cannot render; build it with CAMSCOPE_GUI=ON");
    m_gui.render(m_arguments, m_picture);
    return ExitStatus::Fine;
}

ExitStatus CommandLine::run(std::vector<std::string> arguments) {
    std::ranges::reverse(arguments); // As CLI11 takes a list.
    try {
        m_app.parse(arguments);
    } catch (const CLI::Success& helpOrVersion) {
        m_app.exit(helpOrVersion);
        return ExitStatus::Fine;
    } catch (const CLI::ParseError& error) {
        throw Error(std::string(error.what()) + "; see camscope --help");
    }

    const std::vector<CLI::App*> named = m_app.get_subcommands();
    const bool hasWindowFile = m_app.count("FILE") > 0;
    const bool hasWindowEdits = !m_window.edits.empty();
    if (!named.empty() &&
        (hasWindowFile || hasWindowEdits || m_window.exec || m_window.mapping.given ||
         m_window.mapping.convention || !m_window.game.empty() || m_window.take != TakeChoice()))
        throw Error("the subcommand must come first; see camscope --help");
    if ((hasWindowEdits || m_window.exec) && !hasWindowFile)
        throw Error("--set, --at and --exec need a FILE; see camscope --help");
    if (!m_window.levels.empty() && !hasWindowFile)
        throw Error("--level needs a FILE, and goes after any subcommand; see camscope --help");
    return named.empty() ? openWindow() : m_work.at(named.front())();
}

} // namespace

ExitStatus runCommandLine(int argc, char** argv, GuiCommands gui) {
    platform::surviveFileSizeLimit();
    try {
        return CommandLine(gui).run(platform::startCommandLine(argc, argv));
    } catch (const std::bad_alloc&) {
        printProblem("there is not enough memory");
    } catch (const std::exception& error) {
        printProblem(error.what());
    }
    return ExitStatus::BadInput;
}

} // namespace camscope
