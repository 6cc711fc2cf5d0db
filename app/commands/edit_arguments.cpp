#include "camscope/app/commands/edit_arguments.h"

#include "camscope/model/error.h"
#include "camscope/model/rig.h"
#include "camscope/model/text.h"

#include <fmt/core.h>

namespace camscope {

EditList EditArguments::resolve(Recording& recording) const {
    const Schema& schema = recording.rig->schema();
    EditList edits;
    for (const std::string& text : settings) {
        const Edit edit = within("--set " + inQuotes(text), [&] { return parseSetting(schema, text); });
        const Field& field = schema[edit.field];
        // As with a "# set" line, a parameter gives way to its own column. Naming the column overrides that.
        if (field.perFrame && recording.findColumn(field.columnName()) != nullptr &&
            !trimmed(text).starts_with("in.")) {
            recording.source.warnings.push_back(
                fmt::format("--set {0} has no effect, as the column {1} replaces it; use --set {1}",
                            field.name, field.columnName()));
        } else {
            edits.push_back(edit);
        }
    }
    for (const std::string& text : timed) {
        edits.push_back(within("--at " + inQuotes(text), [&] {
            const Edit edit = parseEdit(schema, text);
            if (edit.frames.first >= recording.frameCount)
                throw Error(fmt::format("frame {} is past the last frame, {}", edit.frames.first,
                                        recording.frameCount - 1));
            return edit;
        }));
    }
    return edits;
}

} // namespace camscope
