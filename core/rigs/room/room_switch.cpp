#include "core/rigs/room/room_switch.h"

#include "core/rigs/room/camera_byte.h"
#include "core/rigs/room/placement.h"

#include <utility>

namespace camscope::room {

Entry switchCamera(const Context& context, State& state) {
    using Outcome = Entry::Outcome;
    const Room& room = context.parameters.rooms[state.playerRoom];
    if (!room.hasCamera)
        return {Outcome::NoCamera};
    if (!isHeeded(room.cameraByte, context.level))
        return {Outcome::NotHeeded};

    const std::uint8_t before = std::exchange(state.lastByte, room.cameraByte);
    const ByteKind kind = kindOf(room.cameraByte);
    if (kind == ByteKind::Post) {
        state.postRoom = state.playerRoom;
        return {Outcome::Post, before};
    }
    if (kind == ByteKind::Other)
        return {Outcome::OtherByte, before};
    if (room.cameraByte == before)
        return {Outcome::SameByte, before};

    state.postRoom = noRoom;
    state.height = heightOf(room.cameraByte, context.level);
    if (kind == ByteKind::Ease)
        return {Outcome::NeverSnaps, before};
    if (state.justSetUp)
        return {Outcome::JustSetUp, before};
    if (!context.parameters.snapOnSwitch)
        return {Outcome::SnapsAreOff, before};
    return {Outcome::Snapped, before, setUpFollow(context, state)};
}

} // namespace camscope::room
