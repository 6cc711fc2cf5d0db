#pragma once

#include "app/document/run_worker.h"
#include "core/model/edit/tuning.h"
#include "widgets/common/edit_request.h"

#include <QUndoStack>

namespace camscope {

/// What the user has added to a recording. Each change to it can be undone.
struct Work {
    Tuning tuning{};
    std::vector<Bookmark> bookmarks{}; ///< In the order of their frames.

    friend bool operator==(const Work&, const Work&) = default;
};

/// What is open: the run and the work on it, with the one cursor, selection and range that drive every view.
class Document : public QObject {
    Q_OBJECT

public:
    enum class Opening : std::uint8_t { Fresh, InPlace };

    /// What an edit acts on.
    enum class EditRoute : std::uint8_t {
        Rig,   ///< So an observed camera cannot be edited, and the work's edits wait while one is shown.
        Guest, ///< The rig, and an emulated guest that is run again under the same edits.
        Game,  ///< A running game. The edit is passed on by editsDiverted(), and is no part of the work.
    };

    Document();

    /// Replaces what was open, and forgets its undo history.
    void open(RecordingPtr recording, Work work = {}, FrameIndex cursor = 0);

    /// Swaps in another reading of what is open, keeping the cursor, the range and the work. A cursor on the
    /// last frame stays on the last frame, so that a growing file is followed. If the rig is another, the
    /// tuning is put by until its rig comes back.
    void replace(RecordingPtr recording);

    /// Takes a recording that begins with the frames of the one that is open, and computes only the rest.
    void extend(RecordingPtr longer);

    /// The rest of this class needs something to be open.
    bool isOpen() const { return m_run != nullptr; }

    /// open() goes back to EditRoute::Rig.
    void setEditRoute(EditRoute route);
    EditRoute editRoute() const { return m_route; }
    bool isEditable() const { return m_route == EditRoute::Game || hearsEdits(); }

    /// Whether the work's edits act on what is shown.
    bool hearsEdits() const { return hears(recording()); }

    /// Keeps `tuning` until the rig of `recording` is shown. The rig that is on show has its own.
    void putBy(const Recording& recording, Tuning tuning);

    /// The tuning that waits for `rig` to be shown again, or null.
    const Tuning* putByFor(const Rig* rig) const;
    bool hasPutBy() const { return !m_putBy.empty(); }

    const Work& work() const { return m_work; }
    const Run& run() const { return *m_run; }
    const Recording& recording() const { return *m_run->recording(); }

    /// The cursor's frame, or, while the worker is on its way there, the last one that was shown.
    const std::shared_ptr<const FrameSnapshot>& snapshot() const { return m_snapshot; }

    /// Shows a frame that is not the run's, until the next open(). Drive mode's frames come this way.
    void showLive(FrameSnapshot snapshot);

    FrameIndex cursor() const { return m_cursor; }
    void setCursor(FrameIndex frame);

    std::optional<GroupId> selection() const { return m_selection; }
    void select(std::optional<GroupId> group);

    std::optional<FrameRange> range() const { return m_range; }
    void setRange(std::optional<FrameRange> range);

    /// Each of these is one undo step.
    void change(Work work, const QString& label, Gesture gesture = newGesture());
    void addEdits(const EditRequest& request);
    void revert(FieldId field, FrameRange touching);
    void revertAll();

    /// Takes back the last step, and leaves nothing to redo, if `gesture` made it. A running game has no
    /// undo, so it is given its old values.
    void cancelGesture(Gesture gesture);

    QUndoStack& undoStack() { return m_undoStack; }

Q_SIGNALS:
    void opened(camscope::Document::Opening opening);
    void extended();
    void workChanged();
    void editRouteChanged();
    void editsDiverted(const camscope::EditList& edits);
    void snapshotChanged();

    /// The run has got further, or has been worked out anew for other edits.
    void runAdvanced();
    void cursorMoved(camscope::FrameIndex frame);
    void selectionChanged(std::optional<camscope::GroupId> selection);
    void rangeChanged(std::optional<camscope::FrameRange> range);

private:
    class ChangeWork;

    struct PutBy {
        std::shared_ptr<const Rig> ownRig; ///< Kept alive, so that no other rig takes its address.
        Tuning tuning;
    };

    /// What a running game held before the last gesture wrote to it.
    struct Overwritten {
        Gesture gesture{};
        EditList values{};
    };

    void divert(const EditRequest& request);
    void begin(RecordingPtr recording, FrameIndex cursor, Opening opening);
    void setWork(const Work& work);
    bool hears(const Recording& recording) const;
    EditList editsFor(const Recording& recording) const;
    void continueRun();
    void adopt(const Run& run);

    /// Works out the cursor's frame, unless that would keep the window waiting.
    void updateSnapshot();

    Work m_work;
    std::map<const Rig*, PutBy> m_putBy;
    EditRoute m_route = EditRoute::Rig;
    Overwritten m_overwritten;
    std::unique_ptr<Run> m_run;
    std::shared_ptr<const FrameSnapshot> m_snapshot;
    bool m_isSnapshotStale = false;
    FrameIndex m_cursor = 0;
    std::optional<GroupId> m_selection;
    std::optional<FrameRange> m_range;
    QUndoStack m_undoStack;
    RunWorker m_worker;
};

} // namespace camscope
