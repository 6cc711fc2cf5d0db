#include "core/rigs/boss/display/events.h"

#include "core/rigs/boss/fields.h"
#include "core/rigs/boss/rig.h"
#include "core/rigs/boss/step.h"

#include <cstdlib>

namespace camscope::boss {
namespace {

constexpr std::array<std::string_view, 3> takeovers{
    "Camera 1 (field) takes over", "Camera 2 (boss) takes over", "Camera 3 (event) takes over"};

void note(EventNotes& notes, EventKind kind, std::string_view text, std::string_view group) {
    notes.push_back({kind, text, groupOf(rig().schema(), group)});
}

void noteCommands(const Commands& commands, const BossCam& cam, EventNotes& notes) {
    if (commands.freeCam && cam.mode == Mode::Free)
        note(notes, EventKind::Cut, "The free camera is placed", cameraGroups[1]);
    if (commands.setMode == Mode::EndFree)
        note(notes, EventKind::Cut, "The free camera ends", cameraGroups[1]);
    if (commands.setMoveTransfer)
        note(notes, EventKind::Snap, "MoveTransfer is overwritten", moveTransferGroup);
    if (commands.setPitch == PitchCommand::Set)
        note(notes, EventKind::Snap, "The pitch is overwritten", cameraGroups[1]);
}

void noteMotion(const Intermediates& intermediates, const BossCam& cam, EventNotes& notes) {
    const Turn& turn = intermediates.turn;
    // Every turn ends with a tiny snap, which is too small to list.
    if (turn.snapped && std::abs(turn.difference) > arrivalGap)
        note(notes, EventKind::Snap, "The heading jumps to the boss", turnGroup);
    if (turn.limited)
        note(notes, EventKind::Clamp, "The turn is at its limit", turnGroup);

    const Zoom& zoom = intermediates.zoom;
    if (zoom.outward != zoom.inward && cam.moveTransfer.y != zoom.asked) {
        note(notes, EventKind::Clamp,
             zoom.outward ? "The zoom is at its far end" : "The zoom is at its near end", moveTransferGroup);
    }
}

} // namespace

void noteFrame(const Frame& before, const Frame& after, EventNotes& notes) {
    const State& state = after.state;
    // A recorded id can be any number.
    const std::size_t camera = static_cast<std::size_t>(state.cameraId) - 1;
    if (state.cameraId != before.state.cameraId && camera < takeovers.size())
        note(notes, EventKind::Cut, takeovers[camera], cameraGroups[camera]);
    else if (after.inputs.commands.bossDies)
        note(notes, EventKind::Cut, "Camera 3 (event) is placed again", cameraGroups[2]);
    if (!isRunning(after.parameters, state))
        return;

    noteCommands(after.inputs.commands, state.cam, notes);
    if (const Intermediates intermediates = intermediatesOf(before); intermediates.moved)
        noteMotion(intermediates, state.cam, notes);
    if (state.cam.exLock != 0)
        note(notes, EventKind::Lockout, "The pad is shut out", moveTransferGroup);
    if (state.shaken)
        note(notes, EventKind::Quake, "The view shakes", quakeGroup);
}

} // namespace camscope::boss
