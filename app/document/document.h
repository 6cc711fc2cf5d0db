#pragma once

#include "app/document/analysis_scheduler.h"
#include "app/document/contents.h"
#include "app/document/file_stamp.h"

#include <QUndoStack>

namespace camscope {

/// A source to add to a document, and what else that undo step does.
struct Addition {
    SourcePtr source;
    QString label;
    std::function<void(Contents&)> chooseTracks{}; ///< Is given the contents with the source in them.
    std::optional<FrameIndex> cursor{};
};

/// A document as it was when a save began.
struct SavePoint {
    Contents contents;
    std::vector<RecordingPtr> recordings; ///< Of its sources, which may have changed since.
};

/// Everything that a window has open. It needs no widget: controllers change it, and listen to it.
class Document : public QObject {
    Q_OBJECT

public:
    Document();
    ~Document() override;

    /// Replaces everything, undo history included, so the caller must have asked about unsaved work.
    void open(Contents contents, FrameIndex cursor = 0, SessionFile file = {});

    /// Most of this class needs something to be open. Once something is, something always is.
    bool isOpen() const { return m_active.exists(); }

    const Contents& contents() const { return m_contents; }
    ViewState& view() { return m_view; }
    const ViewState& view() const { return m_view; }
    JobRunner& jobs() { return m_jobs; }
    const ActiveRun& active() const { return m_active; }
    const AnalysisScheduler& analysis() const { return m_analysis; }

    /// These are track A's.
    const Run& run() const { return m_active.run(); }
    const Recording& recording() const { return *run().recording(); }
    const std::shared_ptr<const FrameSnapshot>& snapshot() const { return m_active.snapshot(); }
    const Tuning& tuning() const { return m_contents.tuningOf(m_contents.a.source); }
    bool takesEdits() const { return Contents::takesEdits(m_contents.a); }
    bool isEditable() const { return !isDriving() && (takesEdits() || writesToGame()); }

    /// Every change to the contents is made here, as one undo step. Those of one gesture merge.
    void change(const QString& label, const std::function<void(Contents&)>& modify,
                Gesture gesture = newGesture());

    /// As change(), for the edits and variants of track A.
    void changeTuning(const QString& label, const std::function<void(Tuning&)>& modify,
                      Gesture gesture = newGesture());
    void addEdits(const EditRequest& request);
    void revert(FieldId field, FrameRange touching);

    /// Tells the user why an edit was not made.
    void refuse(const QString& reason) { Q_EMIT problemReported(tr("%1. Nothing was changed.").arg(reason)); }

    /// Takes back the last step, and leaves nothing to redo, if `gesture` made it.
    void cancelGesture(Gesture gesture);

    /// Adds a source as soon as it has a recording, and never removes another. With nothing open, opens it.
    void add(Addition addition);
    void close(const Source* source);
    void chooseTracks(TrackId a, std::optional<TrackId> b);

    /// Shows another take of A, and of B the one that is compared with it. Like a seek, it is no undo step.
    void showTake(TakeIndex take);

    /// Goes to the take and the frame where A and B first differ, once that is known.
    void seekFirstDifference() { m_seeking = Seeking::Take; }

    QUndoStack& undoStack() { return m_undoStack; }

    /// The contents before the step that undo would take back; null if there is none.
    const Contents* beforeLastStep() const;

    /// Not while driving, and not if it would close a game that is being recorded.
    bool canUndo() const;

    /// Whether a source, or one that is about to be, is recording a running game.
    bool isAttached() const;

    /// While a drive shows its frames, the views stay on its rig, whatever happens to the sources.
    /// Adding a source ends that only if it is the drive.
    void showDriven(const Source& drive, FrameSnapshot snapshot);
    bool isDriving() const { return m_drive != nullptr; }

    /// Has sources hand over what they have not yet, which ends a drive.
    void flush();

    /// Its path is empty until the document has one.
    const SessionFile& file() const { return m_file; }

    /// Whether something would be lost with the document. Without a session file, only edits, bookmarks and
    /// irreplaceable recordings count, as the rest is in the files that it came from.
    bool isModified() const { return m_isModified; }

    SavePoint savePoint() const;
    Session toSession();
    void markSaved(SavePoint point, SessionFile file);

    /// No file has the document, whatever is undone, until it is next saved.
    void markUnsaved();

Q_SIGNALS:
    /// After open(), and after the signals below.
    void opened();

    /// The contents have changed, or a source has in any way but by growing, or a drive has begun.
    void changed();

    /// A source has gained frames that are in no file.
    void unsavedFramesCame();
    void modifiedChanged(bool isModified);

    /// For the user. Controllers emit these too. An empty problem withdraws the last.
    void problemReported(const QString& problem);
    void noted(const QString& note);

private:
    class Step;
    enum class Seeking : std::uint8_t { Nothing, Take, Frame };

    bool writesToGame() const { return !takesEdits() && m_contents.a.source->isAttached(); }
    void setContents(Contents contents);
    void adopt(const SourcePtr& source);
    void release(Source& source);
    void followSource(Source* source, Source::Change change);
    void insert(const Addition& addition);
    void supersede(const Source* old, const SourcePtr& next, const QString& label);

    /// Brings the run, the analysis and the guests into line with the contents. `grown` has only grown.
    void refresh(const Source* grown = nullptr);
    void refreshRun(const CameraTrack& a, const Source* grown);
    void refreshModified();
    void followAnalysis();

    JobRunner m_jobs; ///< First, since all that follows may have slots in it.
    ViewState m_view;
    ActiveRun m_active;
    AnalysisScheduler m_analysis;
    Contents m_contents;
    std::vector<Addition> m_waiting; ///< For their first recordings.
    SourcePtr m_refused;             ///< Kept, as it is refused from within a signal of its own.
    QUndoStack m_undoStack;
    SessionFile m_file;
    std::optional<SavePoint> m_saved;
    bool m_isModified = false;

    std::weak_ptr<Source> m_shown; ///< The source of the active run.
    const Source* m_drive = nullptr;
    std::optional<FrameIndex> m_nextCursor; ///< For the next restart of the active run.
    bool m_isOpening = false;
    Seeking m_seeking = Seeking::Nothing;
};

} // namespace camscope
