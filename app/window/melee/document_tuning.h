#pragma once

#include "app/document/document.h"
#include "core/formats/melee/patch/game_tuning.h"

namespace camscope {

/// Whether A is Melee's camera.
inline bool showsMelee(const Document& document) {
    return document.isOpen() && melee::isMatchRecording(document.recording());
}

/// A's edits, with those of the other sources that are for other stages. Empty unless showsMelee().
inline melee::GameTuning gameTuningOf(const Document& document) {
    if (!showsMelee(document) || document.isDriving())
        return {};
    const Session session = document.contents().toSession();
    melee::GameTuning tuning = melee::GameTuning::of(session.recordingA(), session.tuning.current().active());
    tuning.addOtherStages(session);
    return tuning;
}

} // namespace camscope
