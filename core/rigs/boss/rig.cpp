#include "core/rigs/boss/rig.h"

#include "core/model/run/controls.h"
#include "core/rigs/boss/display/drawing.h"
#include "core/rigs/boss/display/events.h"
#include "core/rigs/boss/display/explanation.h"
#include "core/rigs/boss/display/handles.h"
#include "core/rigs/boss/display/lanes.h"
#include "core/rigs/boss/display/legend.h"
#include "core/rigs/boss/driving.h"
#include "core/rigs/boss/fields.h"
#include "core/rigs/boss/lens.h"
#include "core/rigs/boss/presets.h"
#include "core/rigs/boss/step.h"

namespace camscope::boss {
namespace {

constexpr std::array ownLayers{layer::figures, layer::bearing, layer::turn,
                               layer::range,   layer::quake,   layer::cameras};

constexpr std::array ownLegend{legend::player,      legend::boss,       legend::target,
                               legend::heading,     legend::doubled,    legend::range,
                               legend::scripted,    legend::quake,      legend::quakePending,
                               legend::fieldCamera, legend::bossCamera, legend::eventCamera};

class BossRig final : public Rig {
public:
    BossRig()
        : Rig({.name = "boss",
               .title = "The boss camera of .hack//Infection",
               .framesPerSecond = 30,
               .axes = axes,
               .layers = ownLayers,
               .legendEntries = ownLegend,
               .controls = controlHelp,
               .presets = presets(),
               .worldFollows = true,
               .subject = "player"},
              makeSchema()) {}

    void start(FrameData& data) const override {
        auto& frame = data.as<Frame>();
        boss::start(frame.parameters, frame.state);
    }

    std::optional<Fault> step(FrameData& data) const override {
        auto& frame = data.as<Frame>();
        return faultOf(boss::step(frame.parameters, frame.inputs, frame.state), data);
    }

    Lens lens(const FrameData& data) const override { return lensOf(data.as<Frame>().state.shown); }

    std::vector<Lane> lanes(std::span<const GroupId> /*groups*/) const override {
        return makeLanes(schema());
    }

    LaneMark mark(const Lane& lane, const FrameData& data) const override {
        return markOn(lane, data.as<Frame>());
    }

    void addHandles(const FrameSnapshot& snapshot, std::vector<Handle>& handles) const override {
        addFrameHandles(snapshot, handles);
    }

    void noteEvents(const FrameData& before, const FrameData& after, EventNotes& notes) const override {
        noteFrame(before.as<Frame>(), after.as<Frame>(), notes);
    }

    void drive(const Controls& controls, std::optional<GroupId> chosen, FrameData& data) const override {
        driveFrame(controls, chosen == groupOf(schema(), bossGroup), data.as<Frame>());
    }

protected:
    void draw(const FrameSnapshot& snapshot, Shapes& shapes) const override { drawFrame(snapshot, shapes); }
    Explanation rules(const FrameSnapshot& snapshot) const override { return explainFrame(snapshot); }
};

} // namespace

const Rig& rig() {
    static const BossRig instance;
    return instance;
}

} // namespace camscope::boss
