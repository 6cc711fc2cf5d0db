#include "core/model/run/replaced_values.h"

namespace camscope {

std::vector<std::optional<Value>> valuesReplacedBy(const EditList& edits, const Run& other) {
    std::map<FrameIndex, FrameData> frames;
    std::vector<std::optional<Value>> values(edits.size());
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const FrameIndex first = edits[i].frames.first;
        if (first >= other.computed())
            continue;
        if (!frames.contains(first))
            frames[first] = other.snapshotAt(first).before;
        values[i] = frames[first].get(other.camera().schema()[edits[i].field]);
    }
    return values;
}

} // namespace camscope
