#include "core/rigs/match/rig.h"

#include "core/model/run/controls.h"
#include "core/rigs/match/display/drawing.h"
#include "core/rigs/match/display/events.h"
#include "core/rigs/match/display/explanation.h"
#include "core/rigs/match/display/handles.h"
#include "core/rigs/match/display/legend.h"
#include "core/rigs/match/driving.h"
#include "core/rigs/match/fields.h"
#include "core/rigs/match/step.h"
#include "core/rigs/match/view.h"

namespace camscope::match {
namespace {

constexpr std::array ownLayers{layer::targets,       layer::targetEye,  layer::figures, layer::extents,
                               layer::scaledExtents, layer::framingBox, layer::bounds,  layer::autoZone,
                               layer::blastZone,     common::stageLayer};

constexpr std::array ownLegend{legend::target,    legend::framingBox, legend::framed,
                               legend::inactive,  legend::lockedOut,  legend::outsideZone,
                               legend::offScreen, legend::bounds,     legend::blastZone};

enum Topic : std::uint8_t { SubjectVerdict, SubjectOffScreen };

class MatchRig final : public Rig {
public:
    MatchRig()
        : Rig({.name = "match",
               .title = "The match camera of Super Smash Bros. Melee",
               .framesPerSecond = 60,
               .axes = {},
               .layers = ownLayers,
               .legendEntries = ownLegend,
               .controls = controlHelp},
              makeSchema()) {}

    std::optional<Fault> step(FrameData& data) const override {
        auto& frame = data.as<Frame>();
        return faultOf(match::step(frame.parameters, frame.inputs, frame.state), data);
    }

    Lens lens(const FrameData& data) const override {
        const auto& frame = data.as<Frame>();
        const View view(frame.state.main, frame.parameters.aspect);
        return {.eye = view.eye,
                .lookAt = frame.state.main.lookAt,
                .right = view.across,
                .up = view.above,
                .forward = -view.back,
                .halfWidth = view.halfHeight * view.aspect,
                .halfHeight = view.halfHeight,
                .pictureAspect = view.aspect};
    }

    std::vector<Lane> lanes(std::span<const GroupId> groups) const override {
        std::vector<Lane> lanes;
        for (const GroupId group : groups) {
            if (const auto slot = schema()[group].slot) {
                lanes.push_back({.title = {}, .owner = group, .topic = SubjectVerdict, .slot = *slot});
                lanes.push_back(
                    {.title = {}, .owner = group, .isStrip = true, .topic = SubjectOffScreen, .slot = *slot});
            }
        }
        return lanes;
    }

    LaneMark mark(const Lane& lane, const FrameData& data) const override {
        const SubjectState& subject = data.as<Frame>().state.subjects[lane.slot];
        if (lane.topic == SubjectVerdict)
            return {legendEntryOf(subject)};
        return {subject.present && !subject.onScreen ? legend::offScreen : LegendEntry{}};
    }

    void addHandles(const FrameSnapshot& snapshot, std::vector<Handle>& handles) const override {
        addFrameHandles(snapshot, handles);
    }

    void noteEvents(const FrameData& before, const FrameData& after, EventNotes& notes) const override {
        noteFrame(before.as<Frame>(), after.as<Frame>(), notes);
    }

    void drive(const Controls& controls, std::optional<GroupId> chosen, FrameData& data) const override {
        driveFrame(controls, chosen ? schema()[*chosen].slot : std::nullopt, data.as<Frame>());
    }

protected:
    void draw(const FrameSnapshot& snapshot, Shapes& shapes) const override { drawFrame(snapshot, shapes); }
    Explanation rules(const FrameSnapshot& snapshot) const override { return explainFrame(snapshot); }
};

} // namespace

const Rig& rig() {
    static const MatchRig instance;
    return instance;
}

GroupId subjectGroup(int slot) {
    return rig().schema().pool().slots.at(static_cast<std::size_t>(slot));
}

} // namespace camscope::match
