#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/launch/inputs.h"
#include "camscope/formats/open.h"
#include "camscope/formats/save.h"
#include "camscope/model/simulate.h"
#include "core/formats/melee/patch/game_tuning.h"
#include "core/formats/overwrite.h"
#include "core/model/data/frame_numbers.h"
#include "core/model/run/excerpt.h"

namespace camscope {

ExitStatus writeRun(const Arguments& arguments, const std::string& output,
                    const std::vector<std::string>& columns, const std::optional<std::string>& range) {
    arguments.requireUnread(output);
    requireSameKind(output);
    Recording recording = openOneTake(arguments).recording;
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
    result.source.evidence.reset(); // It was weighed on the whole source, before any edit.
    saveRecording(result, output);
    printWarnings(arguments.file, recording);
    return ExitStatus::Fine;
}

} // namespace camscope
