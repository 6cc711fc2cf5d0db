#include "camscope/model/rig.h"

#include "core/model/camera/camera_shapes.h"

#include <atomic>

namespace camscope {
namespace {

RigId newRigId() {
    static std::atomic<std::uint64_t> count = 0;
    return RigId{++count};
}

} // namespace

Rig::Rig(RigInfo info, Schema schema) : m_id(newRigId()), m_info(info), m_schema(std::move(schema)) {}

std::vector<FieldId> FrameSnapshot::fieldsOf(std::initializer_list<const void*> members) const {
    std::vector<FieldId> fields;
    for (const void* member : members) {
        if (const Field* field = rig().schema().fieldAt(after, member))
            fields.push_back(field->id);
    }
    return fields;
}

std::vector<Layer> Rig::layers() const {
    std::vector<Layer> layers{common::cameraLayer,       common::frustumLayer, common::trailsLayer,
                              common::secondCameraLayer, common::ghostLayer,   common::handlesLayer};
    layers.insert(layers.end(), m_info.layers.begin(), m_info.layers.end());
    layers.insert(layers.end(), {common::labelsLayer, common::gridLayer});
    return layers;
}

std::vector<LegendEntry> Rig::legend() const {
    std::vector<LegendEntry> legend{common::camera};
    legend.insert(legend.end(), m_info.legendEntries.begin(), m_info.legendEntries.end());
    return legend;
}

Shapes Rig::shapes(const FrameSnapshot& snapshot) const {
    Shapes shapes;
    draw(snapshot, shapes);
    addCamera(shapes, lens(snapshot.after), snapshot.trail, m_schema.groups().front().id);
    shapes.append(snapshot.recording->source.scenery);
    return shapes;
}

Explanation Rig::explain(const FrameSnapshot& snapshot) const {
    // A recorded `after` came from the game and may not follow the rules, so the step is run again.
    FrameSnapshot own{snapshot.recording, snapshot.frame, snapshot.before, snapshot.before, {}};
    if (snapshot.stopped || step(own.after))
        return {{"The rig has stopped, so no rule acted."}};
    return rules(own);
}

} // namespace camscope
