#pragma once

#include "core/model/scene/handle.h"

#include <QObject>
#include <QRectF>

namespace camscope {

class Canvas;
class WorldViewer;

/// The world view's handles: it draws them, finds the one under the mouse, and keeps it under the mouse
/// during a drag. It edits nothing; its signals say what the user did. Positions are in the view's pixels.
class HandleTool : public QObject {
    Q_OBJECT

public:
    explicit HandleTool(const WorldViewer& viewer) : m_viewer(viewer) {}

    const std::vector<Handle>& offered() const { return m_handles; }
    void offer(std::vector<Handle> handles);

    /// The answer to pointedAt(): a line to show under the handle's values, and whether it may be dragged.
    void setDragHint(QString text, bool allowsDrag);

    /// What is shown beside the mouse. Empty unless it is on a handle.
    QStringList tip() const;
    Qt::CursorShape cursor() const;

    /// Nothing when the mouse has left, or is busy with something else.
    void hover(std::optional<QPointF> mouse);

    /// Whether there is a handle at `mouse` that may be dragged.
    bool grab(QPointF mouse);
    bool isDragging() const { return m_drag.has_value(); }

    /// These do nothing unless a handle is grabbed.
    void drag(QPointF mouse);
    void drop();
    void cancel();

    /// The grabbed handle's owner, as long as the mouse has not moved enough to make a drag.
    std::optional<GroupId> clickedOwner() const;

    /// Where handles are, for labels to keep clear of.
    std::vector<QRectF> places() const;
    void paint(Canvas& canvas) const;

Q_SIGNALS:
    void pointedAt(const camscope::Handle& handle);
    void grabbed(const camscope::Handle& handle);
    void moved(const camscope::Handle& handle);
    void dropped();
    void cancelled();

    /// It needs drawing again.
    void changed();

private:
    /// A handle as the view sees it.
    struct Knob {
        QPointF pixel;
        std::array<Point, 2> directions{}; ///< Those of its axes that can be dragged from here come first.
        std::array<std::size_t, 2> axes{};
    };

    struct Drag {
        Handle from;
        Handle now;
        Knob knob;
        Point held;     ///< The point of the handle, or of its edge, that follows the mouse.
        QPointF offset; ///< The offset on screen between that point and the mouse.
        QPointF pressedAt;
        bool hasMoved = false;
    };

    /// Nothing if it is hidden, or if it could only move straight toward the viewer.
    std::optional<Knob> knobOf(const Handle& handle) const;
    bool isShownWithoutMouse(const Handle& handle) const;
    bool isRevealed(const Handle& handle) const;
    std::optional<std::size_t> handleAt(QPointF mouse) const;
    void findHovered();
    void letGo();
    const Handle* active() const;
    void paint(Canvas& canvas, const Handle& handle, bool isActive) const;

    const WorldViewer& m_viewer;
    std::vector<Handle> m_handles;
    std::optional<QPointF> m_mouse;
    std::optional<std::size_t> m_hovered;
    std::optional<Drag> m_drag;
    QString m_dragHint;
    bool m_allowsDrag = true;
};

} // namespace camscope
