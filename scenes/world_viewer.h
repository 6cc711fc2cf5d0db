#pragma once

#include "scenes/orbit.h"
#include "scenes/shape_painter.h"

namespace camscope {

class Run;

/// The viewpoint of the world view, and how it follows the scene. Saving a picture takes a copy.
class WorldViewer {
public:
    /// Goes back to the first view of a new recording.
    void reset();

    const Scene& scene() const { return m_scene; }
    void setScene(Scene scene);
    void resize(QSizeF size);

    /// Places that the eye will visit. Framing everything leaves room for them.
    void setEyePath(std::vector<Point> eyes);

    /// Whether it moves along with the game's look-at.
    void setFollowing(bool following) { m_isFollowing = following; }

    /// While held it does not move by itself. It catches up when the look-at next moves after that.
    void setHeld(bool held) { m_isHeld = held; }

    void turnTo(Orbit::Angle angle);

    /// While following, "all" is the camera and what is round it.
    void frameAll();

    /// Frames everything if nothing that is drawn is selected.
    void frameSelection();

    /// Keeps the present viewpoint for this scene, and stops framing automatically.
    void settle();

    /// These are as Orbit's.
    void turn(QPointF pixels);
    void pan(QPointF pixels);
    void zoom(double steps, QPointF pixel);

    /// Empty while it frames everything by itself, from the angle that it starts at.
    std::optional<Viewpoint> viewpoint() const;

    /// While following, the viewpoint is taken to be for the present scene, and moves on from there.
    void setViewpoint(const std::optional<Viewpoint>& viewpoint);

    Projector projector() const;

    /// It sees through whatever of a level hides the eye or the subject.
    Cutaway cutaway() const;

    /// Labels stay out of `reserved`.
    std::vector<PlacedLabel> paint(Canvas& canvas, std::vector<QRectF> reserved = {}) const;

private:
    Orbit firstOrbit() const;
    void fit(const std::vector<Point>& points);

    Scene m_scene;
    QSizeF m_size;
    Orbit m_orbit;
    std::vector<Point> m_eyePath;
    Point m_followed; ///< The look-at that the orbit was last placed for.
    bool m_isFollowing = false;
    bool m_isHeld = false;
    bool m_showsAll = true; ///< Until the user moves the view, a resize frames everything again.
};

/// A few of the places that the eye visits in a finished run, for WorldViewer::setEyePath().
std::vector<Point> eyePathOf(const Run& run);

} // namespace camscope
