#include "scenes/render/canvas.h"

#include "scenes/render/glyph_atlas.h"
#include "scenes/render/projector.h"

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

constexpr double dashPeriod = 9;
constexpr std::array<float, 4> plainFill{0, 0, 1, 0};

} // namespace

Rgba withOpacity(Colour colour, double opacity) {
    return {colour.red, colour.green, colour.blue,
            static_cast<std::uint8_t>(255 * std::clamp(opacity, 0.0, 1.0))};
}

Canvas::Canvas(DrawList& list, GlyphAtlas& atlas, QSizeF size, qreal pixelRatio)
    : m_list(list), m_atlas(atlas), m_size(size), m_pixelRatio(pixelRatio) {
    m_list.levels.clear();
    for (std::vector<Vertex>& batch : m_list.batches)
        batch.clear();
}

void Canvas::line(Batch batch, const ScreenPoint& from, const ScreenPoint& to, const Pen& pen,
                  double travelled) {
    const QPointF span = to.pixel - from.pixel;
    const double length = std::hypot(span.x(), span.y());
    if (length == 0)
        return;
    // Core OpenGL has no wide lines, so this is a quad with a pixel to spare for the soft edge.
    const double reach = pen.width / 2 + 1;
    const QPointF across = QPointF(-span.y(), span.x()) * (reach / length);
    const auto device = [&](double pixels) { return static_cast<float>(pixels * m_pixelRatio); };
    const auto corner = [&](const ScreenPoint& end, double along, double side) {
        return vertex(end.pixel + across * side, end.depth,
                      {device(travelled + along), device(side * reach), device(pen.width / 2),
                       pen.dashed ? device(dashPeriod) : 0},
                      pen.colour);
    };
    quad(batch, {corner(from, 0, -1), corner(from, 0, 1), corner(to, length, 1), corner(to, length, -1)});
}

void Canvas::flatLine(QPointF from, QPointF to, const Pen& pen) {
    line(Batch::FlatLines, {from}, {to}, pen);
}

void Canvas::fill(const QRectF& rect, Rgba colour) {
    fill({rect.topLeft(), rect.topRight(), rect.bottomRight()}, colour);
    fill({rect.topLeft(), rect.bottomRight(), rect.bottomLeft()}, colour);
}

void Canvas::fill(const std::array<QPointF, 3>& corners, Rgba colour) {
    for (const QPointF corner : corners)
        add(Batch::Glyphs, vertex(corner, 0, plainFill, colour));
}

void Canvas::text(QPointF topLeft, const QString& text, Rgba colour) {
    // Glyphs are put on whole device pixels, which keeps them sharp.
    QPointF pen = topLeft * m_pixelRatio - QPointF(GlyphAtlas::padding, GlyphAtlas::padding);
    for (const uint character : text.toUcs4()) {
        const GlyphAtlas::Glyph glyph = m_atlas.glyph(character);
        const QRectF cell = glyph.cell;
        const QPointF offset = QPointF(std::round(pen.x()), std::round(pen.y())) - cell.topLeft();
        const auto corner = [&](QPointF texel) {
            return vertex((texel + offset) / m_pixelRatio, 0,
                          {static_cast<float>(texel.x()), static_cast<float>(texel.y()), 0, 0}, colour);
        };
        quad(Batch::Glyphs, {corner(cell.topLeft()), corner(cell.topRight()), corner(cell.bottomRight()),
                             corner(cell.bottomLeft())});
        pen.rx() += glyph.advance;
    }
}

QSizeF Canvas::textSize(const QString& text) const {
    qreal width = 0;
    for (const uint character : text.toUcs4())
        width += m_atlas.glyph(character).advance;
    return QSizeF(width, m_atlas.lineHeight()) / m_pixelRatio;
}

Vertex Canvas::vertex(QPointF pixel, double depth, std::array<float, 4> detail, Rgba colour) const {
    return {{static_cast<float>(2 * pixel.x() / m_size.width() - 1),
             static_cast<float>(1 - 2 * pixel.y() / m_size.height()), static_cast<float>(depth), 1},
            detail,
            colour};
}

void Canvas::quad(Batch batch, const std::array<Vertex, 4>& corners) {
    for (const std::size_t i : {0, 1, 2, 0, 2, 3})
        add(batch, corners[i]);
}

} // namespace camscope
