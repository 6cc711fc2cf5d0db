#include "camscope/app/document.h"

#include <algorithm>

namespace camscope {
namespace {

/// The most frames that are computed on the window's own thread: a long match, in about a display frame.
constexpr FrameIndex mostFramesAtOnce = 64 * Run::checkpointInterval;

} // namespace

class Document::ChangeEdits : public QUndoCommand {
public:
    ChangeEdits(Document& document, EditList edits, const QString& label, Gesture gesture)
        : QUndoCommand(label), m_document(document), m_before(document.run().edits()),
          m_after(std::move(edits)), m_gesture(gesture) {}

    void redo() override { m_document.setEdits(m_after); }
    void undo() override { m_document.setEdits(m_before); }
    int id() const override { return static_cast<int>(m_gesture); }

    bool mergeWith(const QUndoCommand* later) override {
        m_after = static_cast<const ChangeEdits*>(later)->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

    const EditList& before() const { return m_before; }

private:
    Document& m_document;
    EditList m_before;
    EditList m_after;
    Gesture m_gesture;
};

Document::Document() {
    connect(&m_worker, &RunWorker::advanced, this, &Document::adopt);
}

void Document::open(RecordingPtr recording, EditList edits, FrameIndex cursor) {
    m_undoStack.clear();
    m_selection.reset();
    m_range.reset();
    begin(std::move(recording), std::move(edits), cursor, Opening::Fresh);
}

void Document::replace(RecordingPtr recording, EditList edits) {
    const Recording& old = this->recording();
    if (recording->rig != old.rig || recording->source.standing != old.source.standing ||
        edits != m_run->edits())
        m_undoStack.clear();
    if (m_selection && std::ranges::count(groupsInUse(*recording, edits), *m_selection) == 0)
        m_selection.reset();
    if (m_range && m_range->last >= recording->frameCount)
        m_range.reset();
    const FrameIndex cursor = m_cursor > 0 && m_cursor == old.frameCount - 1 ? maxFrameCount : m_cursor;
    const Opening opening =
        recording->rig->info().name == old.rig->info().name ? Opening::InPlace : Opening::Fresh;
    begin(std::move(recording), std::move(edits), cursor, opening);
}

void Document::begin(RecordingPtr recording, EditList edits, FrameIndex cursor, Opening opening) {
    m_worker.cancel();
    m_run = std::make_unique<Run>(std::move(recording), std::move(edits));
    m_run->advanceThrough(0);
    m_moment = std::make_shared<const Moment>(m_run->momentAt(0));
    m_cursor = std::clamp(cursor, 0, this->recording().frameCount - 1);
    Q_EMIT opened(opening);
    Q_EMIT runAdvanced();
    Q_EMIT selectionChanged(m_selection);
    Q_EMIT rangeChanged(m_range);
    Q_EMIT cursorMoved(m_cursor);
    continueRun();
}

void Document::showLive(Moment moment) {
    m_isMomentStale = false;
    m_moment = std::make_shared<const Moment>(std::move(moment));
    Q_EMIT momentChanged();
}

void Document::setCursor(FrameIndex frame) {
    frame = std::clamp(frame, 0, recording().frameCount - 1);
    if (frame == m_cursor)
        return;
    m_cursor = frame;
    Q_EMIT cursorMoved(frame);
    updateMoment();
}

void Document::select(std::optional<GroupId> group) {
    if (std::exchange(m_selection, group) != group)
        Q_EMIT selectionChanged(group);
}

void Document::setRange(std::optional<FrameRange> range) {
    if (std::exchange(m_range, range) != range)
        Q_EMIT rangeChanged(range);
}

void Document::addEdits(const EditRequest& request) {
    EditList edits = m_run->edits();
    for (const Edit& edit : request.edits)
        edits = withEdit(std::move(edits), edit);
    change(std::move(edits), request.label, request.gesture);
}

void Document::revert(FieldId field, FrameRange touching) {
    EditList edits = m_run->edits();
    std::erase_if(edits, [&](const Edit& edit) {
        return edit.field == field && edit.frames.first <= touching.last &&
               touching.first <= edit.frames.last;
    });
    change(std::move(edits), tr("Revert %1").arg(QString::fromStdString(m_run->rig().schema()[field].name)),
           newGesture());
}

void Document::revertAll() {
    change({}, tr("Revert All Edits"), newGesture());
}

void Document::cancelGesture(Gesture gesture) {
    const auto* last = static_cast<const ChangeEdits*>(m_undoStack.command(m_undoStack.index() - 1));
    if (last != nullptr && last->id() == static_cast<int>(gesture))
        change(last->before(), {}, gesture);
}

void Document::change(EditList edits, const QString& label, Gesture gesture) {
    if (edits != m_run->edits() && isEditable())
        m_undoStack.push(new ChangeEdits(*this, std::move(edits), label, gesture));
}

void Document::setEdits(const EditList& edits) {
    m_worker.cancel();
    m_run->setEdits(edits);
    if (m_selection && !std::ranges::binary_search(m_run->groups(), *m_selection))
        select(std::nullopt);
    continueRun();
}

void Document::continueRun() {
    updateMoment();
    // Otherwise the lanes stay as they were until the worker reports, which spares them a flicker.
    if (m_run->finished())
        Q_EMIT runAdvanced();
    else
        m_worker.start(*m_run);
}

void Document::adopt(const Run& run) {
    if (run.computed() >= m_run->computed())
        *m_run = run;
    if (m_isMomentStale)
        updateMoment();
    Q_EMIT runAdvanced();
}

void Document::updateMoment() {
    m_worker.setCursor(m_cursor);
    if (m_cursor - m_run->computed() < mostFramesAtOnce)
        m_run->advanceThrough(m_cursor);
    m_isMomentStale = !m_run->reaches(m_cursor);
    if (m_isMomentStale)
        return;
    m_moment = std::make_shared<const Moment>(m_run->momentAt(m_cursor));
    Q_EMIT momentChanged();
}

} // namespace camscope
