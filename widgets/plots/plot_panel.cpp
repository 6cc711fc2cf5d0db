#include "widgets/plots/plot_panel.h"

#include "core/analysis/search/plot_scale.h"
#include "core/analysis/search/quantities.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/camera/pose.h"
#include "widgets/common/pane.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/plots/name_picker.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolButton>
#include <QToolTip>

#include <cmath>

namespace camscope {
namespace {

constexpr int lineHeight = 17;
constexpr int minRowHeight = 2 * lineHeight + 1;
constexpr int buttonSize = 18;

} // namespace

PlotPanel::PlotPanel(QWidget* parent)
    : QAbstractScrollArea(parent), m_plots{{toQt(motion::speed)}}, m_removeIcon(theme::icon("close")),
      m_addButton(new QToolButton(this)) {
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAccessibleName(tr("Plots"));
    viewport()->setMouseTracking(true);

    m_addButton->setIcon(theme::icon("add"));
    m_addButton->setText(tr("Add a plot"));
    m_addButton->setToolTip(m_addButton->text());
    m_addButton->setFixedSize(buttonSize + 2, buttonSize);
    m_addButton->setEnabled(false);
    connect(m_addButton, &QToolButton::clicked, this, &PlotPanel::offerNames);
}

void PlotPanel::setRecordings(RecordingPtr first, RecordingPtr second, FrameIndex offset) {
    m_first = std::move(first);
    m_second = std::move(second);
    m_offset = offset;
    for (Plot& plot : m_plots)
        plot.curves.reset();
    m_addButton->setEnabled(m_first || m_second);
    viewChanged();
}

void PlotPanel::setGhost(RecordingPtr ghost) {
    m_ghost = std::move(ghost);
    setRecordings(m_first, m_second, m_offset);
}

void PlotPanel::setAxis(const TimeAxis& axis) {
    const auto viewOf = [](const TimeAxis& a) {
        return std::tuple(a.first(), a.span(), a.left(), a.width());
    };
    if (viewOf(std::exchange(m_axis, axis)) != viewOf(axis))
        viewChanged();
}

void PlotPanel::setFrame(FrameIndex frame) {
    m_frame = frame;
    viewport()->update();
}

void PlotPanel::setPlotNames(const QStringList& names) {
    m_plots.clear();
    for (const QString& name : names) {
        if (!rowOf(name))
            m_plots.push_back({name});
    }
    viewChanged();
}

QStringList PlotPanel::plotNames() const {
    QStringList names;
    for (const Plot& plot : m_plots)
        names.append(plot.name);
    return names;
}

void PlotPanel::addPlot(const QString& name) {
    const std::size_t row = rowOf(name).value_or(m_plots.size());
    if (row == m_plots.size()) {
        m_plots.push_back({name});
        viewChanged();
        Q_EMIT plotsChanged();
    }
    verticalScrollBar()->setValue(static_cast<int>(row) * rowHeight());
}

void PlotPanel::removePlot(const QString& name) {
    if (const auto row = rowOf(name)) {
        m_plots.erase(m_plots.begin() + static_cast<std::ptrdiff_t>(*row));
        viewChanged();
        Q_EMIT plotsChanged();
    }
}

QRect PlotPanel::plotRect(const QString& name) const {
    const auto row = rowOf(name);
    return row ? QRect(m_axis.left(), rowRect(*row).top(), m_axis.width(), rowHeight() - 1) : QRect();
}

QStringList PlotPanel::readout(const QString& name) const {
    const auto row = rowOf(name);
    if (!row || !m_pointer || m_pointer->x() < m_axis.left())
        return {};
    const auto& curves = m_plots[*row].curves;
    if (!curves || curves->empty())
        return {};
    const FrameIndex frame = m_axis.frameAt(m_pointer->x() + 0.5);
    QStringList parts{QString::number(m_first ? m_first->numberOf(frame) : frame)};
    for (const Curve& curve : *curves) {
        const auto text = curve.series.textAt(frame + curve.offset);
        parts.append(text ? toQt(*text).simplified() : tr("no value"));
    }
    return parts;
}

QSize PlotPanel::sizeHint() const {
    return {600, 2 * minRowHeight};
}

QSize PlotPanel::minimumSizeHint() const {
    return {0, minRowHeight};
}

int PlotPanel::rowHeight() const {
    return std::max(minRowHeight, viewport()->height() / std::max(1, static_cast<int>(m_plots.size())));
}

QRect PlotPanel::rowRect(std::size_t row) const {
    return {0, static_cast<int>(row) * rowHeight() - verticalScrollBar()->value(), viewport()->width(),
            rowHeight()};
}

QRect PlotPanel::removeRect(std::size_t row) const {
    return {m_axis.left() - buttonSize - 4, rowRect(row).top(), buttonSize, buttonSize};
}

std::optional<std::size_t> PlotPanel::rowAt(QPoint point) const {
    const auto row = static_cast<std::size_t>((point.y() + verticalScrollBar()->value()) / rowHeight());
    return row < m_plots.size() ? std::optional(row) : std::nullopt;
}

std::optional<std::size_t> PlotPanel::rowOf(const QString& name) const {
    const auto found = std::ranges::find(m_plots, name, &Plot::name);
    return found == m_plots.end() ? std::nullopt : std::optional<std::size_t>(found - m_plots.begin());
}

std::vector<Curve> PlotPanel::makeCurves(const QString& name) const {
    std::vector<Curve> curves;
    const auto add = [&](const RecordingPtr& recording, FrameIndex offset, QColor colour, int thickness) {
        if (auto column = recording ? findQuantity(*recording, name.toStdString()) : std::nullopt)
            curves.push_back({Series(*column, periodOf(logged::layoutOf(*recording), column->name())), offset,
                              colour, thickness});
    };
    if (const Column* measure = findColumn(m_measures, name.toStdString()))
        return {{Series(*measure), 0, theme::colourOf(common::secondCamera), 1}};
    add(m_first, 0, theme::ink, 1);
    add(m_ghost, 0, theme::colourOf(common::ghost), 1);
    // Thicker, so that it still shows where the first lies on it.
    add(m_second, m_offset, theme::colourOf(common::secondCamera), 3);
    return curves;
}

void PlotPanel::offerNames() {
    QStringList names;
    for (const Column& measure : m_measures)
        names.append(toQt(measure.name()));
    for (const RecordingPtr& recording : {m_first, m_second}) {
        if (!recording)
            continue;
        for (const std::string_view name : quantityNames(*recording))
            names.append(toQt(name));
    }
    names.removeDuplicates();
    auto* picker = new NamePicker(names, this);
    connect(picker, &NamePicker::chosen, this, &PlotPanel::addPlot);
    picker->popUpAt(*m_addButton);
}

void PlotPanel::viewChanged() {
    const int room = viewport()->height();
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(m_plots.size()) * rowHeight() - room));
    verticalScrollBar()->setPageStep(room);
    verticalScrollBar()->setSingleStep(8);
    m_addButton->move(4, room - buttonSize - 1);
    m_backdrop = {};
    viewport()->update();
}

void PlotPanel::resizeEvent(QResizeEvent* /*event*/) {
    viewChanged();
}

void PlotPanel::scrollContentsBy(int /*dx*/, int /*dy*/) {
    viewChanged();
}

void PlotPanel::paintEvent(QPaintEvent* /*event*/) {
    if (m_backdrop.isNull() || m_backdrop.devicePixelRatio() != devicePixelRatio())
        paintBackdrop();
    QPainter painter(viewport());
    painter.drawPixmap(0, 0, m_backdrop);
    paintCursor(painter);
    if (m_pointer)
        paintHover(painter, *m_pointer);
}

void PlotPanel::paintBackdrop() {
    m_backdrop = QPixmap(viewport()->size() * devicePixelRatio());
    m_backdrop.setDevicePixelRatio(devicePixelRatio());
    m_backdrop.fill(palette().color(QPalette::Base));
    QPainter painter(&m_backdrop);
    painter.setFont(font());

    // Under the ticks of the timeline's ruler.
    const FrameIndex step = m_axis.tickStep();
    for (auto frame = static_cast<FrameIndex>(std::ceil((m_axis.first() - 0.5) / step)) * step;
         frame + 0.5 < m_axis.first() + m_axis.span(); frame += step)
        painter.fillRect(static_cast<int>(m_axis.xOf(frame + 0.5)), 0, 1, height(), palette().window());

    for (std::size_t row = 0; row < m_plots.size(); ++row) {
        if (rowRect(row).intersects(viewport()->rect()))
            paintPlot(painter, m_plots[row], rowRect(row));
    }
    // A name that is scrolled under the button would show through it.
    painter.fillRect(m_addButton->geometry(), palette().base());
    if (m_plots.empty()) {
        painter.setPen(theme::dim);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("Press + to plot a field."));
    }
}

void PlotPanel::paintPlot(QPainter& painter, Plot& plot, const QRect& row) const {
    if (!plot.curves)
        plot.curves = makeCurves(plot.name);
    const std::vector<Curve>& curves = *plot.curves;
    painter.fillRect(0, row.bottom(), row.width(), 1, palette().midlight());
    painter.setPen(theme::ink);
    const QString name = fontMetrics().elidedText(plot.name, Qt::ElideMiddle, m_axis.left() - 16);
    QRect nameRect;
    painter.drawText(QRect(10, row.top(), m_axis.left(), lineHeight), Qt::AlignVCenter | Qt::TextSingleLine,
                     name, &nameRect);

    painter.setPen(theme::dim);
    const Extent scale = scaleFor(curves, m_axis);
    if (!scale.isEmpty() && !curves.front().series.isText())
        paintScale(painter, scale, plotRect(plot.name), nameRect);
    if (scale.isEmpty() && (m_first || m_second))
        painter.drawText(plotRect(plot.name), Qt::AlignCenter,
                         curves.empty() ? tr("This recording has no such field.")
                                        : tr("No finite values here."));
    paintCurves(painter, curves, m_axis, scale, plotRect(plot.name));
}

void PlotPanel::paintScale(QPainter& painter, const Extent& scale, const QRect& area,
                           const QRect& name) const {
    const std::vector<double> ticks = roundTicks(scale, std::max(2, area.height() / (lineHeight + 2)));
    QRect taken;
    for (const double tick : ticks) {
        const int y = plotY(tick, scale, area);
        painter.fillRect(area.left() - 3, y, area.width() + 3, 1,
                         tick == 0 ? palette().light() : palette().window());
        const QString text = toQt(tickText(tick, ticks));
        QRect label({}, fontMetrics().size(0, text));
        label.moveCenter({0, std::clamp(y, area.top() + lineHeight / 3, area.bottom() - lineHeight / 3)});
        label.moveRight(area.left() - 6);
        // A long name pushes the topmost number into the plot.
        if (label.intersects(name.adjusted(0, 2, 4, -2)))
            label.moveLeft(area.left() + 4);
        if (!label.adjusted(0, 2, 0, -2).intersects(taken))
            painter.drawText(taken = label, text);
    }
}

void PlotPanel::paintCursor(QPainter& painter) const {
    const double x = m_axis.xOf(m_frame + 0.5);
    // The cursor is translucent, since it is often on the very spike that the user wants to see.
    if (x >= m_axis.left() && x <= m_axis.left() + m_axis.width())
        painter.fillRect(QRectF(x - 1, 0, 2, viewport()->height()), theme::translucent(theme::ink, 110));
}

void PlotPanel::paintHover(QPainter& painter, QPoint pointer) const {
    if (pointer.x() < m_axis.left()) {
        if (const auto row = rowAt(pointer)) {
            painter.fillRect(removeRect(*row), palette().base());
            m_removeIcon.paint(&painter, removeRect(*row).adjusted(2, 2, -2, -2));
        }
        return;
    }
    const int x = static_cast<int>(m_axis.xOf(m_axis.frameAt(pointer.x() + 0.5) + 0.5));
    painter.fillRect(std::max(x, m_axis.left()), 0, 1, viewport()->height(),
                     theme::translucent(theme::ink, 50));
    for (const Plot& plot : m_plots)
        paintReadout(painter, plot, std::max(x, m_axis.left()));
}

void PlotPanel::paintReadout(QPainter& painter, const Plot& plot, int x) const {
    constexpr int spacing = 8;
    const QStringList parts = readout(plot.name);
    if (parts.isEmpty() || !plot.curves)
        return;
    int width = spacing;
    for (const QString& part : parts)
        width += fontMetrics().horizontalAdvance(part) + spacing;
    const bool fitsRight = x + spacing + width <= viewport()->width();
    QRect box(fitsRight ? x + spacing : x - spacing - width, plotRect(plot.name).top() + 2, width,
              lineHeight);
    painter.fillRect(box, palette().button());

    box.adjust(spacing, 0, 0, 0);
    for (qsizetype i = 0; i < parts.size(); ++i) {
        painter.setPen(i == 0 ? theme::dim : (*plot.curves)[i - 1].colour);
        painter.drawText(box, Qt::AlignVCenter, parts[i]);
        box.adjust(fontMetrics().horizontalAdvance(parts[i]) + spacing, 0, 0, 0);
    }
}

void PlotPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        setRecordings(m_first, m_second, m_offset);
    QAbstractScrollArea::changeEvent(event);
}

void PlotPanel::contextMenuEvent(QContextMenuEvent* event) {
    QMenu* menu = makeContextMenu(this);
    menu->addAction(tr("Add a Plot…"), m_addButton, &QToolButton::click);
    if (const auto row = rowAt(event->pos()))
        menu->addAction(tr("Remove This Plot"), this,
                        [this, name = m_plots[*row].name] { removePlot(name); });
    menu->addSeparator();
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

bool PlotPanel::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        m_pointer.reset();
        viewport()->update();
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QString text;
        if (const auto row = rowAt(help->pos()); row && help->x() < m_axis.left())
            text = removeRect(*row).contains(help->pos()) ? tr("Remove this plot") : m_plots[*row].name;
        QToolTip::showText(help->globalPos(), theme::plainToolTip(text), viewport());
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void PlotPanel::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    m_isScrubbing = event->pos().x() >= m_axis.left();
    const auto row = rowAt(event->pos());
    if (m_isScrubbing)
        Q_EMIT scrubbed(m_axis.frameAt(event->pos().x() + 0.5));
    // The second click of a double one would remove the plot that has just moved up.
    else if (row && removeRect(*row).contains(event->pos()) && event->type() == QEvent::MouseButtonPress)
        removePlot(m_plots[*row].name);
}

void PlotPanel::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = event->pos();
    viewport()->update();
    if (m_isScrubbing)
        Q_EMIT scrubbed(m_axis.frameAt(event->pos().x() + 0.5));
}

void PlotPanel::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_isScrubbing = false;
}

void PlotPanel::wheelEvent(QWheelEvent* event) {
    const QPointF steps = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    if (event->position().x() < m_axis.left())
        QAbstractScrollArea::wheelEvent(event);
    else if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(steps.x()) > std::abs(steps.y()))
        Q_EMIT scrollRequested(m_axis.first() - (steps.x() + steps.y()) * m_axis.span() / 10);
    else
        Q_EMIT zoomRequested(std::pow(1.4, steps.y()), event->position().x());
}

} // namespace camscope
