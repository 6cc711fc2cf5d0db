#include "camscope/rigs/room/rig.h"

#include "camscope/rigs/room/drawing.h"
#include "camscope/rigs/room/driving.h"
#include "camscope/rigs/room/events.h"
#include "camscope/rigs/room/explanation.h"
#include "camscope/rigs/room/fields.h"
#include "camscope/rigs/room/handles.h"
#include "camscope/rigs/room/legend.h"
#include "camscope/rigs/room/lens.h"
#include "camscope/rigs/room/step.h"

namespace camscope::room {
namespace {

constexpr std::array ownLayers{&layer::player,     &layer::rooms,  &layer::floors,
                               &layer::roomLabels, &layer::posts,  &layer::spring,
                               &layer::wanted,     &layer::probes, &layer::otherProbes};

constexpr std::array ownMeanings{&meaning::player,   &meaning::currentRoom, &meaning::snapByte,
                                 &meaning::easeByte, &meaning::post,        &meaning::otherByte,
                                 &meaning::noCamera, &meaning::snap,        &meaning::spring,
                                 &meaning::wanted,   &meaning::clearProbe,  &meaning::blockedProbe};

constexpr std::array<std::string_view, 1> reenter{"in.reenter=1"};
constexpr std::array<Preset, 1> roomCommands{
    {{"Enter again now", "Enters the player's room again on this frame, so that its byte acts", reenter}}};

enum Topic : std::uint8_t { PlayerRoom, LastByte, Snap };

class RoomRig final : public Rig {
public:
    RoomRig()
        : Rig({.name = "room",
               .title = "The room camera of Rugrats: Search for Reptar",
               .framesPerSecond = 30,
               .axes = {.right = {1, 0, 0}, .up = {0, -1, 0}, .back = {0, 0, -1}},
               .layers = ownLayers,
               .meanings = ownMeanings,
               .controls = controlHelp,
               .poolCommands = roomCommands,
               .worldFollows = true},
              makeSchema()) {}

    StepResult step(FrameData& data) const override {
        room::step(data.as<Frame>());
        return std::nullopt;
    }

    Lens lens(const FrameData& data) const override { return lensOf(data.as<Frame>().state); }

    std::vector<Lane> lanes(std::span<const GroupId> /*groups*/) const override {
        return {{.title = "Room", .topic = PlayerRoom},
                {.title = "Byte", .topic = LastByte},
                {.title = "Snap", .topic = Snap}};
    }

    LaneMark mark(const Lane& lane, const FrameData& data) const override {
        const State& state = data.as<Frame>().state;
        if (lane.topic == PlayerRoom)
            return {state.playerRoom == noRoom ? nullptr : &meaning::currentRoom, state.playerRoom};
        if (lane.topic == LastByte)
            return {meaningOf(kindOf(state.lastByte)), state.lastByte};
        return {state.snapped ? &meaning::snap : nullptr};
    }

    void addHandles(const Moment& moment, std::vector<Handle>& handles) const override {
        addFrameHandles(moment, handles);
    }

    void noteEvents(const FrameData& before, const FrameData& after, EventNotes& notes) const override {
        noteFrame(before.as<Frame>(), after.as<Frame>(), notes);
    }

    void drive(const Controls& controls, std::optional<GroupId> /*chosen*/, FrameData& data) const override {
        driveFrame(controls, data.as<Frame>());
    }

protected:
    void draw(const Moment& moment, Shapes& shapes) const override { drawFrame(moment, shapes); }
    Explanation rules(const Moment& moment) const override { return explainFrame(moment); }
};

} // namespace

const Rig& rig() {
    static const RoomRig instance;
    return instance;
}

GroupId roomGroup(int number) {
    return rig().schema().pool().slots.at(static_cast<std::size_t>(number));
}

} // namespace camscope::room
