#include "app/document/camera_track.h"

#include "camscope/model/simulate.h"
#include "core/analysis/compare/sides.h"
#include "widgets/common/qt_text.h"

#include <QObject>

namespace camscope {
namespace {

RecordingPtr inMode(Recording recording, RunMode mode, const std::string& summary) {
    recording.setMode(mode);
    recording.source.summary = summary;
    return std::make_shared<const Recording>(std::move(recording));
}

} // namespace

CameraTrack CameraTrack::observed(RecordingPtr recording, bool mayBeInvalid) {
    if (!recording->playsBack())
        recording = inMode(*recording, RunMode::PlayBack,
                           "Read from the file's state columns. What they lack, and the explanations, "
                           "come from the rig's step from the recorded state.");
    return {recording,
            mayBeInvalid ? std::make_shared<const Recording>(withAdoptableState(*recording)) : recording,
            true};
}

CameraTrack CameraTrack::simulated(RecordingPtr recording) {
    if (recording->playsBack())
        recording = inMode(*recording, RunMode::Simulate,
                           "The rig's own run, on the inputs that were taken from the game or guest.");
    return {recording, recording, false};
}

std::vector<CameraTrack> CameraTrack::allOf(const RecordingPtr& recording) {
    if (!canSimulate(*recording))
        return {observed(recording)};
    if (!hasRecordedState(*recording))
        return {simulated(recording)};
    return {observed(recording), simulated(recording)};
}

QString CameraTrack::title() const {
    if (!variant.isEmpty())
        return variant;
    return toQt(recording->source.name) + ", " + toQt(nameOf(recording->source.provenance)) +
           (edits.empty() ? QString() : QObject::tr(" and edited"));
}

QString CameraTrack::role() const {
    if (!variant.isEmpty())
        return variant.left(10);
    if (recording->source.provenance == Provenance::Emulated)
        return QObject::tr("guest");
    if (recording->source.program)
        return QObject::tr("program");
    if (!isObserved)
        return QObject::tr("rig");
    return recording->source.provenance == Provenance::Recorded ? QObject::tr("recorded")
                                                                : QObject::tr("file");
}

} // namespace camscope
