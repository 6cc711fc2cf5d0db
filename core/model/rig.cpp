#include "camscope/model/rig.h"

#include "camscope/model/camera_shapes.h"

namespace camscope {

std::vector<FieldId> Moment::fieldsOf(std::initializer_list<const void*> members) const {
    std::vector<FieldId> fields;
    for (const void* member : members) {
        if (const Field* field = rig().schema().fieldAt(after, member))
            fields.push_back(field->id);
    }
    return fields;
}

std::vector<const Layer*> Rig::layers() const {
    std::vector<const Layer*> layers{&common::cameraLayer, &common::frustumLayer,
                                     &common::trailsLayer, &common::secondCameraLayer,
                                     &common::ghostLayer,  &common::handlesLayer};
    layers.insert(layers.end(), m_info.layers.begin(), m_info.layers.end());
    layers.insert(layers.end(), {&common::labelsLayer, &common::gridLayer});
    return layers;
}

std::vector<const Meaning*> Rig::legend() const {
    std::vector<const Meaning*> legend{&common::camera};
    legend.insert(legend.end(), m_info.meanings.begin(), m_info.meanings.end());
    return legend;
}

Shapes Rig::shapes(const Moment& moment) const {
    Shapes shapes;
    draw(moment, shapes);
    addCamera(shapes, lens(moment.after), moment.trail, m_schema.groups().front().id);
    shapes.append(moment.recording->source.scenery);
    return shapes;
}

Explanation Rig::explain(const Moment& moment) const {
    // A recorded `after` is the game's doing, and need not agree with the rules.
    Moment own{moment.recording, moment.frame, moment.before, moment.before, {}};
    if (moment.stopped || step(own.after))
        return {{"The rig has stopped, so no rule acted."}};
    return rules(own);
}

} // namespace camscope
