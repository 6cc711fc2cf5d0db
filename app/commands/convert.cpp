#include "camscope/app/commands/commands.h"
#include "camscope/app/commands/output.h"
#include "camscope/formats/open.h"
#include "camscope/formats/trace_writer.h"

namespace camscope {

ExitStatus writeClean(const Arguments& arguments, const std::string& output) {
    if (!arguments.edits.settings.empty() || !arguments.edits.timed.empty())
        throw Error("convert runs no rig, so it takes no --set or --at; use run");
    requireOtherFile(output, arguments.file);
    const Recording recording = openFrames(arguments.file, {}, arguments.mapping).recording;
    saveTrace(recording, output);
    printWarnings(arguments.file, recording);
    return ExitStatus::Fine;
}

} // namespace camscope
