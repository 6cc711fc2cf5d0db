#include "widgets/timeline/timeline.h"

#include "core/model/data/stock_lane.h"
#include "core/model/run/run.h"
#include "widgets/common/field_text.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

constexpr int titleWidth = 132;
constexpr int rightMargin = 10;
constexpr qsizetype maxEventsInTip = 6;

} // namespace

Timeline::Timeline(QWidget* parent) : QAbstractScrollArea(parent) {
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setAccessibleName(tr("Timeline"));
    viewport()->setMouseTracking(true);
}

void Timeline::setRun(const Run& run) {
    m_recording = run.recording();
    m_ruler = {m_recording, run.timebase()};
    m_axis.setFrameCount(m_recording->frameCount);
    m_rows.resize(m_extraRowCount);
    std::ranges::move(makeLaneRows(run), std::back_inserter(m_rows));
    stackLaneRows(m_rows);
    m_computed = run.computed();
    m_hasFault = run.fault().has_value();
    updateGeometry();
    viewChanged();
}

void Timeline::setDrive(const std::vector<Lane>& lanes, FrameIndex frame) {
    // The axis grows in steps, so that what has been recorded stands still.
    constexpr FrameIndex step = 600;
    m_axis.reset((frame / step + 1) * step + step / 4);
    m_rows = makeLaneRows(lanes);
    stackLaneRows(m_rows);
    m_extraRowCount = 0;
    m_edits.reset();
    m_events.set({});
    m_computed = maxFrameCount;
    m_frame = frame;
    viewChanged();
}

void Timeline::setEvents(EventList events) {
    m_events.set(std::move(events));
    viewChanged();
}

void Timeline::setExtraLanes(std::vector<Lane> own, const QString& topic) {
    m_extraLanes[topic] = std::move(own);
    std::vector<Lane> lanes;
    for (const auto& [name, each] : m_extraLanes)
        lanes.insert(lanes.end(), each.begin(), each.end());
    m_rows.erase(m_rows.begin(),
                 m_rows.begin() + static_cast<std::ptrdiff_t>(std::exchange(m_extraRowCount, lanes.size())));
    auto place = m_rows.begin();
    for (const Lane& lane : lanes)
        place = std::next(m_rows.insert(place, {toQt(lane.title), lane.owner, {lane}}));
    stackLaneRows(m_rows);
    updateGeometry();
    viewChanged();
}

void Timeline::setEdits(const Schema& schema, const std::vector<ListedEdit>* edits, FrameIndex frameCount) {
    if (edits == nullptr)
        m_edits.reset();
    else
        (m_edits ? *m_edits : m_edits.emplace()).set(schema, *edits, frameCount, m_drag == Drag::Edit);
    updateGeometry();
    viewChanged();
}

void Timeline::setChosenEdit(std::optional<std::size_t> edit) {
    m_chosenEdit = edit;
    viewChanged();
}

void Timeline::setBookmarks(std::vector<Bookmark> bookmarks) {
    m_bookmarks = std::move(bookmarks);
    viewChanged();
}

void Timeline::setFrame(FrameIndex frame) {
    m_frame = frame;
    if (m_axis.reveal(frame))
        viewChanged();
    viewport()->update();
}

void Timeline::setRange(std::optional<FrameRange> range) {
    m_range = range;
    viewport()->update();
}

void Timeline::setSelection(std::optional<GroupId> selection) {
    m_selection = selection;
    viewport()->update();
}

void Timeline::zoom(double factor) {
    zoomAt(factor, m_axis.xOf(m_frame + 0.5));
}

void Timeline::zoomAt(double factor, double x) {
    m_axis.zoom(factor, x);
    viewChanged();
}

void Timeline::scrollTo(double firstFrame) {
    m_axis.scrollTo(firstFrame);
    viewChanged();
}

void Timeline::zoomToAll() {
    zoom(1.0 / maxFrameCount);
}

std::optional<FrameRange> Timeline::zoomedFrames() const {
    if (!m_recording || m_axis.span() >= m_recording->frameCount)
        return std::nullopt;
    const auto first = static_cast<FrameIndex>(m_axis.first());
    return FrameRange{first, first + static_cast<FrameIndex>(std::lround(m_axis.span())) - 1};
}

void Timeline::zoomTo(FrameRange frames) {
    m_axis.zoom(m_axis.span() / (frames.last + 1.0 - frames.first), m_axis.left());
    scrollTo(frames.first);
}

QRect Timeline::editRect(std::size_t edit) const {
    return m_edits ? m_edits->rectOf(edit, m_axis).translated(0, rowsTop() - editsHeight()) : QRect();
}

QRect Timeline::rowRect(GroupId owner) const {
    const auto row = std::ranges::find(m_rows, owner, &LaneRow::owner);
    return row == m_rows.end() ? QRect() : QRect(0, rowsTop() + row->top, viewport()->width(), row->height);
}

QSize Timeline::sizeHint() const {
    const int spare = m_edits ? m_edits->reservedHeight() - m_edits->height() : 0;
    return {600,
            rulerHeight() + std::min(rowsHeight() + spare, 185) + horizontalScrollBar()->sizeHint().height()};
}

std::vector<const Event*> Timeline::eventsAt(QPoint point) const {
    if (point.y() < m_ruler.height() || point.y() >= rulerHeight() || point.x() < titleWidth - 4)
        return {};
    return m_events.eventsAt(m_axis, point.x());
}

int Timeline::rowsHeight() const {
    return editsHeight() + (m_rows.empty() ? 0 : m_rows.back().top + m_rows.back().height);
}

int Timeline::rowsTop() const {
    return rulerHeight() + editsHeight() - verticalScrollBar()->value();
}

int Timeline::editsHeight() const {
    return m_edits ? m_edits->height() : 0;
}

std::optional<EditBars::Hit> Timeline::editAt(QPoint point) const {
    if (!m_edits || point.y() < rulerHeight() || point.x() < titleWidth - 4)
        return std::nullopt;
    return m_edits->hitAt(point - QPoint(0, rowsTop() - editsHeight()), m_axis);
}

const Bookmark* Timeline::bookmarkAt(QPoint point) const {
    const auto found = std::ranges::find_if(m_bookmarks, [&](const Bookmark& bookmark) {
        return point.y() < m_ruler.height() && std::abs(m_axis.xOf(bookmark.frame + 0.5) - point.x()) <= 5;
    });
    return found == m_bookmarks.end() ? nullptr : &*found;
}

const LaneRow* Timeline::rowAt(int y) const {
    const auto row =
        std::ranges::find_if(m_rows, [&](const LaneRow& r) { return y < rowsTop() + r.top + r.height; });
    return y < std::max(rulerHeight(), rowsTop()) || row == m_rows.end() ? nullptr : &*row;
}

QString Timeline::titleOf(const LaneRow& row) const {
    return row.title.isEmpty() && row.owner ? toQt(m_recording->nameOf(*row.owner, m_frame)) : row.title;
}

QRect Timeline::spanRect(FrameRange frames) const {
    const auto pixel = [&](FrameIndex frame) {
        return static_cast<int>(
            std::clamp<double>(m_axis.xOf(frame), m_axis.left(), m_axis.left() + m_axis.width()));
    };
    return {pixel(frames.first), 0, pixel(frames.last + 1) - pixel(frames.first), viewport()->height()};
}

void Timeline::viewChanged() {
    const QScopedValueRollback syncing(m_isSyncingScrollBars, true);
    m_axis.setPixels(titleWidth, viewport()->width() - titleWidth - rightMargin);
    const int span = static_cast<int>(m_axis.span());
    horizontalScrollBar()->setRange(0, m_recording ? m_recording->frameCount - span : 0);
    horizontalScrollBar()->setPageStep(span);
    horizontalScrollBar()->setSingleStep(std::max(1, span / 20));
    horizontalScrollBar()->setValue(static_cast<int>(m_axis.first()));

    const int room = viewport()->height() - rulerHeight();
    verticalScrollBar()->setRange(0, std::max(0, rowsHeight() - room));
    verticalScrollBar()->setPageStep(room);
    verticalScrollBar()->setSingleStep(8);
    m_backdrop = {};
    viewport()->update();
    Q_EMIT axisChanged(m_axis);
}

void Timeline::resizeEvent(QResizeEvent* /*event*/) {
    viewChanged();
}

void Timeline::scrollContentsBy(int dx, int /*dy*/) {
    if (m_isSyncingScrollBars)
        return;
    if (dx != 0)
        m_axis.scrollTo(horizontalScrollBar()->value());
    viewChanged();
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    if (!m_recording)
        return;
    if (m_backdrop.isNull())
        paintBackdrop();
    QPainter painter(viewport());
    painter.drawPixmap(0, 0, m_backdrop);
    paintTitles(painter);

    if (m_range) {
        const QRect range = spanRect(*m_range);
        painter.fillRect(range, theme::translucent(theme::accent, 55));
        painter.fillRect(range.left(), 0, range.width(), 2, theme::accent);
    }
    const double x = m_axis.xOf(m_frame + 0.5);
    if (x >= m_axis.left() && x <= m_axis.left() + m_axis.width()) {
        painter.fillRect(spanRect({m_frame, m_frame}), theme::translucent(theme::ink, 36));
        painter.fillRect(QRectF(x - 1, 0, 2, viewport()->height()), theme::ink);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::ink);
        painter.drawPolygon(QPolygonF({{x - 5, 0}, {x + 5, 0}, {x, 6}}));
    }
}

void Timeline::paintBackdrop() {
    m_backdrop = QPixmap(viewport()->size() * devicePixelRatio());
    m_backdrop.setDevicePixelRatio(devicePixelRatio());
    m_backdrop.fill(palette().color(QPalette::Base));
    QPainter painter(&m_backdrop);
    painter.setFont(font());
    painter.setBackground(palette().base());

    painter.translate(0, rowsTop());
    for (const LaneRow& row : m_rows) {
        painter.fillRect(0, row.top + row.height - 1, viewport()->width(), 1, palette().window());
        paintLaneRow(painter, row, m_axis);
    }
    if (m_edits) {
        painter.fillRect(0, -1, viewport()->width(), 1, palette().window());
        painter.translate(0, -editsHeight());
        painter.setPen(theme::ink);
        painter.drawText(QRect(10, 0, titleWidth, editsHeight()), Qt::AlignVCenter, tr("Edits"));
        m_edits->paint(painter, m_axis, m_chosenEdit);
    }
    painter.resetTransform();
    // Frames that are still to be computed, or that lie past a fault.
    if (m_computed < m_recording->frameCount)
        painter.fillRect(
            spanRect({m_computed, m_recording->frameCount - 1}),
            QBrush(m_hasFault ? theme::translucent(theme::warning, 130) : palette().color(QPalette::Light),
                   Qt::BDiagPattern));
    painter.fillRect(0, 0, viewport()->width(), rulerHeight(), palette().window());
    m_ruler.paint(painter, m_axis, *viewport());
    painter.drawText(QRect(10, m_ruler.height() - 2, titleWidth, EventMarks::height), Qt::AlignVCenter,
                     tr("Events"));
    m_events.paint(painter, m_axis, m_ruler.height());
    paintBookmarks(painter);
}

void Timeline::paintBookmarks(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(QPalette::Window));
    painter.setBrush(theme::accent);
    const double bottom = m_ruler.height();
    for (const Bookmark& bookmark : m_bookmarks) {
        if (const double x = m_axis.xOf(bookmark.frame + 0.5); x >= m_axis.left())
            painter.drawPolygon(QPolygonF({{x - 5, bottom - 12},
                                           {x + 5, bottom - 12},
                                           {x + 5, bottom - 5},
                                           {x, bottom},
                                           {x - 5, bottom - 5}}));
    }
}

void Timeline::paintTitles(QPainter& painter) const {
    painter.save();
    painter.setClipRect(0, rulerHeight(), titleWidth, viewport()->height());
    for (const LaneRow& row : m_rows) {
        const auto port = row.owner ? stocks::portOf(titleOf(row).toStdString()) : std::nullopt;
        painter.setPen(port ? theme::colourOf(*port) : theme::ink);
        const QRect cell(0, rowsTop() + row.top, titleWidth - 4, row.height - 1);
        if (row.owner && row.owner == m_selection)
            painter.fillRect(cell, palette().highlight());
        painter.drawText(cell.adjusted(10, 0, 0, 0), Qt::AlignVCenter,
                         fontMetrics().elidedText(titleOf(row), Qt::ElideRight, cell.width() - 12));
    }
    painter.restore();
}

QString Timeline::toolTipAt(QPoint point) const {
    if (const Bookmark* bookmark = bookmarkAt(point))
        return tr("Bookmark %1\n%2")
            .arg(framesText(*m_recording, {bookmark->frame, bookmark->frame}), toQt(bookmark->note))
            .trimmed();
    QStringList events;
    for (const Event* event : eventsAt(point)) {
        if (events.size() < maxEventsInTip)
            events << tr("%1 %2: %3")
                          .arg(toQt(nameOf(event->kind)), framesText(*m_recording, event->frames),
                               toQt(event->text));
    }
    if (!events.isEmpty())
        return events.join('\n');
    if (const auto hit = editAt(point); hit && m_edits)
        return tr("%1 %2\nDrag it to move it, or drag an end.")
            .arg(m_edits->textOf(hit->edit), framesText(*m_recording, m_edits->framesOf(hit->edit)));
    if (const LaneRow* row = rowAt(point.y()))
        return point.x() < titleWidth ? titleOf(*row)
                                      : describeLaneRow(*m_recording, *row, m_axis.frameAt(point.x()));
    return tr("Drag to scrub. Shift-drag or right-drag to select a range. Turn the wheel to zoom.");
}

bool Timeline::event(QEvent* event) {
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (m_drag != Drag::Edit || !isKey || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
        return QAbstractScrollArea::event(event);
    if (event->type() == QEvent::KeyPress) {
        m_drag = Drag::None;
        Q_EMIT gestureCancelled(m_editDrag.gesture);
    }
    event->accept();
    return true;
}

void Timeline::changeEvent(QEvent* event) {
    m_backdrop = {};
    QAbstractScrollArea::changeEvent(event);
}

bool Timeline::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), theme::plainToolTip(toolTipAt(help->pos())), viewport());
    return true;
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = event->pos();
    m_pressedFrame = m_axis.frameAt(event->position().x());
    if (event->pos().x() < titleWidth - 4) {
        m_drag = Drag::None;
        if (const LaneRow* row = rowAt(event->pos().y()))
            Q_EMIT picked(row->owner);
    } else if (event->button() == Qt::MiddleButton) {
        m_drag = Drag::Pan;
    } else if (event->button() == Qt::RightButton) {
        m_drag = Drag::RightClick;
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_drag = Drag::Range;
        Q_EMIT rangeChosen(std::nullopt);
    } else if (const auto hit = editAt(event->pos()); hit && m_edits) {
        m_drag = Drag::Edit;
        m_editDrag = {*hit, m_edits->framesOf(hit->edit), newGesture()};
        Q_EMIT editChosen(hit->edit);
    } else {
        m_drag = Drag::Scrub;
        const Bookmark* bookmark = bookmarkAt(event->pos());
        const std::vector<const Event*> events = eventsAt(event->pos());
        const bool isOnTick = !events.empty() && std::abs(m_axis.xOf(events.front()->frames.first + 0.5) -
                                                          event->pos().x()) <= 4;
        Q_EMIT scrubbed(bookmark != nullptr ? bookmark->frame
                        : isOnTick          ? events.front()->frames.first
                                            : m_pressedFrame);
    }
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const FrameIndex frame = m_axis.frameAt(event->position().x());
    if (m_drag == Drag::RightClick && std::abs(event->pos().x() - m_pressedAt.x()) > 3)
        m_drag = Drag::Range;
    if (m_drag == Drag::None) {
        const auto hit = editAt(event->pos());
        viewport()->setCursor(!hit                                ? Qt::ArrowCursor
                              : hit->part == EditBars::Part::Body ? Qt::OpenHandCursor
                                                                  : Qt::SizeHorCursor);
    } else if (m_drag == Drag::Edit && m_edits) {
        const auto& [hit, frames, gesture] = m_editDrag;
        Q_EMIT editMoved(hit.edit, m_edits->dragged(frames, hit.part, frame - m_pressedFrame), gesture);
    } else if (m_drag == Drag::Scrub) {
        Q_EMIT scrubbed(frame);
    } else if (m_drag == Drag::Range) {
        Q_EMIT rangeChosen(FrameRange{std::min(frame, m_pressedFrame), std::max(frame, m_pressedFrame)});
    } else if (m_drag == Drag::Pan) {
        const int moved = event->pos().x() - std::exchange(m_pressedAt, event->pos()).x();
        m_axis.scrollTo(m_axis.first() - moved * m_axis.span() / m_axis.width());
        viewChanged();
    }
}

void Timeline::mouseReleaseEvent(QMouseEvent* event) {
    const Drag drag = std::exchange(m_drag, Drag::None);
    if (drag == Drag::Edit) {
        Q_EMIT editDropped();
    } else if (drag == Drag::RightClick) {
        // The menu's actions work on the cursor's frame.
        Q_EMIT scrubbed(m_pressedFrame);
        Q_EMIT menuRequested(event->globalPosition().toPoint());
    }
}

void Timeline::wheelEvent(QWheelEvent* event) {
    const QPointF steps = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    if (event->position().x() < titleWidth) {
        QAbstractScrollArea::wheelEvent(event);
        return;
    }
    if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(steps.x()) > std::abs(steps.y()))
        m_axis.scrollTo(m_axis.first() - (steps.x() + steps.y()) * m_axis.span() / 10);
    else
        m_axis.zoom(std::pow(1.4, steps.y()), event->position().x());
    viewChanged();
}

} // namespace camscope
