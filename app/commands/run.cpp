#include "camscope/app/commands/commands.h"
#include "camscope/app/commands/output.h"
#include "camscope/formats/open.h"
#include "camscope/formats/trace_writer.h"
#include "camscope/model/simulate.h"

namespace camscope {

ExitStatus writeRun(const Arguments& arguments, const std::string& output,
                    const std::vector<std::string>& columns) {
    requireOtherFile(output, arguments.file);
    Recording recording = openFrames(arguments.file).recording;
    const Recording result = within(
        arguments.file, [&] { return recordRun(recording, arguments.edits.resolve(recording), columns); });
    saveTrace(result, output);
    printWarnings(arguments.file, recording);
    return ExitStatus::Fine;
}

} // namespace camscope
