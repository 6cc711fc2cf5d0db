#include "core/model/edit/tuning.h"

namespace camscope {

EditList Variant::active() const {
    EditList list;
    for (const ListedEdit& listed : edits) {
        if (listed.isOn)
            list.push_back(listed.edit);
    }
    return list;
}

void Variant::add(const Edit& edit) {
    std::erase_if(edits, [&](const ListedEdit& listed) {
        return listed.isOn && withEdit({listed.edit}, edit).size() == 1;
    });
    edits.push_back({edit});
}

Tuning Tuning::of(const EditList& edits) {
    Tuning tuning;
    for (const Edit& edit : edits)
        tuning.current().edits.push_back({edit});
    return tuning;
}

} // namespace camscope
