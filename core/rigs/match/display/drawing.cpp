#include "core/rigs/match/display/drawing.h"

#include "core/model/data/stock_lane.h"
#include "core/model/scene/solids.h"
#include "core/rigs/match/display/legend.h"
#include "core/rigs/match/fields.h"
#include "core/rigs/match/rig.h"
#include "core/rigs/match/step.h"

#include <algorithm>
#include <cmath>

namespace camscope::match {
namespace {

constexpr float figureHeight = 17;
constexpr float itemRadius = 5;

std::vector<Point> cornersOf(const Rect& rect) {
    return rectangle(rect.left, rect.right, rect.top, rect.bottom);
}

Rect around(Vec3f pos, const Extents& ext) {
    return {pos.x + ext.left, pos.x + ext.right, pos.y + ext.top, pos.y + ext.bottom};
}

/// A fighter that the camera leaves out has the colour of the reason, and not of its port.
LegendEntry figureEntryOf(const Actor& actor, const LegendEntry& verdict) {
    return verdict == legend::framed ? stocks::portOf(actor.name).value_or(verdict) : verdict;
}

std::string nameWithStocks(const FrameSnapshot& snapshot, GroupId group) {
    constexpr int maxDots = 6;
    std::string text = snapshot.nameOf(group);
    const int left = stocks::leftAt(snapshot.recording->source, group, snapshot.frame).value_or(0);
    if (left > maxDots)
        return text + " ●×" + std::to_string(left);
    for (int dot = 0; dot < left; ++dot)
        text += dot == 0 ? " ●" : "●";
    return text;
}

void drawFigure(const FrameSnapshot& snapshot, int slot, const LegendEntry& legendEntry, Shapes& shapes) {
    const auto& frame = snapshot.after.as<Frame>();
    const SubjectInputs& given = frame.inputs.subjects[slot];
    const GroupId group = subjectGroup(slot);
    const Actor* cast = snapshot.recording->source.actorAt(group, snapshot.frame);
    const Actor actor = cast != nullptr ? *cast : Actor{};

    // A trace that leaves the bone out has it at the origin, where no figure belongs.
    const Point centre = given.bonePos == Vec3f{} ? Point{given.pos.x, given.pos.y, 0} : given.bonePos;
    const Point feet = centre - Point{0, actor.centreHeight, 0};
    const Point facing{given.facingDir == 0 ? 0.0F : (given.facingDir > 0 ? 1.0F : -1.0F), 0, 0};
    const bool isItem = actor.figure == Actor::Figure::Item;
    const Style style{layer::figures, figureEntryOf(actor, legendEntry), group};
    shapes.solids.push_back({style, isItem ? solids::gem(centre, itemRadius)
                                           : solids::figure(feet, {0, 1, 0}, facing, figureHeight)});

    const float extentsTop = given.pos.y + frame.state.subjects[slot].ext.top;
    const double headTop = isItem ? centre.y + itemRadius : feet.y + figureHeight;
    const bool isInExtents = std::abs(extentsTop - headTop) < 2 * figureHeight;
    const Point above{centre.x, isInExtents ? std::max<double>(extentsTop, headTop) : headTop, centre.z};
    shapes.labels.push_back({style, above, nameWithStocks(snapshot, group), Label::Side::Above, centre});

    if (!frame.state.subjects[slot].onScreen) {
        const Style lost{layer::figures, legend::offScreen, group};
        shapes.markers.push_back({lost, given.bonePos, Marker::Form::Ring});
        shapes.offScreen.push_back({lost, given.bonePos, snapshot.nameOf(group)});
    }
}

void drawSubject(const FrameSnapshot& snapshot, int slot, float scale, Shapes& shapes) {
    const auto& frame = snapshot.after.as<Frame>();
    const SubjectInputs& given = frame.inputs.subjects[slot];
    const SubjectState& subject = frame.state.subjects[slot];
    const LegendEntry legendEntry = legendEntryOf(subject);
    if (legendEntry.isBlank())
        return;
    drawFigure(snapshot, slot, legendEntry, shapes);

    const Style style{layer::extents, legendEntry, subjectGroup(slot)};
    shapes.addLoop(style, cornersOf(around(given.pos, subject.ext)));
    shapes.addTint(style, cornersOf(around(given.pos, subject.ext)), 0.1F);
    shapes.addLoop(style, cornersOf(around(given.pos, given.targetExt)),
                   {.width = 1, .opacity = 0.8F, .dashed = true});

    if (subject.verdict == Verdict::Framed) {
        shapes.addLoop({layer::scaledExtents, legend::framingBox, subjectGroup(slot)},
                       cornersOf(framedRect(frame.parameters.stage, given.pos, subject.ext, scale)),
                       {.width = 1, .opacity = 0.6F});
    }
}

void drawZone(Style style, const Rect& rect, const char* name, Stroke stroke, Shapes& shapes) {
    shapes.addLoop(style, cornersOf(rect), stroke);
    shapes.labels.push_back({style, {rect.left, rect.top, 0}, name, Label::Side::InsideCorner});
}

void drawBounds(const Stage& stage, const Rect& pushes, GroupId owner, Shapes& shapes) {
    const Style style{layer::bounds, legend::bounds, owner};
    drawZone(style, stage.bounds, "camera bounds", {}, shapes);
    drawZone({layer::autoZone, legend::outsideZone, owner}, autoZone(stage.bounds), "Auto zone",
             {.width = 1, .opacity = 0.7F}, shapes);
    if (stage.low() > stage.bounds.bottom) {
        shapes.addLine(style, {stage.bounds.left, stage.low(), 0}, {stage.bounds.right, stage.low(), 0},
                       {.dashed = true});
    }

    // A bound that is pushing the view is drawn heavier.
    const std::vector<Point> corners = cornersOf(stage.bounds);
    const std::array clockwise{pushes.top, pushes.right, pushes.bottom, pushes.left};
    for (std::size_t side = 0; side < clockwise.size(); ++side) {
        if (clockwise[side] != 0)
            shapes.addLine(style, corners[side], corners[(side + 1) % corners.size()], {.width = 4});
    }
}

void drawTargets(const Transform& transform, GroupId owner, Shapes& shapes) {
    const Style style{layer::targetEye, legend::target, owner};
    shapes.addLine(style, transform.targetEye, transform.targetLookAt, {.width = 1, .opacity = 0.8F});
    shapes.markers.push_back({style, transform.targetEye, Marker::Form::Ring});
    shapes.markers.push_back(
        {{layer::targets, legend::target, owner}, transform.targetLookAt, Marker::Form::Diamond});
}

} // namespace

void drawFrame(const FrameSnapshot& snapshot, Shapes& shapes) {
    const Schema& schema = snapshot.camera().schema();
    const auto& frame = snapshot.after.as<Frame>();
    const Intermediates intermediates = intermediatesOf(snapshot.before.as<Frame>());

    drawBounds(frame.parameters.stage, intermediates.aim.pushes, schema.findGroup(stageGroup)->id, shapes);
    // It has no caption, which would cover the very subjects that it frames.
    shapes.addLoop({layer::framingBox, legend::framingBox, schema.findGroup(framingGroup)->id},
                   cornersOf(frame.state.main.box.edges), {.width = 2});
    for (int slot = 0; slot < maxSubjects; ++slot)
        drawSubject(snapshot, slot, intermediates.framing.scale, shapes);
    drawTargets(frame.state.main, schema.findGroup(targetsGroup)->id, shapes);
}

} // namespace camscope::match
