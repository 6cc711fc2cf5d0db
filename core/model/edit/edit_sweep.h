#pragma once

#include "camscope/model/edit.h"

#include <map>
#include <queue>
#include <span>

namespace camscope {

/// Tracks which edit applies to each field as the frame advances. Moving forward visits each edit once, so
/// even an edit on every frame takes linear time.
class EditSweep {
public:
    explicit EditSweep(EditList edits);
    EditSweep(const EditSweep&) = delete;
    EditSweep& operator=(const EditSweep&) = delete;
    EditSweep(EditSweep&&) = default;
    EditSweep& operator=(EditSweep&&) = default;
    ~EditSweep() = default;

    /// Going back starts again from frame 0.
    void moveTo(FrameIndex frame) {
        if (frame < m_frame || frame >= m_nextChange)
            change(frame);
    }

    /// As editAt(), after moving to `frame`.
    const Edit* at(FieldId field, FrameIndex frame);

    /// One for each field that has any, in the order of the list.
    std::span<const Edit* const> deciding() const { return m_deciding; }
    bool decides(FieldId field) const { return m_begun.contains(field); }

    /// deciding() does not change before this frame.
    FrameIndex nextChange() const { return m_nextChange; }

private:
    void change(FrameIndex frame);

    EditList m_edits;
    std::vector<const Edit*> m_byStart;
    std::size_t m_begunCount = 0;

    /// The edits that have begun, by field. The pointers are into one list, so the latest edit is on top.
    /// Those under it may have ended.
    std::map<FieldId, std::priority_queue<const Edit*>> m_begun;

    std::vector<const Edit*> m_deciding;
    FrameIndex m_frame = 0;
    FrameIndex m_nextChange = 0;
};

} // namespace camscope
