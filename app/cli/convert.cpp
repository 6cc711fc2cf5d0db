#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/launch/inputs.h"
#include "camscope/formats/open.h"
#include "camscope/formats/save.h"
#include "core/analysis/compare/sides.h"
#include "core/analysis/score/evidence.h"
#include "core/formats/gltf/gltf_camera.h"
#include "core/formats/overwrite.h"
#include "core/formats/session/writer.h"
#include "core/model/camera/standard_columns.h"

namespace camscope {
namespace {

/// A file's own camera if it has one and there are no edits, and otherwise its rig's.
void writeGlb(const Arguments& arguments, const std::string& output) {
    Recording recording = openOneTake(arguments).recording;
    const EditList edits = within(arguments.file, [&] { return arguments.edits.resolve(recording); });
    const bool isOwn = edits.empty() && recording.script.empty() && hasRecordedState(recording);
    if (isOwn || !edits.empty())
        recording.setMode(isOwn ? RunMode::PlayBack : RunMode::Simulate);
    std::ranges::copy(within(arguments.file,
                             [&] { return gltf::saveCamera(withAdoptableState(recording), edits, output); }),
                      std::back_inserter(recording.source.warnings));
    printWarnings(arguments.file, recording);
}

} // namespace

ExitStatus writeClean(const Arguments& arguments, const std::string& output) {
    arguments.requireUnread(output);
    requireSameKind(output);
    if (namesGlb(output)) {
        writeGlb(arguments, output);
        return ExitStatus::Fine;
    }
    if (!arguments.edits.empty())
        throw Error("convert runs no rig, so it takes no --set or --at; use run");
    Opened opened = openAllTakes(arguments);
    // Scoring needs the replay itself, which a session does not keep.
    if (opened.replay && namesSession(output))
        opened.recording.source.evidence = evidenceFor(opened);
    if (opened.session && namesSession(output) && arguments.take == TakeChoice())
        saveSession(*opened.session, output);
    else
        saveRecording(namesSession(output) ? opened.recording : withStandardColumns(opened.recording),
                      output);
    printWarnings(arguments.file, opened.recording);
    return ExitStatus::Fine;
}

} // namespace camscope
