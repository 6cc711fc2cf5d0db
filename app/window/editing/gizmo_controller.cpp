#include "app/window/editing/gizmo_controller.h"

#include "app/window/workspace.h"
#include "scenes/world_view.h"
#include "widgets/common/field_text.h"
#include "widgets/common/qt_text.h"
#include "widgets/inspector/inspector.h"

namespace camscope {

GizmoController::GizmoController(Document& document, const Actions& /*actions*/, Workspace& workspace)
    : m_document(document), m_tool(workspace.world().handles()), m_inspector(workspace.inspector()) {
    connect(&document.active(), &ActiveRun::restarted, this, [this](Opening opening) {
        if (opening == Opening::Fresh) {
            // The handle in hand belongs to what was open before.
            m_pending.reset();
            m_tool.offer({});
            m_tool.drop();
        }
        offerHandles();
    });
    connect(&document, &Document::changed, this, [this] {
        if (m_document.isOpen() && !m_document.isEditable())
            m_tool.cancel();
        offerHandles();
    });
    connect(&document.active(), &ActiveRun::snapshotChanged, this, [this] {
        m_awaitsSnapshot = false;
        offerHandles();
        if (m_pending)
            QMetaObject::invokeMethod(this, &GizmoController::sendPending, Qt::QueuedConnection);
    });
    connect(&document.view(), &ViewState::cursorMoved, this, &GizmoController::offerHandles);

    connect(&m_tool, &HandleTool::pointedAt, this, &GizmoController::describeDrag);
    connect(&m_tool, &HandleTool::grabbed, this, &GizmoController::begin);
    connect(&m_tool, &HandleTool::moved, this, &GizmoController::follow);
    connect(&m_tool, &HandleTool::dropped, this, &GizmoController::sendPending);
    connect(&m_tool, &HandleTool::cancelled, this, &GizmoController::cancel);
}

void GizmoController::offerHandles() {
    std::vector<Handle> handles;
    if (m_document.isOpen() && m_document.isEditable()) {
        // While the run is on its way to the cursor, the views show a frame that an edit would not be for.
        if (const FrameSnapshot& snapshot = *m_document.snapshot();
            snapshot.frame == m_document.view().cursor())
            snapshot.camera().addHandles(snapshot, handles);
    }
    m_tool.offer(std::move(handles));
}

std::optional<FrameRange> GizmoController::framesFor(const Handle& handle) const {
    return handle.framesFor(m_document.takesEdits()
                                ? m_inspector.scope().framesFor(*handle.axes.front().readings.front().field)
                                : FrameRange{},
                            m_document.view().cursor());
}

void GizmoController::describeDrag(const Handle& handle) {
    if (!m_document.takesEdits()) {
        m_tool.setDragHint(tr("A drag changes it in the running game"), true);
        return;
    }
    const auto frames = framesFor(handle);
    if (!frames) {
        m_tool.setDragHint(tr("To drag it, go to a frame in the selected range"), false);
        return;
    }
    const QString when =
        frames == FrameRange{} ? tr("on every frame") : framesText(m_document.recording(), *frames);
    QString text = tr("A drag sets it %1");
    const bool isState = handle.axes.front().readings.front().field->kind == FieldKind::State;
    if (isState && frames->first == frames->last)
        text = tr("A drag moves it %1, and it goes on from there");
    else if ((isState || handle.nature == Handle::Nature::Motion) && frames->first != frames->last)
        text = tr("A drag holds it still %1");
    m_tool.setDragHint(text.arg(when), true);
}

void GizmoController::begin(const Handle& handle) {
    m_gesture = newGesture();
    m_frames = framesFor(handle);
    m_awaitsSnapshot = false;
}

void GizmoController::follow(const Handle& handle) {
    if (!m_frames)
        return;
    m_pending = EditRequest{handle.edits(*m_frames), tr("Drag %1").arg(toQt(handle.name)), m_gesture};
    // A newer edit cancels the work on an older one, so far into a recording a mouse that kept moving would
    // never see a result.
    if (!m_awaitsSnapshot)
        sendPending();
}

void GizmoController::cancel() {
    m_pending.reset();
    m_document.cancelGesture(m_gesture);
}

void GizmoController::sendPending() {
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
