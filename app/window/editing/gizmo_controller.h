#pragma once

#include "app/document/document.h"

namespace camscope {

struct Actions;
class HandleTool;
class Inspector;
class Workspace;

/// Gives the world view the handles of the document's frame, and turns a drag of one into an undo step.
class GizmoController : public QObject {
    Q_OBJECT

public:
    GizmoController(Document& document, const Actions& actions, Workspace& workspace);

private:
    void offerHandles();
    std::optional<FrameRange> framesFor(const Handle& handle) const;
    void describeDrag(const Handle& handle);
    void begin(const Handle& handle);
    void follow(const Handle& handle);
    void cancel();
    void sendPending();

    Document& m_document;
    HandleTool& m_tool;
    const Inspector& m_inspector; ///< It has the frames that a new edit covers.
    Gesture m_gesture{};
    std::optional<FrameRange> m_frames; ///< Fixed when the drag begins, since playback moves the cursor.
    std::optional<EditRequest> m_pending;
    bool m_awaitsSnapshot = false; ///< The last edit has not reached the cursor's frame yet.
};

} // namespace camscope
