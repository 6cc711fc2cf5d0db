#include "core/rigs/room/step.h"

#include "core/rigs/room/box_world.h"
#include "core/rigs/room/buttons.h"
#include "core/rigs/room/follow.h"
#include "core/rigs/room/look_at.h"
#include "core/rigs/room/placement.h"
#include "core/rigs/room/room_switch.h"
#include "core/rigs/room/view.h"

namespace camscope::room {
namespace {

/// An edit can remove a room that is in use, or name one that never was.
void forgetMissingRooms(const Parameters& parameters, State& state) {
    for (RoomNumber* number : {&state.playerRoom, &state.cameraRoom, &state.postRoom}) {
        if (!parameters.hasRoom(*number))
            *number = noRoom;
    }
}

Reset startLevel(const Context& context, State& state) {
    state.height = context.level.baseHeight;
    state.lastByte = 1;
    state.justSetUp = true;
    state.playerRoom = noRoom;
    state.cameraRoom = noRoom;
    state.postRoom = noRoom;
    return setUpFollow(context, state);
}

Reset endCinematic(const Context& context, State& state) {
    state.playerRoom = noRoom;
    state.lastByte = 1;
    return setUpFollow(context, state);
}

Flags newlyPressed(Flags pad, const LastFrame& last) {
    pad.clear(last.pad);
    return pad;
}

std::optional<Entry> enterRoom(const Context& context, State& state) {
    const RoomNumber before = state.playerRoom;
    state.playerRoom = context.world.find(context.player.position, before);
    if (state.playerRoom == before || state.playerRoom == noRoom)
        return std::nullopt;
    return switchCamera(context, state);
}

bool isActive(const Player& player, const LastFrame& last, bool startsLevel) {
    if (player.speed != 0)
        return true;
    if (player.moved != Moved::WorkItOut)
        return player.moved == Moved::Yes;
    return !startsLevel && ps1::flat(player.position) != ps1::flat(last.position);
}

} // namespace

Intermediates step(const Parameters& parameters, const Inputs& inputs, const World& world, State& state,
                   ProbeLog* log) {
    const Context context(parameters, inputs.player, world, log);
    const bool startsLevel = inputs.levelStart || !state.last.exists;
    const bool wasOnPost = state.isOnPost() && !startsLevel;
    forgetMissingRooms(parameters, state);

    Intermediates intermediates;
    state.snapped = false;
    if (startsLevel)
        intermediates.levelStart = startLevel(context, state);
    if (inputs.cineEnd)
        intermediates.cineEnd = endCinematic(context, state);
    if (inputs.reenter)
        state.playerRoom = noRoom;
    intermediates.r1 = answerButtons(context, newlyPressed(inputs.pad, state.last), state);
    intermediates.entry = enterRoom(context, state);

    state.justSetUp = false;
    if (state.isOnPost()) {
        intermediates.motion = Motion::Post;
        watchFromPost(context, state);
    } else if (wasOnPost) {
        intermediates.motion = Motion::LeftPost;
        intermediates.afterPost = setUpFollow(context, state);
        state.justSetUp = true;
    } else {
        intermediates.motion =
            follow(context, isActive(inputs.player, state.last, startsLevel), state, intermediates.follow);
        intermediates.eyePlace = placeEye(context, state);
    }
    buildView(parameters, state);
    state.last = {true, inputs.player.position, inputs.pad};
    return intermediates;
}

Intermediates step(Frame& frame, ProbeLog* log) {
    return step(frame.parameters, frame.inputs, BoxWorld(frame.parameters), frame.state, log);
}

Intermediates intermediatesOf(const Frame& before, ProbeLog* log) {
    State state = before.state;
    return step(before.parameters, before.inputs, BoxWorld(before.parameters), state, log);
}

} // namespace camscope::room
