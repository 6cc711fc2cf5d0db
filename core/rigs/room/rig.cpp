#include "core/rigs/room/rig.h"

#include "core/model/run/controls.h"
#include "core/rigs/room/display/drawing.h"
#include "core/rigs/room/display/events.h"
#include "core/rigs/room/display/explanation.h"
#include "core/rigs/room/display/handles.h"
#include "core/rigs/room/display/legend.h"
#include "core/rigs/room/driving.h"
#include "core/rigs/room/fields.h"
#include "core/rigs/room/lens.h"
#include "core/rigs/room/step.h"

namespace camscope::room {
namespace {

constexpr std::array ownLayers{layer::player, layer::rooms,  layer::floors, layer::roomLabels, layer::posts,
                               layer::spring, layer::wanted, layer::probes, layer::otherProbes};

constexpr std::array ownLegend{legend::player, legend::currentRoom, legend::snapByte,   legend::easeByte,
                               legend::post,   legend::otherByte,   legend::noCamera,   legend::snap,
                               legend::spring, legend::wanted,      legend::clearProbe, legend::blockedProbe};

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
               .legendEntries = ownLegend,
               .controls = controlHelp,
               .poolCommands = roomCommands,
               .worldFollows = true,
               .subject = "in.player"},
              makeSchema()) {}

    std::optional<Fault> step(FrameData& data) const override {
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
            return {state.playerRoom == noRoom ? LegendEntry{} : legend::currentRoom, state.playerRoom};
        if (lane.topic == LastByte)
            return {legendEntryOf(kindOf(state.lastByte)), state.lastByte};
        return {state.snapped ? legend::snap : LegendEntry{}};
    }

    void addHandles(const FrameSnapshot& snapshot, std::vector<Handle>& handles) const override {
        addFrameHandles(snapshot, handles);
    }

    void noteEvents(const FrameData& before, const FrameData& after, EventNotes& notes) const override {
        noteFrame(before.as<Frame>(), after.as<Frame>(), notes);
    }

    void drive(const Controls& controls, std::optional<GroupId> /*chosen*/, FrameData& data) const override {
        driveFrame(controls, data.as<Frame>());
    }

protected:
    void draw(const FrameSnapshot& snapshot, Shapes& shapes) const override { drawFrame(snapshot, shapes); }
    Explanation rules(const FrameSnapshot& snapshot) const override { return explainFrame(snapshot); }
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
