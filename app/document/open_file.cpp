#include "app/document/open_file.h"

#include "camscope/model/simulate.h"
#include "core/analysis/compare/sides.h"
#include "core/analysis/score/evidence.h"
#include "core/formats/take_choice.h"
#include "widgets/common/theme.h"

namespace camscope {

Side observedSideOf(const RecordingPtr& recording) {
    const auto adoptable = std::make_shared<Recording>(withAdoptableState(*recording));
    adoptable->source.provenance = recording->source.provenance;
    return {recording, adoptable};
}

Side rigSideOf(const RecordingPtr& recording) {
    if (!recording->source.isObserved())
        return {recording, recording};
    const auto inputs = std::make_shared<Recording>(*recording);
    inputs->source.provenance = Provenance::Simulated;
    inputs->source.summary = "The rig's own run, on the inputs that were taken from the game or guest.";
    return {inputs, inputs};
}

QString titleOf(const Recording& recording) {
    return toQt(recording.source.name) + ", " + toQt(nameOf(recording.source.provenance));
}

OpenFile OpenFile::ofObserved(const RecordingPtr& recording) {
    OpenFile file;
    file.whole = recording;
    file.sides = {observedSideOf(recording)};
    return file;
}

OpenFile::OpenFile(std::string from, std::shared_ptr<Follower> following, Opened opened)
    : location(std::move(from)), follower(std::move(following)), log(opened.log),
      needsMapping(opened.needsMapping()) {
    Recording& recording = opened.recording;
    const bool hasRig = canSimulate(recording);
    if (hasRig && !recording.source.evidence && !recording.source.isObserved())
        recording.source.evidence = weighEvidence(opened);
    whole = std::make_shared<const Recording>(recording);
    if (hasRig) {
        sides.push_back(rigSideOf(whole));
        if (!hasRecordedState(recording))
            return;
    }
    if (!recording.source.isObserved()) {
        recording.source.provenance = Provenance::Recorded;
        recording.source.summary =
            "Read from the file's state columns. What they lack, and the explanations, "
            "come from the rig's step from the recorded state.";
    }
    sides.insert(sides.begin(), observedSideOf(std::make_shared<const Recording>(std::move(recording))));
}

OpenFile OpenFile::showing(TakeIndex take) const {
    return {location, follower, {.recording = withTake(*whole, take), .log = log}};
}

} // namespace camscope
