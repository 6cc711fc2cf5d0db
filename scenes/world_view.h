#pragma once

#include "scenes/handle_tool.h"
#include "scenes/scene_view.h"
#include "scenes/world_viewer.h"

namespace camscope {

/// The camera and all round it, seen from outside. Drag to orbit, right-drag to pan, turn the wheel to zoom.
class WorldView : public SceneView {
    Q_OBJECT

public:
    explicit WorldView(QWidget* parent = nullptr);

    const WorldViewer& viewer() const { return m_viewer; }
    HandleTool& handles() { return m_handles; }

    /// These are as WorldViewer's, and redraw the view.
    void reset();
    void setEyePath(std::vector<Point> eyes);
    void turnTo(Orbit::Angle angle);
    void frameAll();
    void frameSelection();
    std::optional<Viewpoint> viewpoint() const { return m_viewer.viewpoint(); }
    void setViewpoint(const std::optional<Viewpoint>& viewpoint);
    void setFollowing(bool following) { m_viewer.setFollowing(following); }

    QRect pictureRect() const override { return {{}, m_pictureSize}; }
    QSize sizeHint() const override { return {640, 480}; }

protected:
    void adopt(Scene& scene) override { m_viewer.setScene(scene); }
    Projector projector() const override;
    Cutaway cutaway() const override { return m_viewer.cutaway(); }
    std::vector<PlacedLabel> paintScene(Canvas& canvas, const QRectF& caption) const override;

    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitPicture();

    WorldViewer m_viewer;
    HandleTool m_handles{m_viewer};
    QSize m_pictureSize;
    QPointF m_lastMouse;
    bool m_isPressOnHandle = false; ///< Until the button is let go, even if the drag ends before that.
};

} // namespace camscope
