#include "camscope/app/commands/commands.h"
#include "camscope/app/commands/frame_numbers.h"
#include "camscope/app/commands/output.h"
#include "camscope/formats/open.h"
#include "camscope/model/bake.h"
#include "camscope/model/run.h"
#include "camscope/model/simulate.h"
#include "camscope/model/text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace camscope {
namespace {

Moment momentOf(Recording& recording, const EditArguments& edits, std::int64_t number) {
    requireSimulable(recording);
    const FrameIndex row = rowOf(recording, number);
    Run run(std::make_shared<const Recording>(bakeEdits(recording, edits.resolve(recording))));
    run.advanceThrough(row);
    if (const auto& fault = run.fault(); fault && fault->frame <= row)
        throw Error(fault->message);
    return run.momentAt(row);
}

Json jsonOf(const Explanation& rules, const Moment& moment) {
    Json list = Json::array();
    for (const Rule& rule : rules) {
        Json fields = Json::object();
        for (const FieldId id : rule.fields) {
            const Field& field = moment.rig().schema()[id];
            fields[field.name] = toJson(moment.after.get(field));
        }
        list.push_back({{"text", rule.text}, {"fields", fields}});
    }
    return list;
}

} // namespace

ExitStatus explainFrame(const Arguments& arguments, std::int64_t number) {
    Recording recording = openFrames(arguments.file, {}, arguments.mapping).recording;
    const Moment moment =
        within(arguments.file, [&] { return momentOf(recording, arguments.edits, number); });
    const Explanation rules = moment.rig().explain(moment);
    const std::string_view rig = moment.rig().info().name;
    const std::string_view standing = nameOf(moment.recording->source.standing);

    printWarnings(arguments.file, recording);
    if (arguments.form == OutputForm::Json) {
        printJson(
            {{"rig", rig}, {"frame", number}, {"standing", standing}, {"rules", jsonOf(rules, moment)}});
        return ExitStatus::Fine;
    }
    std::string text = fmt::format("{}, frame {}, as {} by the rig '{}':\n", printable(arguments.file),
                                   number, standing, rig);
    for (std::size_t i = 0; i < rules.size(); ++i)
        text += fmt::format("{:3}. {}\n", i + 1, printable(rules[i].text));
    printText(text);
    return ExitStatus::Fine;
}

} // namespace camscope
