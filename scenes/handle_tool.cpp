#include "scenes/handle_tool.h"

#include "scenes/picking.h"
#include "scenes/render/projector.h"
#include "scenes/render/text_panel.h"
#include "scenes/world_viewer.h"

#include <algorithm>

namespace camscope {
namespace {

constexpr double knobReach = 10;
constexpr double edgeReach = 4;
constexpr double revealReach = 30;
constexpr double dragThreshold = 3;

/// An axis or a plane that is seen at a shallower angle than this sine cannot be dragged: the slightest move
/// would send it far away.
constexpr double minSine = 0.1;

double lengthOf(QPointF span) {
    return std::hypot(span.x(), span.y());
}

/// The dark rim keeps it apart from a line of its own colour.
void paintOutlined(Canvas& canvas, const std::vector<QPointF>& corners, Rgba colour) {
    for (const Pen& pen : {Pen{withOpacity({0x12, 0x15, 0x1A}, 0.9), 3.5}, Pen{colour, 1}}) {
        for (std::size_t i = 0; i < corners.size(); ++i)
            canvas.flatLine(corners[i], corners[(i + 1) % corners.size()], pen);
    }
    for (std::size_t i = 2; i < corners.size(); ++i)
        canvas.fill({corners[0], corners[i - 1], corners[i]}, colour);
}

} // namespace

void HandleTool::offer(std::vector<Handle> handles) {
    m_handles = std::move(handles);
    findHovered();
    Q_EMIT changed();
}

void HandleTool::setDragHint(QString text, bool allowsDrag) {
    m_dragHint = std::move(text);
    m_allowsDrag = allowsDrag;
}

bool HandleTool::isShownWithoutMouse(const Handle& handle) const {
    return handle.shown == Handle::Shown::Always || m_viewer.scene().isSelected(handle.style);
}

std::optional<HandleTool::Knob> HandleTool::knobOf(const Handle& handle) const {
    const Scene& scene = m_viewer.scene();
    if (!scene.shows(common::handlesLayer) || !scene.shows(handle.style) ||
        (handle.shown == Handle::Shown::OnlySelected && !scene.isSelected(handle.style)))
        return std::nullopt;
    const Projector projector = m_viewer.projector();
    const auto screenPoint = projector.toScreen(handle.at);
    if (!screenPoint)
        return std::nullopt;

    // How long a unit along each axis looks, relative to one that is perpendicular to the view.
    std::array<QPointF, 2> seen;
    for (std::size_t i = 0; i < handle.axes.size(); ++i)
        seen.at(i) =
            projector.slope(handle.at, handle.axes[i].direction) * projector.unitsPerPixel(handle.at);
    if (std::abs(seen[0].x() * seen[1].y() - seen[0].y() * seen[1].x()) >= minSine)
        return Knob{screenPoint->pixel, {handle.axes[0].direction, handle.axes[1].direction}, {0, 1}};
    const std::size_t best = lengthOf(seen[1]) > lengthOf(seen[0]) ? 1 : 0;
    if (lengthOf(seen[best]) >= minSine)
        return Knob{screenPoint->pixel, {handle.axes[best].direction, {}}, {best, 1 - best}};
    return std::nullopt;
}

std::optional<std::size_t> HandleTool::handleAt(QPointF mouse) const {
    const Projector projector = m_viewer.projector();
    std::optional<std::size_t> nearest;
    double least = knobReach + edgeReach;
    for (std::size_t i = 0; i < m_handles.size(); ++i) {
        const Handle& handle = m_handles[i];
        const auto knob = knobOf(handle);
        if (!knob)
            continue;
        double cost = lengthOf(mouse - knob->pixel);
        if (cost > knobReach) {
            // A knob takes priority over an edge.
            const auto ends =
                handle.edge ? projector.toSegment(handle.edge->front(), handle.edge->back()) : std::nullopt;
            if (!ends)
                continue;
            cost = knobReach + distanceToSegment(mouse, ends->front().pixel, ends->back().pixel);
        }
        if (cost < least) {
            least = cost;
            nearest = i;
        }
    }
    return nearest;
}

void HandleTool::findHovered() {
    m_hovered = m_mouse && !m_drag ? handleAt(*m_mouse) : std::nullopt;
    if (m_hovered)
        Q_EMIT pointedAt(m_handles[*m_hovered]);
}

const Handle* HandleTool::active() const {
    if (m_drag)
        return &m_drag->now;
    return m_hovered ? &m_handles[*m_hovered] : nullptr;
}

void HandleTool::hover(std::optional<QPointF> mouse) {
    if (m_drag)
        return;
    // Redraw only when needed: most mouse moves are nowhere near a handle.
    const auto matters = [this] {
        return m_hovered || std::ranges::any_of(m_handles, [this](const Handle& h) { return isRevealed(h); });
    };
    const bool mattered = matters();
    m_mouse = mouse;
    findHovered();
    if (mattered || matters())
        Q_EMIT changed();
}

bool HandleTool::isRevealed(const Handle& handle) const {
    const auto knob = m_mouse && !m_drag && !isShownWithoutMouse(handle) ? knobOf(handle) : std::nullopt;
    return knob && lengthOf(knob->pixel - *m_mouse) < revealReach;
}

bool HandleTool::grab(QPointF mouse) {
    drop();
    hover(mouse);
    const auto knob = m_hovered ? knobOf(m_handles[*m_hovered]) : std::nullopt;
    if (!m_hovered || !knob || !m_allowsDrag)
        return false;
    const Handle handle = m_handles[*m_hovered];
    const Projector projector = m_viewer.projector();
    Point held = handle.at;
    if (handle.edge && lengthOf(mouse - knob->pixel) > knobReach) {
        const Point along = handle.edge->back() - handle.edge->front();
        if (const auto travel = projector.travelToward(mouse, held, {along, {}}))
            held = held + along * travel->front();
    }
    const auto screenPoint = projector.toScreen(held);
    if (!screenPoint)
        return false;
    m_drag = Drag{handle, handle, *knob, held, screenPoint->pixel - mouse, mouse};
    m_hovered.reset();
    Q_EMIT changed();
    Q_EMIT grabbed(handle);
    return true;
}

void HandleTool::drag(QPointF mouse) {
    m_mouse = mouse;
    if (!m_drag || (!m_drag->hasMoved && lengthOf(mouse - m_drag->pressedAt) < dragThreshold))
        return;
    m_drag->hasMoved = true;
    const Projector projector = m_viewer.projector();
    const auto seen = projector.travelToward(mouse + m_drag->offset, m_drag->held, m_drag->knob.directions);
    if (!seen)
        return;
    Handle::Travel travel{};
    for (std::size_t i = 0; i < travel.size(); ++i)
        travel.at(m_drag->knob.axes[i]) = (*seen)[i];

    // The roundest numbers that are still finer than a pixel.
    const double grain = std::pow(10, std::floor(std::log10(projector.unitsPerPixel(m_drag->held))));
    const Handle now = m_drag->from.movedBy(travel, grain);
    m_drag->now = now;
    Q_EMIT changed();
    Q_EMIT moved(now);
}

void HandleTool::drop() {
    if (!m_drag)
        return;
    Q_EMIT dropped();
    letGo();
}

void HandleTool::cancel() {
    if (!m_drag)
        return;
    Q_EMIT cancelled();
    letGo();
}

void HandleTool::letGo() {
    m_drag.reset();
    findHovered();
    Q_EMIT changed();
}

std::optional<GroupId> HandleTool::clickedOwner() const {
    return m_drag && !m_drag->hasMoved ? m_drag->from.style.owner : std::nullopt;
}

QStringList HandleTool::tip() const {
    const Handle* handle = active();
    if (handle == nullptr)
        return {};
    QStringList rows{QString::fromStdString(handle->name).simplified()};
    for (const Handle::Axis& axis : handle->axes) {
        const auto& [field, value] = axis.readings.front();
        rows << QString::fromStdString(field->name + '\t' + toText(value));
    }
    return rows << m_dragHint;
}

Qt::CursorShape HandleTool::cursor() const {
    if (m_drag)
        return Qt::ClosedHandCursor;
    if (!m_hovered)
        return Qt::ArrowCursor;
    return m_allowsDrag ? Qt::OpenHandCursor : Qt::ForbiddenCursor;
}

std::vector<QRectF> HandleTool::places() const {
    constexpr QPointF half(6, 6);
    std::vector<QRectF> rects;
    for (const Handle& handle : m_handles) {
        if (const auto knob = isShownWithoutMouse(handle) ? knobOf(handle) : std::nullopt)
            rects.emplace_back(knob->pixel - half, knob->pixel + half);
    }
    return rects;
}

void HandleTool::paint(Canvas& canvas) const {
    const Handle* highlight = active();
    for (const Handle& handle : m_handles) {
        const bool isHighlighted = highlight != nullptr && handle.name == highlight->name &&
                                   handle.style.owner == highlight->style.owner;
        if (!isHighlighted && (isShownWithoutMouse(handle) || isRevealed(handle)))
            paint(canvas, handle, false);
    }
    if (highlight == nullptr || !m_mouse)
        return;
    TextPanel panel(canvas, tip());
    // During a drag it stays in the corner, clear of what is changing.
    if (!m_drag) {
        std::vector<QPointF> camera;
        for (const Point point : {m_viewer.scene().lens.eye, m_viewer.scene().lens.lookAt}) {
            if (const auto place = m_viewer.projector().toScreen(point))
                camera.push_back(place->pixel);
        }
        panel.moveBeside(*m_mouse, camera);
    }
    panel.paint();
    paint(canvas, *highlight, true); // Last, since in a small view the tip may reach it.
}

void HandleTool::paint(Canvas& canvas, const Handle& handle, bool isActive) const {
    const auto knob = knobOf(handle);
    if (!knob)
        return;
    const Projector projector = m_viewer.projector();
    const Rgba colour = withOpacity(handle.style.legendEntry.colour, 1);
    if (isActive && handle.edge) {
        if (const auto ends = projector.toSegment(handle.edge->front(), handle.edge->back()))
            canvas.flatLine(ends->front().pixel, ends->back().pixel, {colour, 3});
    }

    // A handle is a square, to tell it from a marker, with an arrow for each direction in which it moves. A
    // small subject has no room for the arrows of all its handles.
    const double size = isActive ? 4 : 3;
    const QPointF centre = knob->pixel;
    for (const Point direction : knob->directions) {
        if (direction == Point{} || (!isActive && handle.shown != Handle::Shown::Always))
            continue;
        const QPointF slope = projector.slope(handle.at, direction);
        for (const double way : {-size, size}) {
            const QPointF out = slope * (way / lengthOf(slope));
            const QPointF side(-out.y(), out.x());
            paintOutlined(
                canvas,
                {centre + out * 3.8, centre + out * 2.5 + side * 0.8, centre + out * 2.5 - side * 0.8},
                colour);
        }
    }
    paintOutlined(canvas,
                  {centre + QPointF(-size, -size), centre + QPointF(size, -size),
                   centre + QPointF(size, size), centre + QPointF(-size, size)},
                  isActive ? withOpacity(hue::white, 1) : colour);
}

} // namespace camscope
