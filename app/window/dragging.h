#pragma once

#include "app/document/document.h"

#include <functional>

namespace camscope {

class HandleTool;

/// Gives the world view the handles of the document's frame, and turns a drag of one into an undo step.
class Dragging : public QObject {
    Q_OBJECT

public:
    /// `scope` gives the frames that an edit made now would cover.
    Dragging(Document& document, HandleTool& tool, std::function<FrameRange()> scope);

    /// While locked, or while the document is not editable, there are no handles.
    void setLocked(bool locked);

private:
    void offerHandles();
    std::optional<FrameRange> framesFor(const Handle& handle) const;
    void stateTerms(const Handle& handle);
    void begin(const Handle& handle);
    void follow(const Handle& handle);
    void cancel();
    void sendPending();

    Document& m_document;
    HandleTool& m_tool;
    std::function<FrameRange()> m_scope;
    bool m_isLocked = false;
    Gesture m_gesture{};
    std::optional<FrameRange> m_frames; ///< Fixed when the drag begins, since playback moves the cursor.
    std::optional<EditRequest> m_pending;
    bool m_awaitsSnapshot = false; ///< The last edit has not reached the cursor's frame yet.
};

} // namespace camscope
