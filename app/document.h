#pragma once

#include "camscope/app/run_worker.h"
#include "camscope/widgets/edit_request.h"

#include <QUndoStack>

namespace camscope {

/// What is open: the run and its edits, with the one cursor, selection and range that drive every view.
class Document : public QObject {
    Q_OBJECT

public:
    enum class Opening : std::uint8_t { Fresh, InPlace };

    Document();

    /// Replaces what was open, and forgets its undo history.
    void open(RecordingPtr recording, EditList edits = {}, FrameIndex cursor = 0);

    /// Swaps in another reading of what is open, keeping the cursor and the range. A cursor on the last frame
    /// stays on the last frame, so that a growing file is followed. The undo history stays if the rig and the
    /// edits do.
    void replace(RecordingPtr recording, EditList edits);

    /// The rest of this class needs something to be open.
    bool isOpen() const { return m_run != nullptr; }

    /// A recorded camera is what it is: only a rig's can be edited.
    bool isEditable() const { return !recording().source.isObserved(); }

    const Run& run() const { return *m_run; }
    const Recording& recording() const { return *m_run->recording(); }

    /// The cursor's frame, or, while the worker is on its way there, the last one that was shown.
    const std::shared_ptr<const Moment>& moment() const { return m_moment; }

    /// Shows a frame that is not the run's, until the next open(). Drive mode's frames come this way.
    void showLive(Moment moment);

    FrameIndex cursor() const { return m_cursor; }
    void setCursor(FrameIndex frame);

    std::optional<GroupId> selection() const { return m_selection; }
    void select(std::optional<GroupId> group);

    std::optional<FrameRange> range() const { return m_range; }
    void setRange(std::optional<FrameRange> range);

    /// Each of these is one undo step.
    void addEdits(const EditRequest& request);
    void revert(FieldId field, FrameRange touching);
    void revertAll();

    /// Takes back the last step, and leaves nothing to redo, if `gesture` made it.
    void cancelGesture(Gesture gesture);

    QUndoStack& undoStack() { return m_undoStack; }

Q_SIGNALS:
    void opened(camscope::Document::Opening opening);
    void momentChanged();

    /// The run has got further, or has been worked out anew for other edits.
    void runAdvanced();
    void cursorMoved(camscope::FrameIndex frame);
    void selectionChanged(std::optional<camscope::GroupId> selection);
    void rangeChanged(std::optional<camscope::FrameRange> range);

private:
    class ChangeEdits;

    void begin(RecordingPtr recording, EditList edits, FrameIndex cursor, Opening opening);
    void change(EditList edits, const QString& label, Gesture gesture);
    void setEdits(const EditList& edits);
    void continueRun();
    void adopt(const Run& run);

    /// Works out the cursor's frame, unless that would keep the window waiting.
    void updateMoment();

    std::unique_ptr<Run> m_run;
    std::shared_ptr<const Moment> m_moment;
    bool m_isMomentStale = false;
    FrameIndex m_cursor = 0;
    std::optional<GroupId> m_selection;
    std::optional<FrameRange> m_range;
    QUndoStack m_undoStack;
    RunWorker m_worker;
};

} // namespace camscope
