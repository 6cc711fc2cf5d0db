#include "camscope/model/rig.h"

#include "core/base/text.h"
#include "core/model/camera/camera_shapes.h"
#include "core/model/camera/screen_trail.h"
#include "core/model/camera/tunables.h"

#include <algorithm>
#include <atomic>

namespace camscope {
namespace {

CameraId newCameraId() {
    static std::atomic<std::uint64_t> count = 0;
    return CameraId{++count};
}

Explanation reasonsGivenBy(const Recording& recording, FrameIndex frame) {
    const Column* why = recording.findColumn(whyColumn);
    Explanation rules;
    if (why != nullptr && why->type() == ValueType::Text && frame < why->size() && !why->isGap(frame)) {
        for (std::string_view text = why->textAt(frame); !text.empty();)
            rules.push_back({std::string(takeUpTo(text, "\n"))});
    }
    if (!rules.empty())
        return rules;
    return {{recording.source.program
                 ? R"(The program gives no reasons on this frame. It can, as a list "why" in its answer.)"
                 : "This log names no rig, so the rules that moved its camera are not known."}};
}

} // namespace

CameraModel::CameraModel(CameraInfo info, Schema schema)
    : m_id(newCameraId()), m_info(std::move(info)), m_schema(std::move(schema)) {
    for (std::size_t axis = 0; axis < m_subject.size(); ++axis)
        m_subject.at(axis) = m_schema.find(m_info.subject + '.' + "xyz"[axis]);
}

std::optional<Point> CameraModel::subject(const FrameData& frame) const {
    if (std::ranges::count(m_subject, nullptr) > 0)
        return std::nullopt;
    const auto& [x, y, z] = m_subject;
    return Point{frame.get(*x).number(), frame.get(*y).number(), frame.get(*z).number()};
}

std::vector<FieldId> FrameSnapshot::fieldsOf(std::initializer_list<const void*> members) const {
    std::vector<FieldId> fields;
    for (const void* member : members) {
        if (const Field* field = camera().schema().fieldAt(after, member))
            fields.push_back(field->id);
    }
    return fields;
}

std::vector<Layer> CameraModel::layers() const {
    std::vector<Layer> layers{common::cameraLayer, common::frustumLayer,      common::trailsLayer,
                              common::pathLayer,   common::secondCameraLayer, common::ghostLayer,
                              common::handlesLayer};
    layers.insert(layers.end(), m_info.layers.begin(), m_info.layers.end());
    if (!m_info.subject.empty())
        layers.push_back(screenTrailLayer);
    layers.insert(layers.end(), {common::labelsLayer, common::gridLayer});
    return layers;
}

std::vector<LegendEntry> CameraModel::legend() const {
    std::vector<LegendEntry> legend{common::camera};
    legend.insert(legend.end(), m_info.legendEntries.begin(), m_info.legendEntries.end());
    if (!m_info.subject.empty())
        legend.push_back(screenTrailEntry);
    return legend;
}

Shapes CameraModel::shapes(const FrameSnapshot& snapshot) const {
    Shapes shapes;
    draw(snapshot, shapes);
    const Lens view = lens(snapshot.after);
    const auto add = view.isSound ? addCamera : addEye;
    if (m_info.knowsEye)
        add(shapes, view, snapshot.trail, m_schema.groups().front().id);
    if (const auto place = subject(snapshot.after); place && view.isSound)
        addScreenTrail(shapes, view, *place, snapshot.trail, snapshot.subjectTrail);
    shapes.append(snapshot.recording->source.scenery);
    for (const MovingSolid& moving : snapshot.recording->source.movingScenery)
        shapes.solids.push_back(moving.at(snapshot.frame));
    return shapes;
}

Explanation FrameSnapshot::explain() const {
    const Rig* rig = recording->rig;
    if (rig == nullptr)
        return reasonsGivenBy(*recording, frame);
    // A recorded `after` came from the game and may not follow the rules, so the step is run again.
    FrameSnapshot own{recording, frame, before, before, {}};
    if (stopped || rig->step(own.after))
        return {{"The rig has stopped, so no rule acted."}};
    return rig->rules(own);
}

} // namespace camscope
