#include "core/rigs/boss/display/lanes.h"

#include "core/rigs/boss/display/legend.h"
#include "core/rigs/boss/fields.h"
#include "core/rigs/boss/turn.h"

namespace camscope::boss {
namespace {

enum Topic : std::uint8_t { ActiveCamera, ZoomMode, CatchingUp, Quake };

LaneMark modeMark(Mode mode) {
    if (mode == Mode::Pad)
        return {};
    const bool isReset = mode == Mode::EasingIn || mode == Mode::EasingOut;
    return {isReset ? legend::range : legend::scripted, static_cast<std::int32_t>(mode)};
}

LaneMark chaseMark(const BossCam& cam) {
    if (cam.lock || cam.chase.count == 0)
        return {};
    return {cam.chase.count > patientFrames ? legend::doubled : legend::heading};
}

} // namespace

std::vector<Lane> makeLanes(const Schema& schema) {
    return {{.title = "Camera id", .owner = schema.groups().front().id, .topic = ActiveCamera},
            {.title = "Mode", .owner = groupOf(schema, moveTransferGroup), .topic = ZoomMode},
            {.title = "Catching up", .owner = groupOf(schema, turnGroup), .topic = CatchingUp},
            {.title = "Quake", .owner = groupOf(schema, quakeGroup), .topic = Quake}};
}

LaneMark markOn(const Lane& lane, const Frame& frame) {
    const State& state = frame.state;
    if (lane.topic == ActiveCamera)
        return {legendEntryOf(state.cameraId), static_cast<std::int32_t>(state.cameraId)};
    if (lane.topic == Quake && state.shaken)
        return {legend::quake};
    if (lane.topic == Quake)
        return {state.cam.quakePending ? legend::quakePending : LegendEntry{}};
    // A camera that has stopped keeps its last mode and count, which no longer do anything.
    if (!isRunning(frame.parameters, state))
        return {};
    return lane.topic == ZoomMode ? modeMark(state.cam.mode) : chaseMark(state.cam);
}

} // namespace camscope::boss
