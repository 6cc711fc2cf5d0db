#pragma once

#include "scenes/render/canvas.h"
#include "scenes/scene.h"

namespace camscope {

class Projector;

/// Where a label ended up, so that a click on it can select its owner.
struct PlacedLabel {
    QRectF rect;
    QString text;
    std::optional<GroupId> owner;
};

/// Draws a scene's shapes as one view sees them.
class ShapePainter {
public:
    /// Labels stay out of `reserved`.
    ShapePainter(Canvas& canvas, const Projector& projector, const Scene& scene, std::vector<QRectF> reserved)
        : m_canvas(canvas), m_projector(projector), m_scene(scene), m_taken(std::move(reserved)) {}

    /// Levels, solids, lines and markers.
    void paintGeometry(const Cutaway& cutaway = {});

    /// Arrows at the view's edge toward what is outside it.
    void paintOffScreenMarks();

    void paintLabels();

    std::vector<PlacedLabel> takeLabels() { return std::move(m_labels); }

private:
    void paint(const Solid& solid);
    void paint(const Polyline& line);
    void paint(const Marker& marker);
    void paint(const Label& label);

    /// Draws `text` in `rect` moved into the view, and then by `nudge` until it covers nothing that is taken.
    void placeLabel(QRectF rect, QPointF nudge, const QString& text, const Style& style);
    QRectF labelRect(const QString& text) const;

    Canvas& m_canvas;
    const Projector& m_projector;
    const Scene& m_scene;
    std::vector<QRectF> m_taken;
    std::vector<PlacedLabel> m_labels;
    std::vector<std::pair<double, std::array<Vertex, 3>>> m_tints; ///< By depth, until they are sorted.
};

} // namespace camscope
