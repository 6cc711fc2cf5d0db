#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/launch/inputs.h"
#include "app/launch/program_run.h"
#include "camscope/formats/open.h"
#include "camscope/model/simulate.h"
#include "core/base/text.h"
#include "core/model/data/frame_numbers.h"
#include "core/model/edit/bake.h"
#include "core/model/run/run.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace camscope {
namespace {

FrameSnapshot snapshotOf(Recording& recording, const EditArguments& edits, std::int64_t number) {
    requireSimulable(recording);
    const FrameIndex row = rowOf(recording, number);
    Run run(std::make_shared<const Recording>(bakeEdits(recording, edits.resolve(recording))));
    run.advanceThrough(row);
    if (const auto& fault = run.fault(); fault && fault->frame <= row)
        throw Error(fault->message);
    return run.snapshotAt(row);
}

FrameSnapshot snapshotOfProgram(const Arguments& arguments, const Recording& source, std::int64_t number) {
    const FrameIndex row = within(arguments.file, [&] { return rowOf(source, number); });
    const ProgramRun program(arguments, arguments.file, source);
    Run run(std::make_shared<const Recording>(program.program().runWhole(program.edits(), row + 1)));
    run.advanceThrough(row);
    return run.snapshotAt(row);
}

Json jsonOf(const Explanation& rules, const FrameSnapshot& snapshot) {
    Json list = Json::array();
    for (const Rule& rule : rules) {
        Json fields = Json::object();
        for (const FieldId id : rule.fields) {
            const Field& field = snapshot.camera().schema()[id];
            fields[field.name] = toJson(snapshot.after.get(field));
        }
        list.push_back({{"text", rule.text}, {"fields", fields}});
    }
    return list;
}

} // namespace

ExitStatus explainFrame(const Arguments& arguments, std::int64_t number) {
    Recording recording = openOneTake(arguments).recording;
    const FrameSnapshot snapshot =
        arguments.exec
            ? snapshotOfProgram(arguments, recording, number)
            : within(arguments.file, [&] { return snapshotOf(recording, arguments.edits, number); });
    const Explanation rules = snapshot.explain();
    const std::string_view rig =
        arguments.exec ? snapshot.recording->source.name : snapshot.camera().info().name;
    const std::string_view provenance = nameOf(snapshot.recording->source.provenance);

    printWarnings(arguments.file, recording);
    if (arguments.form == OutputForm::JsonObject) {
        printJson(
            {{"rig", rig}, {"frame", number}, {"standing", provenance}, {"rules", jsonOf(rules, snapshot)}});
        return ExitStatus::Fine;
    }
    std::string text = fmt::format("{}, frame {}, as {} by the rig '{}':\n", printable(arguments.file),
                                   number, provenance, rig);
    for (std::size_t i = 0; i < rules.size(); ++i)
        text += fmt::format("{:3}. {}\n", i + 1, printable(rules[i].text));
    printText(text);
    return ExitStatus::Fine;
}

} // namespace camscope
