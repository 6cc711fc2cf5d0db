#include "core/model/edit/edit_arguments.h"

#include "camscope/base/error.h"
#include "camscope/model/rig.h"
#include "camscope/model/simulate.h"
#include "core/base/text.h"
#include "core/model/data/frame_numbers.h"

#include <fmt/format.h>

#include <set>
#include <sstream>

namespace camscope {
namespace {

/// As parseEdit(), but in the recording's own frame numbers.
Edit parseTimed(const Recording& recording, std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos)
        throw Error("expected FRAMES:NAME=VALUE, where FRAMES is N, N..M or N..");
    const FrameRange rows = parseRows(recording, text.substr(0, colon));
    Edit edit = within(fmt::format("frame {}", recording.numberOf(rows.first)),
                       [&] { return parseSetting(recording.schema(), text.substr(colon + 1)); });
    edit.frames = rows;
    return edit;
}

} // namespace

EditList EditArguments::resolve(Recording& recording) const {
    if (empty())
        return {};
    // The inputs of a guest or a program have no rig either, but they are run.
    if (recording.playsBack())
        requireSimulable(recording);
    const Schema& schema = recording.schema();
    EditList edits;
    for (const std::string& text : settings) {
        const Edit edit = within("--set " + inQuotes(text), [&] { return parseSetting(schema, text); });
        const Field& field = schema[edit.field];
        // As with a "# set" line, the column of a rig's parameter overrides the setting. Naming the column
        // instead overrides the column.
        if (canSimulate(recording) && field.perFrame && recording.findColumn(field.columnName()) != nullptr &&
            !trimmed(text).starts_with("in.")) {
            recording.source.warnings.push_back(
                fmt::format("--set {0} has no effect, as the column {1} replaces it; use --set {1}",
                            field.name, field.columnName()));
        } else {
            edits.push_back(edit);
        }
    }
    for (const std::string& text : timed)
        edits.push_back(within("--at " + inQuotes(text), [&] { return parseTimed(recording, text); }));
    return edits;
}

EditArguments EditArguments::of(const Recording& recording, const EditList& edits) {
    EditArguments arguments;
    std::set<FieldId> timedFields;
    for (const Edit& edit : edits) {
        const Field& field = recording.schema()[edit.field];
        const bool hasColumn = field.perFrame && recording.findColumn(field.columnName()) != nullptr;
        const std::string text = (hasColumn ? field.columnName() : field.name) + '=' + toText(edit.value);
        // Every --set acts before any --at, so one that has to win over an --at must be an --at too.
        if (edit == settingEdit(field, edit.value) && !timedFields.contains(edit.field)) {
            arguments.settings.push_back(text);
        } else {
            arguments.timed.push_back(numbersOf(recording, edit.frames) + ':' + text);
            timedFields.insert(edit.field);
        }
    }
    return arguments;
}

EditArguments EditArguments::parse(const std::string& commandLine) {
    EditArguments arguments;
    std::istringstream words(commandLine);
    for (std::string word; words >> word;) {
        const std::string option = word.substr(0, word.find('='));
        if (option != "--set" && option != "--at")
            throw Error("expected edits as --set and --at, but found " + inQuotes(word));
        std::string text = word.substr(std::min(word.size(), option.size() + 1));
        if (text.empty())
            words >> text;
        (option == "--set" ? arguments.settings : arguments.timed).push_back(text);
    }
    return arguments;
}

std::string EditArguments::commandLine() const {
    std::string line;
    for (const std::string& text : settings)
        line += " --set " + text;
    for (const std::string& text : timed)
        line += (text.starts_with('-') ? " --at=" : " --at ") + text;
    return std::string(trimmed(line));
}

} // namespace camscope
