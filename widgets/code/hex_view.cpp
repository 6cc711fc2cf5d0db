#include "widgets/code/hex_view.h"

#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QFontDatabase>
#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>

namespace camscope {
namespace {

constexpr int margin = 6;
constexpr int addressChars = 10;
constexpr int charsPerLabel = 18;

QString withValue(const guest::MemoryPage::Label& label) {
    return toQt(label.field) + (label.value ? " = " + toQt(toText(*label.value)) : QString());
}

bool isSideways(const QKeyEvent& event) {
    return event.key() == Qt::Key_Left || event.key() == Qt::Key_Right;
}

QColor faded(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

} // namespace

HexView::HexView(QWidget* parent) : QAbstractScrollArea(parent) {
    setAccessibleName(tr("Guest memory"));
    setToolTip(tr("Click a field's bytes to choose it, or press Left and Right"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
}

QSize HexView::sizeHint() const {
    return {labelsLeft(8) + 2 * charsPerLabel * charWidth(), 12 * rowHeight()};
}

int HexView::charWidth() const {
    return fontMetrics().horizontalAdvance('0');
}

int HexView::rowHeight() const {
    return fontMetrics().height() + 3;
}

int HexView::labelsLeft(std::uint32_t bytesPerRow) const {
    return margin + charWidth() * static_cast<int>(addressChars + 3 * bytesPerRow + bytesPerRow / 4);
}

std::uint32_t HexView::bytesInSight() const {
    return m_bytesPerRow * static_cast<std::uint32_t>(std::max(viewport()->height() / rowHeight(), 1));
}

QRect HexView::rectOf(Address address) const {
    const auto row = static_cast<int>((address - m_top) / m_bytesPerRow);
    return {labelsLeft(address % m_bytesPerRow) - charWidth() / 2, row * rowHeight(), 3 * charWidth(),
            rowHeight()};
}

void HexView::setPage(guest::MemoryPage page) {
    const bool isElsewhere = m_page.bytes.empty() || page.regionStart != m_page.regionStart;
    m_page = std::move(page);
    scrollTo(isElsewhere ? m_page.start : m_top);
}

void HexView::setChosenField(const std::string& field) {
    m_chosen = field;
    viewport()->update();
}

void HexView::reveal(Address address) {
    m_marked = address;
    const std::uint32_t above = std::min(address - m_page.regionStart, bytesInSight() / 3);
    scrollTo(address - m_top < bytesInSight() ? m_top : address - above);
}

void HexView::scrollTo(Address top) {
    const auto rowsIn = [&](std::uint32_t bytes) { return static_cast<int>(bytes / m_bytesPerRow); };
    QScrollBar& bar = *verticalScrollBar();
    {
        const QSignalBlocker quiet(bar);
        bar.setRange(0, std::max(rowsIn(m_page.regionSize) - rowsIn(bytesInSight()), 0));
        bar.setPageStep(rowsIn(bytesInSight()));
        bar.setValue(rowsIn(top - m_page.regionStart));
    }
    m_top = m_page.regionStart + static_cast<std::uint32_t>(bar.value()) * m_bytesPerRow;
    viewport()->update();
}

void HexView::scrollContentsBy(int /*dx*/, int /*dy*/) {
    scrollTo(m_page.regionStart + static_cast<std::uint32_t>(verticalScrollBar()->value()) * m_bytesPerRow);
    // Well before the page's edge, so that scrolling shows no blank rows.
    const Address middle = m_top + bytesInSight() / 2;
    if (middle - m_page.start - pageSize / 4 > pageSize / 2)
        Q_EMIT pageWanted(middle);
}

void HexView::resizeEvent(QResizeEvent* /*event*/) {
    const auto fits = [&](std::uint32_t bytes) {
        return labelsLeft(bytes) + static_cast<int>(bytes / 4) * charsPerLabel * charWidth() <=
               viewport()->width();
    };
    m_bytesPerRow = fits(16) ? 16 : fits(8) ? 8 : 4;
    scrollTo(m_top);
}

std::vector<const HexView::Label*> HexView::labelsIn(Address start, std::uint32_t size) const {
    std::vector<const Label*> found;
    for (const Label& label : m_page.labels) {
        if (label.address - start < size || start - label.address < label.size)
            found.push_back(&label);
    }
    return found;
}

std::vector<const HexView::Label*> HexView::labelsAt(QPoint point) const {
    const Address row = m_top + static_cast<std::uint32_t>(point.y() / rowHeight()) * m_bytesPerRow;
    for (std::uint32_t i = 0; i < m_bytesPerRow; ++i) {
        if (rectOf(row + i).contains(point))
            return labelsIn(row + i, 1);
    }
    return point.x() >= labelsLeft(m_bytesPerRow) ? labelsIn(row, m_bytesPerRow)
                                                  : std::vector<const Label*>();
}

void HexView::paintRow(QPainter& painter, Address start) const {
    const int top = rectOf(start).top();
    painter.setPen(theme::dim);
    painter.drawText(QRect(margin, top, width(), rowHeight()), Qt::AlignVCenter, hexOf(start));

    const std::vector<const Label*> labels = labelsIn(start, m_bytesPerRow);
    QRect names(labelsLeft(m_bytesPerRow), top, viewport()->width() - labelsLeft(m_bytesPerRow), rowHeight());
    for (const Label* label : labels) {
        const bool isChosen = label->field == m_chosen;
        const QRect bytes = rectOf(label->address) | rectOf(label->address + label->size - 1);
        painter.fillRect(bytes.adjusted(1, 1, -1, -1),
                         isChosen ? faded(theme::accent, 110) : faded(theme::ink, 28));
        const QString name = labels.size() == 1 ? withValue(*label) : toQt(label->field);
        painter.setPen(isChosen ? theme::accent : theme::ink);
        painter.drawText(names, Qt::AlignVCenter,
                         fontMetrics().elidedText(name, Qt::ElideRight, names.width()));
        names.setLeft(names.left() + fontMetrics().horizontalAdvance(name) + 2 * charWidth());
    }

    for (std::uint32_t i = 0; i < m_bytesPerRow; ++i) {
        const std::uint32_t place = start + i - m_page.start;
        if (place >= m_page.bytes.size())
            continue;
        const QRect cell = rectOf(start + i);
        painter.setPen(m_page.changed[place]      ? theme::warning
                       : m_page.bytes[place] == 0 ? theme::dim
                                                  : theme::ink);
        painter.drawText(cell, Qt::AlignCenter, hexOf(m_page.bytes[place], 2));
        if (m_page.changed[place])
            painter.fillRect(cell.adjusted(charWidth() / 2, rowHeight() - 3, -charWidth() / 2, -2),
                             theme::warning);
        if (start + i == m_marked) {
            painter.setPen(theme::accent);
            painter.drawRect(cell.adjusted(1, 1, -2, -2));
        }
    }
}

void HexView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setFont(font());
    for (std::uint32_t done = 0; done <= bytesInSight(); done += m_bytesPerRow) {
        if (m_top + done - m_page.regionStart < m_page.regionSize)
            paintRow(painter, m_top + done);
    }
}

void HexView::choose(const Label& label) {
    m_chosen = label.field;
    reveal(label.address);
    Q_EMIT fieldChosen(toQt(label.field));
}

void HexView::mousePressEvent(QMouseEvent* event) {
    // Where fields share their bytes, each click chooses the next.
    const std::vector<const Label*> labels = labelsAt(event->pos());
    const auto chosen = std::ranges::find(labels, m_chosen, &Label::field);
    if (!labels.empty())
        choose(chosen == labels.end() || chosen + 1 == labels.end() ? *labels.front() : *chosen[1]);
}

void HexView::keyPressEvent(QKeyEvent* event) {
    const std::vector<Label>& labels = m_page.labels;
    if (!isSideways(*event) || labels.empty()) {
        QAbstractScrollArea::keyPressEvent(event);
        return;
    }
    auto place = std::ranges::find(labels, m_chosen, &Label::field) - labels.begin();
    if (place == std::ssize(labels))
        place = std::ranges::lower_bound(labels, m_top, {}, &Label::address) - labels.begin();
    else
        place += event->key() == Qt::Key_Left ? -1 : 1;
    choose(labels[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(place, 0, std::ssize(labels) - 1))]);
}

bool HexView::event(QEvent* event) {
    // Elsewhere in the window these keys step the cursor.
    if (event->type() == QEvent::ShortcutOverride && isSideways(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QAbstractScrollArea::event(event);
}

bool HexView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QStringList lines;
    for (const Label* label : labelsAt(help->pos()))
        lines << withValue(*label);
    QToolTip::showText(help->globalPos(), lines.isEmpty() ? toolTip() : theme::plainToolTip(lines.join(", ")),
                       this);
    return true;
}

} // namespace camscope
