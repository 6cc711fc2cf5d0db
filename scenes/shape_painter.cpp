#include "scenes/shape_painter.h"

#include "scenes/render/projector.h"

#include <Eigen/Geometry>

#include <algorithm>
#include <numbers>

namespace camscope {
namespace {

constexpr double hiddenOpacity = 0.4;
constexpr double dimmedOpacity = 0.35;
constexpr double depthBias = 2e-4; ///< Keeps a line or a tint that lies on a solid from sinking into it.
constexpr double markerRadius = 5;
constexpr QSizeF labelPadding{4, 1};
constexpr Colour labelBacking{0x12, 0x15, 0x1A};

/// Lit from above and a little to the left, so that faces are distinct from any side.
double brightness(const Eigen::Vector3d& normal) {
    static const Eigen::Vector3d light = Eigen::Vector3d(-0.35, 0.8, -0.5).normalized();
    return 0.66 + 0.42 * normal.dot(light);
}

Colour scaled(Colour colour, double factor) {
    const auto channel = [&](std::uint8_t value) {
        return static_cast<std::uint8_t>(std::min(255.0, value * factor));
    };
    return {channel(colour.red), channel(colour.green), channel(colour.blue)};
}

QPointF onCircle(QPointF centre, double radius, int step, int steps) {
    const double angle = 2 * std::numbers::pi * step / steps;
    return centre + QPointF(std::cos(angle), std::sin(angle)) * radius;
}

/// `rect` moved by as few of `nudge` as it takes to be clear of `taken`, and to either side if it must be.
std::optional<QRectF> freePlaceFor(const QRectF& rect, QPointF nudge, const QRectF& bounds,
                                   std::span<const QRectF> taken) {
    for (const int nudges : {0, 1, 2, 3, 4, 5, 6, -3, -4, -5, -6, 8, 10}) {
        for (const double aside : {0.0, 0.55, -0.55}) {
            const QRectF place =
                rect.translated(nudge * nudges + QPointF(nudge.isNull() ? 0 : aside * rect.width(), 0));
            const bool fits = aside == 0 ? bounds.contains(place.center()) : bounds.contains(place);
            if (fits &&
                std::ranges::none_of(taken, [&](const QRectF& each) { return each.intersects(place); }))
                return place;
        }
    }
    return std::nullopt;
}

} // namespace

void ShapePainter::paintGeometry(const Cutaway& cutaway) {
    const auto paintAll = [&](const auto& shapes) {
        for (const auto& shape : shapes) {
            if (m_scene.shows(shape.style))
                paint(shape);
        }
    };
    for (const LevelPtr& level : m_scene.shownLevels())
        m_canvas.add(drawOf(level, m_projector, m_scene.axes, cutaway));
    paintAll(m_scene.shapes->solids);
    std::ranges::stable_sort(m_tints, std::greater(), [](const auto& tint) { return tint.first; });
    for (const auto& [depth, corners] : std::exchange(m_tints, {})) {
        for (const Vertex& corner : corners)
            m_canvas.add(Batch::Tints, corner);
    }
    paintAll(m_scene.shapes->lines);
    paintAll(m_scene.shapes->markers);
}

void ShapePainter::paint(const Solid& solid) {
    const bool isTint = solid.opacity < 1;
    const double emphasis = m_scene.standsOut(solid.style) ? 1.3 : (m_scene.isDimmed(solid.style) ? 0.55 : 1);
    for (const Triangle& triangle : solid.triangles) {
        const std::array view{m_projector.toView(triangle[0]), m_projector.toView(triangle[1]),
                              m_projector.toView(triangle[2])};
        Eigen::Vector3d normal = (view[1] - view[0]).cross(view[2] - view[0]).normalized();
        if (!normal.allFinite())
            continue;
        if (normal.dot(m_projector.towardViewer(view[0])) < 0)
            normal = -normal;

        const Colour colour = solid.style.legendEntry.colour;
        const Rgba shade = isTint ? withOpacity(colour, solid.opacity * emphasis)
                                  : withOpacity(scaled(colour, brightness(normal) * emphasis), 1);
        const auto vertexOf = [&](const Eigen::Vector3d& corner) {
            Eigen::Vector4f clip = m_projector.toClip(corner).cast<float>();
            if (isTint)
                clip.z() -= static_cast<float>(depthBias) * clip.w();
            return Vertex{{clip.x(), clip.y(), clip.z(), clip.w()}, {}, shade};
        };
        if (isTint) {
            m_tints.push_back({view[0].z() + view[1].z() + view[2].z(),
                               {vertexOf(view[0]), vertexOf(view[1]), vertexOf(view[2])}});
            continue;
        }
        for (const Eigen::Vector3d& corner : view)
            m_canvas.add(Batch::Solids, vertexOf(corner));
    }
}

void ShapePainter::paint(const Polyline& line) {
    const LegendEntry& legendEntry = line.style.legendEntry;
    const double width = line.stroke.width + (m_scene.standsOut(line.style) ? 1.25 : 0);
    const bool dashed = line.stroke.dashed || legendEntry.dashed;
    double travelled = 0;
    for (std::size_t i = 1; i < line.points.size(); ++i) {
        auto segment = m_projector.toSegment(line.points[i - 1], line.points[i]);
        if (!segment)
            continue;
        auto& [from, to] = *segment;
        for (ScreenPoint& end : *segment)
            end.depth -= depthBias;

        const double fade =
            line.stroke.fadesIn ? static_cast<double>(i + 1) / static_cast<double>(line.points.size()) : 1;
        const double opacity =
            line.stroke.opacity * fade * (m_scene.isDimmed(line.style) ? dimmedOpacity : 1);
        m_canvas.line(Batch::Lines, from, to, {withOpacity(legendEntry.colour, opacity), width, dashed},
                      travelled);
        m_canvas.line(Batch::HiddenLines, from, to,
                      {withOpacity(legendEntry.colour, opacity * hiddenOpacity), width, dashed}, travelled);
        travelled += std::hypot(to.pixel.x() - from.pixel.x(), to.pixel.y() - from.pixel.y());
    }
}

void ShapePainter::paint(const Marker& marker) {
    const auto screenPoint = m_projector.toScreen(marker.at);
    if (!screenPoint || !m_canvas.bounds().contains(screenPoint->pixel))
        return;
    const QPointF centre = screenPoint->pixel;
    const Rgba colour =
        withOpacity(marker.style.legendEntry.colour, m_scene.isDimmed(marker.style) ? dimmedOpacity : 1);
    const auto polygon = [&](int sides, double radius) {
        for (int i = 0; i < sides; ++i) {
            const QPointF from = onCircle(centre, radius, i, sides);
            const QPointF to = onCircle(centre, radius, i + 1, sides);
            m_canvas.flatLine(from, to, {colour, 1.6});
            if (marker.form == Marker::Form::Dot)
                m_canvas.fill({centre, from, to}, colour);
        }
    };
    switch (marker.form) {
    case Marker::Form::Dot:
        polygon(16, markerRadius - 1);
        break;
    case Marker::Form::Ring:
        polygon(20, markerRadius + 2);
        break;
    case Marker::Form::Diamond:
        polygon(4, markerRadius + 1);
        break;
    case Marker::Form::Cross:
        for (const QPointF arm : {QPointF(markerRadius + 1, 0), QPointF(0, markerRadius + 1)})
            m_canvas.flatLine(centre - arm, centre + arm, {colour, 1.6});
        break;
    }
}

void ShapePainter::paintOffScreenMarks() {
    const QPointF middle = m_canvas.bounds().center();
    for (const OffScreenMark& mark : m_scene.shapes->offScreen) {
        const Eigen::Vector4d clip = m_projector.toClip(m_projector.toView(mark.at));
        const double beyond = clip.head<2>().cwiseAbs().maxCoeff();
        if (!m_scene.shows(mark.style) || !clip.allFinite() || beyond == 0)
            continue;
        const QPointF toEdge(clip.x() / beyond * (middle.x() - 3), -clip.y() / beyond * (middle.y() - 3));
        const QPointF out = toEdge / std::hypot(toEdge.x(), toEdge.y());
        const QPointF side(-out.y(), out.x());
        const QPointF tip = middle + toEdge;
        m_canvas.fill({tip, tip - out * 16 + side * 9, tip - out * 16 - side * 9},
                      withOpacity(mark.style.legendEntry.colour, 1));

        const QString text = QString::fromStdString(mark.text);
        QRectF rect = labelRect(text);
        rect.moveCenter(tip - out * 22 - QPointF(out.x() * rect.width(), out.y() * rect.height()) / 2);
        placeLabel(rect, {0, out.y() > 0 ? -rect.height() : rect.height()}, text, mark.style);
    }
}

void ShapePainter::paintLabels() {
    if (!m_scene.shows(common::labelsLayer))
        return;
    // Names are placed first, so that the captions of zones move out of their way.
    for (const bool captions : {false, true}) {
        for (const Label& label : m_scene.shapes->labels) {
            if (captions == (label.side == Label::Side::InsideCorner) && m_scene.shows(label.style))
                paint(label);
        }
    }
}

void ShapePainter::paint(const Label& label) {
    const auto screenPoint = m_projector.toScreen(label.at);
    const bool isCaption = label.side == Label::Side::InsideCorner;
    const auto isInView = [&](const std::optional<ScreenPoint>& s) {
        return s && m_canvas.bounds().contains(s->pixel);
    };
    if (!screenPoint ||
        !(isInView(screenPoint) || (label.within && isInView(m_projector.toScreen(*label.within)))))
        return;

    const QString text = QString::fromStdString(label.text);
    QRectF rect = labelRect(text);
    const double downward = label.side == Label::Side::Above ? -1 : 1;
    if (isCaption)
        rect.moveTopLeft(screenPoint->pixel + QPointF(3, 3));
    else
        rect.moveCenter(screenPoint->pixel + QPointF(0, downward * (markerRadius + 2 + rect.height() / 2)));
    placeLabel(rect, isCaption ? QPointF() : QPointF(0, downward * rect.height() / 2), text, label.style);
}

QRectF ShapePainter::labelRect(const QString& text) const {
    return {{}, m_canvas.textSize(text) + 2 * labelPadding};
}

void ShapePainter::placeLabel(QRectF rect, QPointF nudge, const QString& text, const Style& style) {
    const QRectF bounds = m_canvas.bounds();
    rect.moveLeft(std::max(0.0, std::min(rect.left(), bounds.width() - rect.width())));
    rect.moveTop(std::max(0.0, std::min(rect.top(), bounds.height() - rect.height())));
    if (std::ranges::any_of(m_labels, [&](const PlacedLabel& other) {
            return other.owner == style.owner && other.text == text;
        }))
        return;
    const auto place = freePlaceFor(rect, nudge, bounds, m_taken);
    if (!place)
        return;
    // A label that had to go far is tied to where it belongs.
    if ((place->center() - rect.center()).manhattanLength() > 2 * rect.height())
        m_canvas.flatLine(place->center(), rect.center() - nudge,
                          {withOpacity(style.legendEntry.colour, 0.5)});
    rect = *place;

    const Colour colour = style.legendEntry.colour;
    const bool isSelected = m_scene.isSelected(style);
    m_canvas.fill(rect, isSelected ? withOpacity(colour, 1) : withOpacity(labelBacking, 0.72));
    m_canvas.text(rect.topLeft() + QPointF(labelPadding.width(), labelPadding.height()), text,
                  withOpacity(isSelected ? labelBacking : scaled(colour, 1.15), 1));
    m_taken.push_back(rect);
    m_labels.push_back({rect, text, style.owner});
}

} // namespace camscope
