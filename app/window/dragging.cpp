#include "app/window/dragging.h"

#include "scenes/handle_tool.h"
#include "widgets/common/field_text.h"
#include "widgets/common/theme.h"

namespace camscope {

Dragging::Dragging(Document& document, HandleTool& tool, std::function<FrameRange()> scope)
    : m_document(document), m_tool(tool), m_scope(std::move(scope)) {
    connect(&document, &Document::opened, this, [this](Document::Opening opening) {
        if (opening == Document::Opening::Fresh) {
            // The handle in hand belongs to what was open before.
            m_pending.reset();
            m_tool.offer({});
            m_tool.drop();
        }
        offerHandles();
    });
    connect(&document, &Document::editRouteChanged, this, &Dragging::offerHandles);
    connect(&document, &Document::snapshotChanged, this, [this] {
        m_awaitsSnapshot = false;
        offerHandles();
        if (m_pending)
            QMetaObject::invokeMethod(this, &Dragging::sendPending, Qt::QueuedConnection);
    });
    connect(&document, &Document::cursorMoved, this, &Dragging::offerHandles);

    connect(&tool, &HandleTool::pointedAt, this, &Dragging::stateTerms);
    connect(&tool, &HandleTool::grabbed, this, &Dragging::begin);
    connect(&tool, &HandleTool::moved, this, &Dragging::follow);
    connect(&tool, &HandleTool::dropped, this, &Dragging::sendPending);
    connect(&tool, &HandleTool::cancelled, this, &Dragging::cancel);
}

void Dragging::setLocked(bool locked) {
    m_isLocked = locked;
    if (locked || !m_document.isEditable())
        m_tool.cancel();
    offerHandles();
}

void Dragging::offerHandles() {
    std::vector<Handle> handles;
    if (m_document.isOpen() && m_document.isEditable() && !m_isLocked) {
        // While the worker is on its way to the cursor, the views show a frame that an edit would not be for.
        if (const FrameSnapshot& snapshot = *m_document.snapshot(); snapshot.frame == m_document.cursor())
            snapshot.rig().addHandles(snapshot, handles);
    }
    m_tool.offer(std::move(handles));
}

std::optional<FrameRange> Dragging::framesFor(const Handle& handle) const {
    return handle.framesFor(m_document.hearsEdits() ? m_scope() : FrameRange{}, m_document.cursor());
}

void Dragging::stateTerms(const Handle& handle) {
    if (!m_document.hearsEdits()) {
        m_tool.setTerms(tr("A drag changes it in the running game"), true);
        return;
    }
    const auto frames = framesFor(handle);
    if (!frames) {
        m_tool.setTerms(tr("To drag it, go to a frame in the selected range"), false);
        return;
    }
    const QString when =
        frames == FrameRange{} ? tr("on every frame") : framesText(m_document.recording(), *frames);
    QString text = tr("A drag sets it %1");
    if (handle.nature == Handle::Nature::Start)
        text = tr("A drag moves it %1, and it goes on from there");
    else if (handle.nature == Handle::Nature::Motion && frames->first != frames->last)
        text = tr("A drag holds it still %1");
    m_tool.setTerms(text.arg(when), true);
}

void Dragging::begin(const Handle& handle) {
    m_gesture = newGesture();
    m_frames = framesFor(handle);
    m_awaitsSnapshot = false;
}

void Dragging::follow(const Handle& handle) {
    if (!m_frames)
        return;
    m_pending = EditRequest{handle.edits(*m_frames), tr("Drag %1").arg(toQt(handle.name)), m_gesture};
    // A newer edit cancels the work on an older one, so far into a recording a mouse that kept moving would
    // never see a result.
    if (!m_awaitsSnapshot)
        sendPending();
}

void Dragging::cancel() {
    m_pending.reset();
    m_document.cancelGesture(m_gesture);
}

void Dragging::sendPending() {
    const auto request = std::exchange(m_pending, std::nullopt);
    if (!request)
        return;
    const EditList before = m_document.run().edits();
    const std::shared_ptr<const FrameSnapshot> shown = m_document.snapshot();
    m_document.addEdits(*request);
    if (m_document.run().edits() != before)
        m_awaitsSnapshot = m_document.snapshot() == shown;
}

} // namespace camscope
