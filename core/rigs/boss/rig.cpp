#include "camscope/rigs/boss/rig.h"

#include "camscope/rigs/boss/drawing.h"
#include "camscope/rigs/boss/driving.h"
#include "camscope/rigs/boss/events.h"
#include "camscope/rigs/boss/explanation.h"
#include "camscope/rigs/boss/fields.h"
#include "camscope/rigs/boss/handles.h"
#include "camscope/rigs/boss/lanes.h"
#include "camscope/rigs/boss/legend.h"
#include "camscope/rigs/boss/lens.h"
#include "camscope/rigs/boss/presets.h"
#include "camscope/rigs/boss/step.h"

namespace camscope::boss {
namespace {

constexpr std::array ownLayers{&layer::figures, &layer::bearing, &layer::turn,
                               &layer::range,   &layer::quake,   &layer::cameras};

constexpr std::array ownMeanings{&meaning::player,      &meaning::boss,       &meaning::target,
                                 &meaning::heading,     &meaning::doubled,    &meaning::range,
                                 &meaning::scripted,    &meaning::quake,      &meaning::quakePending,
                                 &meaning::fieldCamera, &meaning::bossCamera, &meaning::eventCamera};

class BossRig final : public Rig {
public:
    BossRig()
        : Rig({.name = "boss",
               .title = "The boss camera of .hack//Infection",
               .framesPerSecond = 30,
               .axes = axes,
               .layers = ownLayers,
               .meanings = ownMeanings,
               .controls = controlHelp,
               .presets = presets(),
               .worldFollows = true},
              makeSchema()) {}

    void start(FrameData& data) const override {
        auto& frame = data.as<Frame>();
        boss::start(frame.parameters, frame.state);
    }

    StepResult step(FrameData& data) const override {
        auto& frame = data.as<Frame>();
        return boss::step(frame.parameters, frame.inputs, frame.state);
    }

    Lens lens(const FrameData& data) const override { return lensOf(data.as<Frame>().state.shown); }

    std::vector<Lane> lanes(std::span<const GroupId> /*groups*/) const override {
        return makeLanes(schema());
    }

    LaneMark mark(const Lane& lane, const FrameData& data) const override {
        return markOn(lane, data.as<Frame>());
    }

    void addHandles(const Moment& moment, std::vector<Handle>& handles) const override {
        addFrameHandles(moment, handles);
    }

    void noteEvents(const FrameData& before, const FrameData& after, EventNotes& notes) const override {
        noteFrame(before.as<Frame>(), after.as<Frame>(), notes);
    }

    void drive(const Controls& controls, std::optional<GroupId> chosen, FrameData& data) const override {
        driveFrame(controls, chosen == groupOf(schema(), bossGroup), data.as<Frame>());
    }

protected:
    void draw(const Moment& moment, Shapes& shapes) const override { drawFrame(moment, shapes); }
    Explanation rules(const Moment& moment) const override { return explainFrame(moment); }
};

} // namespace

const Rig& rig() {
    static const BossRig instance;
    return instance;
}

} // namespace camscope::boss
