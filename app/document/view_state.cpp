#include "app/document/view_state.h"

#include <algorithm>

namespace camscope {

void ViewState::setCursor(FrameIndex frame) {
    frame = std::clamp(frame, 0, m_frameCount - 1);
    if (std::exchange(m_cursor, frame) != frame)
        Q_EMIT cursorMoved(frame);
}

void ViewState::select(std::optional<GroupId> group) {
    if (std::exchange(m_selection, group) != group)
        Q_EMIT selectionChanged(group);
}

void ViewState::setRange(std::optional<FrameRange> range) {
    if (std::exchange(m_range, range) != range)
        Q_EMIT rangeChanged(range);
}

void ViewState::fitTo(FrameIndex frameCount, FrameIndex cursor, std::span<const GroupId> groups) {
    m_frameCount = frameCount;
    m_cursor = std::clamp(cursor, 0, frameCount - 1);
    if (m_range && m_range->last >= frameCount)
        m_range.reset();
    if (m_selection && std::ranges::count(groups, *m_selection) == 0)
        m_selection.reset();
}

void ViewState::announce() {
    Q_EMIT selectionChanged(m_selection);
    Q_EMIT rangeChanged(m_range);
    Q_EMIT cursorMoved(m_cursor);
}

void ViewState::store(Session& session) {
    session.cursor = m_cursor;
    session.range = m_range;
    session.selection = m_selection;
    Q_EMIT storing(session.view.emplace());
}

void ViewState::restore(const Session& session, std::span<const GroupId> groups) {
    setRange(session.range);
    if (session.selection && std::ranges::count(groups, *session.selection) > 0)
        select(session.selection);
    if (session.view)
        Q_EMIT restored(*session.view);
}

} // namespace camscope
