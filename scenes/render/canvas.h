#pragma once

#include "camscope/model/legend.h"
#include "scenes/render/batches.h"

#include <QRectF>
#include <QString>

namespace camscope {

class GlyphAtlas;
struct ScreenPoint;

Rgba withOpacity(Colour colour, double opacity);

struct Pen {
    Rgba colour;
    double width = 1;
    bool dashed = false;
};

/// Turns lines, fills and text, given in a view's pixels, into the vertices of its batches.
class Canvas {
public:
    /// Empties `list`, keeping their memory.
    Canvas(DrawList& list, GlyphAtlas& atlas, QSizeF size, qreal pixelRatio);

    QRectF bounds() const { return {{}, m_size}; }

    void add(Batch batch, const Vertex& vertex) {
        m_list.batches[static_cast<std::size_t>(batch)].push_back(vertex);
    }

    void add(LevelDraw level) { m_list.levels.push_back(std::move(level)); }

    /// `travelled` is the length of the line so far, in pixels, which keeps its dashes continuous.
    void line(Batch batch, const ScreenPoint& from, const ScreenPoint& to, const Pen& pen,
              double travelled = 0);

    /// These three are drawn over the scene.
    void flatLine(QPointF from, QPointF to, const Pen& pen);
    void fill(const QRectF& rect, Rgba colour);
    void text(QPointF topLeft, const QString& text, Rgba colour);

    /// A filled triangle over the scene.
    void fill(const std::array<QPointF, 3>& corners, Rgba colour);

    QSizeF textSize(const QString& text) const;

private:
    Vertex vertex(QPointF pixel, double depth, std::array<float, 4> detail, Rgba colour) const;
    void quad(Batch batch, const std::array<Vertex, 4>& corners);

    DrawList& m_list;
    GlyphAtlas& m_atlas;
    QSizeF m_size;
    qreal m_pixelRatio;
};

} // namespace camscope
