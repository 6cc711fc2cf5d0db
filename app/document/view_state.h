#pragma once

#include "core/formats/session/session.h"

#include <QObject>

namespace camscope {

/// Where the user is looking. It is saved with a session, but a change to it is not an undo step, and is not
/// unsaved work. Frames and groups are those of track A.
class ViewState : public QObject {
    Q_OBJECT

public:
    FrameIndex cursor() const { return m_cursor; }
    void setCursor(FrameIndex frame);

    std::optional<GroupId> selection() const { return m_selection; }
    void select(std::optional<GroupId> group);

    std::optional<FrameRange> range() const { return m_range; }
    void setRange(std::optional<FrameRange> range);

    /// Drops a range or selection that another recording lacks, and moves the cursor into it. Nothing is
    /// emitted until announce(), since listeners must first hear of that recording.
    void fitTo(FrameIndex frameCount, FrameIndex cursor, std::span<const GroupId> groups);
    void announce();

    void store(Session& session);

    /// The cursor goes through Document::open() instead, so that the run need not visit frame 0 first.
    void restore(const Session& session, std::span<const GroupId> groups);

Q_SIGNALS:
    void cursorMoved(camscope::FrameIndex frame);
    void selectionChanged(std::optional<camscope::GroupId> selection);
    void rangeChanged(std::optional<camscope::FrameRange> range);

    /// Asks for these quantities to be plotted where the user sees them.
    void plotsRequested(const std::vector<std::string>& names);

    /// The viewpoint, layers, plots and zoom change with each move of the mouse, so the views keep them.
    /// Each fills in its part of `view` at the first of these signals, and takes it back at the second.
    void storing(camscope::SavedView& view);
    void restored(const camscope::SavedView& view);

private:
    FrameIndex m_frameCount = 1;
    FrameIndex m_cursor = 0;
    std::optional<GroupId> m_selection;
    std::optional<FrameRange> m_range;
};

} // namespace camscope
