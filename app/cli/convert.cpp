#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/launch/inputs.h"
#include "camscope/formats/open.h"
#include "camscope/formats/save.h"
#include "core/analysis/score/evidence.h"
#include "core/formats/overwrite.h"
#include "core/formats/session/writer.h"

namespace camscope {

ExitStatus writeClean(const Arguments& arguments, const std::string& output) {
    if (!arguments.edits.settings.empty() || !arguments.edits.timed.empty())
        throw Error("convert runs no rig, so it takes no --set or --at; use run");
    arguments.requireUnread(output);
    requireSameKind(output);
    Opened opened = openAllTakes(arguments);
    // Scoring needs the replay itself, which a session does not keep.
    if (opened.replay && namesSession(output))
        opened.recording.source.evidence = weighEvidence(opened);
    if (opened.session && namesSession(output) && arguments.take == TakeChoice())
        saveSession(*opened.session, output);
    else
        saveRecording(opened.recording, output);
    printWarnings(arguments.file, opened.recording);
    return ExitStatus::Fine;
}

} // namespace camscope
