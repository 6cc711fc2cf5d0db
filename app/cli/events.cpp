#include "core/analysis/events/events.h"

#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/launch/inputs.h"
#include "app/launch/program_run.h"
#include "camscope/model/simulate.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace camscope {
namespace {

/// "Aim pop" is "aim_pop".
std::string keyOf(EventKind kind) {
    std::string key(nameOf(kind));
    std::ranges::transform(key, key.begin(), [](char c) { return c == ' ' ? '_' : lowerCase(c); });
    return key;
}

Json jsonOf(const Event& event, const Recording& recording) {
    const auto toHundredths = [](double number) { return std::round(number * 100) / 100; };
    Json object{{"kind", keyOf(event.kind)},
                {"first", recording.numberOf(event.frames.first)},
                {"last", recording.numberOf(event.frames.last)},
                {"fault", isFault(event.kind)},
                {"text", event.text}};
    if (!event.finding)
        return object;
    const Finding& finding = *event.finding;
    if (finding.tickRate)
        object["tick_hz"] = toHundredths(*finding.tickRate);
    if (!finding.remedy.empty())
        object["remedy"] = finding.remedy;
    object["pixels"] = toHundredths(finding.pixels);
    object["worst"] = recording.numberOf(finding.worst);
    object["changes"] = finding.changes;
    for (const FrameRange frames : finding.occurrences)
        object["occurrences"].push_back({recording.numberOf(frames.first), recording.numberOf(frames.last)});
    return object;
}

std::string lineOf(const Event& event, const Recording& recording) {
    std::string frames = std::to_string(recording.numberOf(event.frames.first));
    if (event.frames.last > event.frames.first)
        frames += fmt::format("..{}", recording.numberOf(event.frames.last));
    std::string text =
        fmt::format("  {:<14} {:<10} {}.\n", frames, nameOf(event.kind), printable(event.text));
    if (event.finding && !event.finding->remedy.empty())
        text += fmt::format("{:28}{}.\n", "", event.finding->remedy);
    if (event.finding && !event.finding->changes.empty())
        text += fmt::format("{:28}Just then, {}.\n", "", listOf(event.finding->changes));
    return text;
}

std::string reportOf(const std::string& file, const Recording& recording, const EventList& events) {
    const EventList problems = problemsAmong(events);
    std::string text =
        fmt::format("{}: {} in {}\n", printable(file),
                    problems.empty() ? "no problems" : counted(std::ssize(problems), "problem"),
                    counted(recording.frameCount, "frame"));
    for (const Event& problem : problems)
        text += lineOf(problem, recording);
    if (events.size() > problems.size())
        text += "Events that are no faults:\n";
    for (const Event& event : events)
        text += isFault(event.kind) ? "" : lineOf(event, recording);
    return text;
}

} // namespace

ExitStatus printEvents(const Arguments& arguments, bool isStrict) {
    Opened opened = openOneTake(arguments);
    Recording& recording = opened.recording;
    if (arguments.exec)
        recording = ProgramRun(arguments, arguments.file, recording).runWhole();
    // Passing a log that has no camera would tell CI that the camera is sound.
    if (recording.schema().find("eye.x") == nullptr)
        throw Error(printable(arguments.file) + ": no camera was found in it; name its columns with --map");
    const EditList edits = within(
        arguments.file, [&] { return arguments.exec ? EditList() : arguments.edits.resolve(recording); });
    if (!edits.empty()) {
        within(arguments.file, [&] { requireSimulable(recording); });
        recording.setMode(RunMode::Simulate);
    }
    const Walk walk = walkRun(recording, edits, {}, {}, levelsFor(arguments, opened));
    if (walk.fault)
        throw Error(walk.fault->message).within(printable(arguments.file));

    for (const std::string& hint : walk.hints)
        recording.source.warnings.push_back(hint + " See --level-axes and --level-scale");
    printWarnings(arguments.file, recording);
    if (arguments.form == OutputForm::JsonObject) {
        Json events = Json::array();
        for (const Event& event : walk.events)
            events.push_back(jsonOf(event, recording));
        printJson({{"events", events}, {"warnings", recording.source.warnings}});
    } else {
        printText(reportOf(arguments.file, recording, walk.events));
    }
    return isStrict && std::ranges::any_of(walk.events, isFault, &Event::kind) ? ExitStatus::Differ
                                                                               : ExitStatus::Fine;
}

} // namespace camscope
