#include "core/model/edit/edit_sweep.h"

#include <algorithm>
#include <utility>

namespace camscope {

EditSweep::EditSweep(EditList edits) : m_edits(std::move(edits)) {
    m_byStart.reserve(m_edits.size());
    for (const Edit& edit : m_edits)
        m_byStart.push_back(&edit);
    const auto startOf = [](const Edit* edit) { return edit->frames.first; };
    if (!std::ranges::is_sorted(m_byStart, {}, startOf))
        std::ranges::sort(m_byStart, {}, startOf);
}

const Edit* EditSweep::at(FieldId field, FrameIndex frame) {
    moveTo(frame);
    const auto found = m_begun.find(field);
    return found == m_begun.end() ? nullptr : found->second.top();
}

void EditSweep::change(FrameIndex frame) {
    if (frame < std::exchange(m_frame, frame)) {
        m_begunCount = 0;
        m_begun.clear();
    }
    for (; m_begunCount < m_byStart.size() && m_byStart[m_begunCount]->frames.first <= frame;
         ++m_begunCount) {
        if (const Edit* edit = m_byStart[m_begunCount]; edit->frames.contains(frame))
            m_begun[edit->field].push(edit);
    }
    m_nextChange = m_begunCount < m_byStart.size() ? m_byStart[m_begunCount]->frames.first : FrameRange::open;

    m_deciding.clear();
    for (auto& [field, edits] : m_begun) {
        while (!edits.empty() && !edits.top()->frames.contains(frame))
            edits.pop();
        if (edits.empty())
            continue;
        m_deciding.push_back(edits.top());
        if (const FrameIndex last = edits.top()->frames.last; last != FrameRange::open)
            m_nextChange = std::min(m_nextChange, last + 1);
    }
    std::erase_if(m_begun, [](const auto& entry) { return entry.second.empty(); });
    std::ranges::sort(m_deciding);
}

} // namespace camscope
