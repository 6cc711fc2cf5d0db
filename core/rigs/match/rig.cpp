#include "camscope/rigs/match/rig.h"

#include "camscope/rigs/match/drawing.h"
#include "camscope/rigs/match/driving.h"
#include "camscope/rigs/match/events.h"
#include "camscope/rigs/match/explanation.h"
#include "camscope/rigs/match/fields.h"
#include "camscope/rigs/match/handles.h"
#include "camscope/rigs/match/legend.h"
#include "camscope/rigs/match/step.h"
#include "camscope/rigs/match/view.h"

namespace camscope::match {
namespace {

constexpr std::array ownLayers{&layer::targets,       &layer::targetEye,  &layer::figures, &layer::extents,
                               &layer::scaledExtents, &layer::framingBox, &layer::bounds,  &layer::autoZone,
                               &layer::blastZone,     &common::stageLayer};

constexpr std::array ownMeanings{&meaning::target,    &meaning::framingBox, &meaning::framed,
                                 &meaning::inactive,  &meaning::lockedOut,  &meaning::outsideZone,
                                 &meaning::offScreen, &meaning::bounds,     &meaning::blastZone};

enum Topic : std::uint8_t { SubjectVerdict, SubjectOffScreen };

class MatchRig final : public Rig {
public:
    MatchRig()
        : Rig({.name = "match",
               .title = "The match camera of Super Smash Bros. Melee",
               .framesPerSecond = 60,
               .axes = {},
               .layers = ownLayers,
               .meanings = ownMeanings,
               .controls = controlHelp},
              makeSchema()) {}

    StepResult step(FrameData& data) const override {
        auto& frame = data.as<Frame>();
        return match::step(frame.parameters, frame.inputs, frame.state);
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
            return {meaningOf(subject)};
        return {subject.present && !subject.onScreen ? &meaning::offScreen : nullptr};
    }

    void addHandles(const Moment& moment, std::vector<Handle>& handles) const override {
        addFrameHandles(moment, handles);
    }

    void noteEvents(const FrameData& before, const FrameData& after, EventNotes& notes) const override {
        noteFrame(before.as<Frame>(), after.as<Frame>(), notes);
    }

    void drive(const Controls& controls, std::optional<GroupId> chosen, FrameData& data) const override {
        driveFrame(controls, chosen ? schema()[*chosen].slot : std::nullopt, data.as<Frame>());
    }

protected:
    void draw(const Moment& moment, Shapes& shapes) const override { drawFrame(moment, shapes); }
    Explanation rules(const Moment& moment) const override { return explainFrame(moment); }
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
