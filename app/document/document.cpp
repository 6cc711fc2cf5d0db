#include "app/document/document.h"

#include <algorithm>

namespace camscope {
namespace {

/// The most frames that are computed on the window's own thread: a long match, in about a display frame.
constexpr FrameIndex maxFramesAtOnce = 64 * Run::checkpointInterval;

} // namespace

class Document::ChangeWork : public QUndoCommand {
public:
    ChangeWork(Document& document, Work work, const QString& label, Gesture gesture)
        : QUndoCommand(label), m_document(document), m_before(document.work()), m_after(std::move(work)),
          m_gesture(gesture) {}

    void redo() override { m_document.setWork(m_after); }
    void undo() override { m_document.setWork(m_before); }
    int id() const override { return static_cast<int>(m_gesture); }

    bool mergeWith(const QUndoCommand* later) override {
        m_after = static_cast<const ChangeWork*>(later)->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

    const Work& before() const { return m_before; }

private:
    Document& m_document;
    Work m_before;
    Work m_after;
    Gesture m_gesture;
};

Document::Document() {
    connect(&m_worker, &RunWorker::advanced, this, &Document::adopt);
}

void Document::open(RecordingPtr recording, Work work, FrameIndex cursor) {
    m_undoStack.clear();
    m_work = std::move(work);
    m_putBy.clear();
    m_route = EditRoute::Rig;
    m_selection.reset();
    m_range.reset();
    begin(std::move(recording), cursor, Opening::Fresh);
}

void Document::replace(RecordingPtr recording) {
    const Recording& old = this->recording();
    const bool isSameKind = recording->rig->info().name == old.rig->info().name;
    if (recording->rig != old.rig) {
        m_undoStack.clear();
        if (m_work.tuning != Tuning())
            m_putBy[old.rig] = {old.ownRig, m_work.tuning};
        const auto found = m_putBy.extract(recording->rig);
        m_work.tuning = found ? found.mapped().tuning : Tuning();
    }
    if (m_selection && std::ranges::count(groupsInUse(*recording, editsFor(*recording)), *m_selection) == 0)
        m_selection.reset();
    if (m_range && m_range->last >= recording->frameCount)
        m_range.reset();
    const FrameIndex cursor = m_cursor > 0 && m_cursor == old.frameCount - 1 ? maxFrameCount : m_cursor;
    begin(std::move(recording), cursor, isSameKind ? Opening::InPlace : Opening::Fresh);
}

void Document::putBy(const Recording& recording, Tuning tuning) {
    if (recording.rig != &m_run->rig())
        m_putBy[recording.rig] = {recording.ownRig, std::move(tuning)};
}

const Tuning* Document::putByFor(const Rig* rig) const {
    const auto found = m_putBy.find(rig);
    return found == m_putBy.end() ? nullptr : &found->second.tuning;
}

void Document::extend(RecordingPtr longer) {
    m_worker.cancel();
    m_run->extend(std::move(longer));
    m_run->advanceThrough(m_run->computed() + maxFramesAtOnce);
    Q_EMIT extended();
    if (m_isSnapshotStale)
        updateSnapshot();
    if (m_run->finished())
        Q_EMIT runAdvanced();
    else
        m_worker.start(*m_run);
}

void Document::setEditRoute(EditRoute route) {
    m_route = route;
    setWork(m_work);
    Q_EMIT editRouteChanged();
}

bool Document::hears(const Recording& recording) const {
    if (m_route == EditRoute::Guest && recording.source.provenance == Provenance::Emulated)
        return true;
    return m_route != EditRoute::Game && !recording.source.isObserved();
}

EditList Document::editsFor(const Recording& recording) const {
    return hears(recording) ? m_work.tuning.current().active() : EditList();
}

void Document::begin(RecordingPtr recording, FrameIndex cursor, Opening opening) {
    m_worker.cancel();
    EditList edits = editsFor(*recording);
    m_run = std::make_unique<Run>(std::move(recording), std::move(edits));
    m_run->advanceThrough(0);
    m_snapshot = std::make_shared<const FrameSnapshot>(m_run->snapshotAt(0));
    m_cursor = std::clamp(cursor, 0, this->recording().frameCount - 1);
    Q_EMIT opened(opening);
    Q_EMIT workChanged();
    Q_EMIT runAdvanced();
    Q_EMIT selectionChanged(m_selection);
    Q_EMIT rangeChanged(m_range);
    Q_EMIT cursorMoved(m_cursor);
    continueRun();
}

void Document::showLive(FrameSnapshot snapshot) {
    m_isSnapshotStale = false;
    m_snapshot = std::make_shared<const FrameSnapshot>(std::move(snapshot));
    Q_EMIT snapshotChanged();
}

void Document::setCursor(FrameIndex frame) {
    frame = std::clamp(frame, 0, recording().frameCount - 1);
    if (frame == m_cursor)
        return;
    m_cursor = frame;
    Q_EMIT cursorMoved(frame);
    updateSnapshot();
}

void Document::select(std::optional<GroupId> group) {
    if (std::exchange(m_selection, group) != group)
        Q_EMIT selectionChanged(group);
}

void Document::setRange(std::optional<FrameRange> range) {
    if (std::exchange(m_range, range) != range)
        Q_EMIT rangeChanged(range);
}

void Document::change(Work work, const QString& label, Gesture gesture) {
    if (work != m_work)
        m_undoStack.push(new ChangeWork(*this, std::move(work), label, gesture));
}

void Document::addEdits(const EditRequest& request) {
    if (m_route == EditRoute::Game) {
        divert(request);
        return;
    }
    if (!isEditable())
        return;
    Work work = m_work;
    for (const Edit& edit : request.edits)
        work.tuning.current().add(edit);
    change(std::move(work), request.label, request.gesture);
}

void Document::divert(const EditRequest& request) {
    if (m_overwritten.gesture != request.gesture)
        m_overwritten = {request.gesture};
    for (const Edit& edit : request.edits) {
        if (std::ranges::count(m_overwritten.values, edit.field, &Edit::field) == 0)
            m_overwritten.values.push_back(
                {edit.field, m_snapshot->after.get(m_run->rig().schema()[edit.field]), {}});
    }
    Q_EMIT editsDiverted(request.edits);
}

void Document::revert(FieldId field, FrameRange touching) {
    Work work = m_work;
    std::erase_if(work.tuning.current().edits, [&](const ListedEdit& listed) {
        const Edit& edit = listed.edit;
        return listed.isOn && edit.field == field && edit.frames.first <= touching.last &&
               touching.first <= edit.frames.last;
    });
    change(std::move(work), tr("Revert %1").arg(QString::fromStdString(m_run->rig().schema()[field].name)));
}

void Document::revertAll() {
    Work work = m_work;
    work.tuning.current().edits.clear();
    change(std::move(work), tr("Revert All Edits"));
}

void Document::cancelGesture(Gesture gesture) {
    if (m_route == EditRoute::Game && m_overwritten.gesture == gesture)
        Q_EMIT editsDiverted(std::exchange(m_overwritten, {}).values);
    const auto* last = static_cast<const ChangeWork*>(m_undoStack.command(m_undoStack.index() - 1));
    if (last != nullptr && last->id() == static_cast<int>(gesture))
        change(last->before(), {}, gesture);
}

void Document::setWork(const Work& work) {
    m_work = work;
    EditList edits = editsFor(recording());
    const bool changesRun = edits != m_run->edits();
    if (changesRun) {
        m_worker.cancel();
        m_run->setEdits(std::move(edits));
    }
    Q_EMIT workChanged();
    if (!changesRun)
        return;
    if (m_selection && !std::ranges::binary_search(m_run->groups(), *m_selection))
        select(std::nullopt);
    continueRun();
}

void Document::continueRun() {
    updateSnapshot();
    // Otherwise the lanes stay as they were until the worker reports, which spares them a flicker.
    if (m_run->finished())
        Q_EMIT runAdvanced();
    else
        m_worker.start(*m_run);
}

void Document::adopt(const Run& run) {
    if (run.computed() >= m_run->computed())
        *m_run = run;
    if (m_isSnapshotStale)
        updateSnapshot();
    Q_EMIT runAdvanced();
}

void Document::updateSnapshot() {
    m_worker.setCursor(m_cursor);
    if (m_cursor - m_run->computed() < maxFramesAtOnce)
        m_run->advanceThrough(m_cursor);
    m_isSnapshotStale = !m_run->reaches(m_cursor);
    if (m_isSnapshotStale)
        return;
    m_snapshot = std::make_shared<const FrameSnapshot>(m_run->snapshotAt(m_cursor));
    Q_EMIT snapshotChanged();
}

} // namespace camscope
