#include "app/document/document.h"

#include "camscope/model/simulate.h"
#include "core/analysis/compare/all_takes.h"
#include "widgets/common/qt_text.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace camscope {

class Document::Step : public QUndoCommand {
public:
    Step(Document& document, Contents after, const QString& label, Gesture gesture)
        : QUndoCommand(label), m_document(document), m_before(document.contents()), m_after(std::move(after)),
          m_gesture(gesture) {}

    void redo() override { m_document.setContents(m_after); }
    void undo() override { m_document.setContents(m_before); }
    int id() const override { return static_cast<int>(m_gesture); }

    bool mergeWith(const QUndoCommand* later) override {
        m_after = static_cast<const Step*>(later)->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

    const Contents& before() const { return m_before; }

    /// The step that undo would take back, or null.
    static const Step* lastOf(const QUndoStack& stack) {
        return static_cast<const Step*>(stack.command(stack.index() - 1));
    }

private:
    Document& m_document;
    Contents m_before;
    Contents m_after;
    Gesture m_gesture;
};

Document::Document() : m_active(m_jobs, m_view), m_analysis(m_jobs, m_active) {
    connect(&m_jobs, &JobRunner::failed, this, &Document::problemReported);
    connect(&m_analysis, &AnalysisScheduler::resultChanged, this, &Document::followAnalysis);
}

Document::~Document() {
    // Both report as they are emptied, by which time there is no document left to look at.
    m_undoStack.disconnect();
    m_jobs.disconnect();
}

void Document::open(Contents contents, FrameIndex cursor, SessionFile file) {
    for (const Addition& addition : std::exchange(m_waiting, {}))
        release(*addition.source);
    m_drive = nullptr;
    m_seeking = Seeking::Nothing;
    m_nextCursor = cursor;
    m_file = std::move(file);
    m_saved = {contents, {}};
    for (const SourceEntry& entry : contents.sources)
        m_saved->recordings.push_back(entry.source->recording());
    if (std::ranges::any_of(contents.sources, &Source::isIrreplaceable, &SourceEntry::source))
        m_saved.reset();
    m_view.setRange(std::nullopt);
    {
        const QScopedValueRollback opening(m_isOpening, true);
        setContents(std::move(contents));
    }
    m_undoStack.clear();
    Q_EMIT opened();
}

void Document::change(const QString& label, const std::function<void(Contents&)>& modify, Gesture gesture) {
    Contents contents = m_contents;
    modify(contents);
    if (contents != m_contents)
        m_undoStack.push(new Step(*this, std::move(contents), label, gesture));
}

void Document::changeTuning(const QString& label, const std::function<void(Tuning&)>& modify,
                            Gesture gesture) {
    const auto modifyContents = [&](Contents& contents) {
        Tuning& changed = contents.tuningOf(contents.a.source);
        modify(changed);
        // Variants are known by their places, which shift when one goes.
        const auto& b = contents.b;
        if (b && b->variant && &contents.tuningOf(b->source) == &changed &&
            changed.variants.size() < tuning().variants.size())
            contents.b.reset();
    };
    change(label, modifyContents, gesture);
}

void Document::addEdits(const EditRequest& request) {
    const auto add = [&](Tuning& tuning) {
        for (const Edit& edit : request.edits)
            tuning.current().add(edit);
    };
    if (writesToGame())
        m_contents.a.source->write(request, *snapshot());
    else if (isEditable())
        changeTuning(request.label, add, request.gesture);
}

void Document::revert(FieldId field, FrameRange touching) {
    changeTuning(tr("Revert %1").arg(toQt(run().camera().schema()[field].name)), [&](Tuning& tuning) {
        std::erase_if(tuning.current().edits, [&](const ListedEdit& listed) {
            const Edit& edit = listed.edit;
            return listed.isOn && edit.field == field && edit.frames.first <= touching.last &&
                   touching.first <= edit.frames.last;
        });
    });
}

void Document::cancelGesture(Gesture gesture) {
    m_contents.a.source->cancelWrite(gesture);
    if (const Step* last = Step::lastOf(m_undoStack);
        last != nullptr && last->id() == static_cast<int>(gesture))
        m_undoStack.push(new Step(*this, last->before(), {}, gesture));
}

void Document::add(Addition addition) {
    if (addition.source->recording()) {
        insert(addition);
        return;
    }
    const SourcePtr source = m_waiting.emplace_back(std::move(addition)).source;
    adopt(source);
    Q_EMIT changed();
}

void Document::insert(const Addition& addition) {
    const auto modify = [&](Contents& contents) {
        contents.sources.push_back({addition.source});
        if (addition.chooseTracks)
            addition.chooseTracks(contents);
    };
    if (!isOpen()) {
        Contents contents{.a = {addition.source.get(), true}};
        modify(contents);
        open(std::move(contents), addition.cursor.value_or(0));
        return;
    }
    if (m_drive == addition.source.get())
        m_drive = nullptr;
    // Others may have taken the last places while this one was being made. Losing it would be worse than
    // having to close one before saving.
    if (!m_contents.hasRoom() && !addition.source->isIrreplaceable()) {
        release(*addition.source);
        m_refused = addition.source;
        Q_EMIT problemReported(tr("A session has no room for another source. Close one first."));
        return;
    }
    m_nextCursor = addition.cursor;
    change(addition.label, modify);
}

void Document::close(const Source* source) {
    if (m_contents.sources.size() > 1)
        change(tr("Close %1").arg(toQt(source->recording()->source.name)),
               [&](Contents& contents) { contents.remove(source); });
}

void Document::chooseTracks(TrackId a, std::optional<TrackId> b) {
    change(tr("Choose the Cameras"), [&](Contents& contents) {
        contents.a = a;
        contents.b = b;
    });
}

void Document::supersede(const Source* old, const SourcePtr& next, const QString& label) {
    change(label, [&](Contents& contents) { contents.supersede(old, next); });
    if (m_contents.has(old))
        Q_EMIT problemReported(
            tr("%1 no longer has the rig that was edited. The edits are kept with %2.")
                .arg(toQt(next->recording()->source.name), toQt(old->recording()->source.name)));
}

const Contents* Document::beforeLastStep() const {
    const Step* last = Step::lastOf(m_undoStack);
    return last != nullptr ? &last->before() : nullptr;
}

bool Document::canUndo() const {
    const Step* last = Step::lastOf(m_undoStack);
    return last != nullptr && !isDriving() &&
           std::ranges::none_of(m_contents.sources, [&](const auto& entry) {
               return entry.source->isAttached() && !last->before().has(entry.source.get());
           });
}

bool Document::isAttached() const {
    return std::ranges::any_of(m_contents.sources, &Source::isAttached, &SourceEntry::source) ||
           std::ranges::any_of(m_waiting, &Source::isAttached, &Addition::source);
}

void Document::showDriven(const Source& drive, FrameSnapshot snapshot) {
    const bool isFirst = std::exchange(m_drive, &drive) == nullptr;
    m_active.showDriven(std::move(snapshot));
    if (isFirst)
        Q_EMIT changed();
}

void Document::flush() {
    for (const Addition& addition : std::vector(m_waiting))
        addition.source->flush();
}

void Document::setContents(Contents contents) {
    const Contents before = std::exchange(m_contents, std::move(contents));
    for (const SourceEntry& entry : before.sources) {
        if (!m_contents.has(entry.source.get()))
            release(*entry.source);
    }
    for (const SourceEntry& entry : m_contents.sources) {
        if (!before.has(entry.source.get()))
            adopt(entry.source);
    }
    refresh();
}

void Document::adopt(const SourcePtr& source) {
    Source* const raw = source.get();
    raw->disconnect(this);
    connect(raw, &Source::problemReported, this, &Document::problemReported);
    connect(raw, &Source::stateChanged, this, [this] { refresh(); });
    connect(raw, &Source::recordingChanged, this, [=, this](Source::Change how) { followSource(raw, how); });
    connect(raw, &Source::superseded, this,
            [=, this](const SourcePtr& next, const QString& label) { supersede(raw, next, label); });
    // Queued, since this destroys the source.
    const auto drop = [this, weak = std::weak_ptr(source)] {
        std::erase_if(m_waiting, [&](const Addition& addition) { return addition.source == weak.lock(); });
        Q_EMIT changed();
    };
    connect(raw, &Source::gaveUp, this, drop, Qt::QueuedConnection);
    raw->setOpen(true);
}

void Document::release(Source& source) {
    source.disconnect(this);
    source.setOpen(false);
}

void Document::followSource(Source* source, Source::Change change) {
    const auto waiting = std::ranges::find_if(
        m_waiting, [&](const Addition& addition) { return addition.source.get() == source; });
    if (waiting == m_waiting.end()) {
        refresh(change == Source::Change::Grew ? source : nullptr);
        return;
    }
    const Addition addition = std::move(*waiting);
    m_waiting.erase(waiting);
    insert(addition);
}

void Document::refresh(const Source* grown) {
    if (m_contents.sources.empty())
        return;
    for (const SourceEntry& entry : m_contents.sources)
        entry.source->rerun(m_contents.tuningOf(entry.source.get()).current().active(),
                            m_contents.editsOfVariantB(entry.source.get()));
    const bool isShown = grown == m_contents.a.source || (m_contents.b && grown == m_contents.b->source);
    if (!isDriving() && (grown == nullptr || isShown)) {
        const CameraTrack a = m_contents.trackA();
        m_analysis.request({a, m_contents.trackB(), m_contents.comparison, m_contents.levels},
                           grown != nullptr);
        refreshRun(a, grown);
    }
    refreshModified();
    if (grown == nullptr && !isDriving())
        Q_EMIT changed();
    else if (grown != nullptr && grown->isIrreplaceable() && !grown->isAttached())
        Q_EMIT unsavedFramesCame();
}

void Document::refreshRun(const CameraTrack& a, const Source* grown) {
    const std::optional<FrameIndex> asked = std::exchange(m_nextCursor, std::nullopt);
    if (!m_isOpening && a.runnable == run().recording()) {
        m_active.setEdits(a.edits);
        return;
    }
    const SourcePtr& source = m_contents.entryOf(m_contents.a.source).source;
    const SourcePtr before = std::exchange(m_shown, source).lock();
    const bool isSameSource = before == source;

    // A cursor on the last frame stays there, so that a growing file is followed. A game has its own switch.
    FrameIndex cursor = asked.value_or(m_view.cursor());
    if (isSameSource && !before->isAttached() && cursor > 0 && cursor == recording().frameCount - 1)
        cursor = maxFrameCount;
    if (isSameSource && grown == before.get() && haveSameFields(*a.runnable, recording())) {
        m_active.extend(a.runnable, cursor);
        return;
    }
    // A log that replaces another may have any axes and scale.
    const bool isAlike = !m_isOpening && a.runnable->camera().info().name == run().camera().info().name &&
                         (canSimulate(*a.runnable) || m_contents.has(before.get()));
    if (!isAlike || !isSameSource)
        m_analysis.clear();
    m_active.restart(a.runnable, a.edits, cursor, isAlike ? Opening::InPlace : Opening::Fresh);
}

void Document::showTake(TakeIndex take) {
    m_seeking = Seeking::Nothing;
    const RecordingPtr a = m_contents.a.source->recording();
    if (const auto& b = m_contents.b;
        b && b->source != m_contents.a.source && b->source->recording()->takes) {
        if (const auto counterpart = counterpartOf(*a, take, *b->source->recording()))
            b->source->showTake(*counterpart);
    }
    m_contents.a.source->showTake(take);
}

void Document::followAnalysis() {
    const AnalysisResult& result = m_analysis.result();
    const Seeking sought =
        m_analysis.isCurrent() ? std::exchange(m_seeking, Seeking::Nothing) : Seeking::Nothing;
    if (sought == Seeking::Nothing || !result.overall || !result.overall->first)
        return;
    if (result.overall == result.comparison) {
        m_view.setCursor(result.overall->first->frame);
    } else if (sought == Seeking::Take) {
        showTake(result.overall->a->take);
        m_seeking = Seeking::Frame;
    }
}

SavePoint Document::savePoint() const {
    SavePoint point{m_contents, {}};
    for (const SourceEntry& entry : m_contents.sources)
        point.recordings.push_back(entry.source->recording());
    return point;
}

Session Document::toSession() {
    Session session = m_contents.toSession();
    m_view.store(session);
    return session;
}

void Document::markSaved(SavePoint point, SessionFile file) {
    m_saved = std::move(point);
    m_file = std::move(file);
    refreshModified();
}

void Document::markUnsaved() {
    m_saved.reset();
    refreshModified();
}

void Document::refreshModified() {
    const bool isSaved =
        m_saved && (m_file.path.isEmpty()
                        ? m_contents.hasSameWork(m_saved->contents)
                        : m_contents == m_saved->contents && savePoint().recordings == m_saved->recordings);
    if (std::exchange(m_isModified, !isSaved) == isSaved)
        Q_EMIT modifiedChanged(m_isModified);
}

} // namespace camscope
