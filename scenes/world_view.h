#pragma once

#include "camscope/scenes/orbit.h"
#include "camscope/scenes/scene_view.h"

namespace camscope {

/// The camera and all round it, seen from outside. Drag to orbit, right-drag to pan, turn the wheel to zoom.
class WorldView : public SceneView {
    Q_OBJECT

public:
    explicit WorldView(QWidget* parent = nullptr) : SceneView(parent) {}

    /// Goes back to the first view of a new recording.
    void reset();

    /// Places that the eye will visit. Framing everything leaves room for them.
    void setEyePath(std::vector<Point> eyes);

    void turnTo(Orbit::Angle angle);
    /// While following, "all" is the camera and what is round it.
    void frameAll();

    /// Frames everything if nothing that is drawn is selected.
    void frameSelection();

    /// Empty while the view frames everything by itself.
    std::optional<Viewpoint> viewpoint() const;

    /// While following, the viewpoint is taken to be for the scene that is showing, and moves on from there.
    void setViewpoint(const std::optional<Viewpoint>& viewpoint);

    /// Whether the view moves along with the game's look-at.
    void setFollowing(bool following) { m_isFollowing = following; }

    QSize sizeHint() const override { return {640, 480}; }

protected:
    void adopt(Scene& scene) override;
    Projector projector() const override;
    void paintGuides(Canvas& canvas, ShapePainter& painter) const override;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit(const std::vector<Point>& points);

    Orbit m_orbit;
    std::vector<Point> m_eyePath;
    QPointF m_lastMouse;
    bool m_isFollowing = false;
    bool m_showsAll = true; ///< Until the user moves the view, a resize frames everything again.
};

} // namespace camscope
