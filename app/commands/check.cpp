#include "camscope/analysis/check.h"

#include "camscope/app/commands/commands.h"
#include "camscope/app/commands/output.h"
#include "camscope/formats/open.h"
#include "camscope/model/text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace camscope {
namespace {

Json jsonOf(const CheckResult& result) {
    Json first = nullptr;
    if (const auto& found = result.first)
        first = {{"frame", found->frame},
                 {"column", found->column},
                 {"a", toJson(found->a)},
                 {"b", toJson(found->b)}};
    return {{"match", !result.first}, {"offset", 0}, {"first", first}};
}

std::string textOf(const CheckResult& result, const Recording& recording) {
    const std::string strictness = describeStrictness(recording.tolerance);
    if (const auto& found = result.first) {
        return fmt::format("differs at frame {}, in {}: the trace has {} and the rig {} (compared {})",
                           found->frame, found->column, toText(found->a), toText(found->b), strictness);
    }
    return fmt::format("matches the rig {}: {} frames, {} state columns", strictness, recording.frameCount,
                       result.columnCount);
}

} // namespace

ExitStatus checkTrace(const Arguments& arguments) {
    Recording recording = openFrames(arguments.file).recording;
    const CheckResult result =
        within(arguments.file, [&] { return check(recording, arguments.edits.resolve(recording)); });
    printWarnings(arguments.file, recording);
    if (arguments.form == OutputForm::Json)
        printJson(jsonOf(result));
    else
        printText(fmt::format("{} {}\n", printable(arguments.file), textOf(result, recording)));
    return result.first ? ExitStatus::Differ : ExitStatus::Fine;
}

} // namespace camscope
