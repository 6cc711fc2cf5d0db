#include "core/rigs/room/display/events.h"

#include "core/rigs/room/rig.h"
#include "core/rigs/room/step.h"

namespace camscope::room {
namespace {

/// Recorded state can name a room that does not exist.
std::optional<GroupId> ownerOf(RoomNumber number) {
    return number >= 0 && number < maxRooms ? std::optional(roomGroup(number)) : std::nullopt;
}

bool succeeded(const std::optional<Reset>& reset) {
    return reset && reset->succeeded();
}

} // namespace

void noteFrame(const Frame& before, const Frame& after, EventNotes& notes) {
    const Intermediates intermediates = intermediatesOf(before);
    const FollowIntermediates& follow = intermediates.follow;
    const State& state = after.state;
    const auto noteIf = [&](bool acted, EventKind kind, std::string_view text, RoomNumber room = noRoom) {
        if (acted)
            notes.push_back({kind, text, ownerOf(room)});
    };

    noteIf(intermediates.levelStart.has_value(), EventKind::Snap, "The level starts");
    noteIf(intermediates.cineEnd.has_value(), EventKind::Snap, "A cinematic ends");
    noteIf(succeeded(intermediates.r1), EventKind::Snap, "R1 resets the camera");
    noteIf(intermediates.entry && intermediates.entry->outcome == Entry::Outcome::Snapped, EventKind::Snap,
           "its byte differs from the last", state.playerRoom);
    noteIf(succeeded(follow.resetWhenNear), EventKind::Snap, "The player comes too near");
    noteIf(succeeded(follow.resetWhenBuried), EventKind::Snap, "The spring is outside every room");

    noteIf(state.isOnPost() && state.postRoom != before.state.postRoom, EventKind::Cut,
           "the eye goes to its post", state.postRoom);
    noteIf(intermediates.motion == Motion::LeftPost, EventKind::Cut, "the eye leaves its post",
           before.state.postRoom);

    noteIf(intermediates.eyePlace == EyePlace::Clamped || intermediates.eyePlace == EyePlace::SpringClamped,
           EventKind::Clamp, "its walls keep the eye in", state.cameraRoom);
    noteIf(follow.touched, EventKind::Clamp, "A feeler touches a wall");
    noteIf(follow.moved && follow.reach != follow.reachAllowed, EventKind::Clamp,
           "The spring's reach is limited");
    noteIf(follow.bandShift != 0, EventKind::Clamp, "The spring is held near its height");
    noteIf(follow.hidden, EventKind::OffScreen, "A wall hides the player");
}

} // namespace camscope::room
