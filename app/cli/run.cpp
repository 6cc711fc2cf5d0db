#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/launch/inputs.h"
#include "app/launch/program_run.h"
#include "camscope/formats/open.h"
#include "camscope/formats/save.h"
#include "camscope/model/simulate.h"
#include "core/formats/melee/patch/game_tuning.h"
#include "core/formats/overwrite.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/tunables.h"
#include "core/model/data/column_filter.h"
#include "core/model/data/frame_numbers.h"
#include "core/model/run/excerpt.h"

namespace camscope {

namespace {

/// If the program stops, the frames before that are written all the same.
void writeProgramsRun(const Arguments& arguments, const Recording& source, const std::string& output,
                      const std::vector<std::string>& globs) {
    const program::Result result = ProgramRun(arguments, arguments.file, source).run();
    Recording run = withScriptAsColumns(result.recording);
    run.frameCount = result.fault ? result.fault->frame : run.frameCount;
    ColumnFilter isWanted(globs);
    std::erase_if(run.columns, [&](const Column& column) { return !isWanted(column.name()); });
    within(arguments.file, [&] { isWanted.requireAllMatched(); });
    for (Column& column : run.columns)
        column = column.first(run.frameCount);
    logged::attachCamera(run, logged::layoutOf(run));
    saveRecording(run, output);
    if (result.fault)
        throw Error(result.fault->message + ". The frames before it were written");
    printWarnings(arguments.file, source);
    printWarnings(run.source.name, run);
}

} // namespace

ExitStatus writeRun(const Arguments& arguments, const std::string& output,
                    const std::vector<std::string>& columns, const std::optional<std::string>& range) {
    arguments.requireUnread(output);
    requireSameKind(output);
    Recording recording = openOneTake(arguments).recording;
    if (arguments.exec) {
        if (range)
            throw Error("--range needs the state that its frames start from, which a program of --exec does "
                        "not give");
        writeProgramsRun(arguments, recording, output, columns);
        return ExitStatus::Fine;
    }
    Recording result = within(arguments.file, [&] {
        const EditList edits = arguments.edits.resolve(recording);
        if (!range) {
            Recording whole = recordRun(recording, edits, columns);
            if (namesSession(output))
                melee::keepTuningApart(whole, recording, edits);
            return whole;
        }
        return excerpt(recording, edits, within("--range", [&] { return parseRows(recording, *range); }),
                       columns);
    });
    result.source.evidence.reset(); // It was worked out on the whole source, before any edit.
    saveRecording(result, output);
    printWarnings(arguments.file, recording);
    return ExitStatus::Fine;
}

} // namespace camscope
