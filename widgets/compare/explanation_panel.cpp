#include "widgets/compare/explanation_panel.h"

#include "core/analysis/compare/sides.h"
#include "widgets/common/pane.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QMenu>

namespace camscope {
namespace {

bool isSameRule(const Rule& a, const Rule& b) {
    return a.fields == b.fields && a.layer == b.layer && a.owner == b.owner;
}

} // namespace

ExplanationPanel::ExplanationPanel(QWidget* parent) : QListWidget(parent) {
    setAccessibleName(tr("Rules"));
    setToolTip(tr("Choose a line to highlight its shapes and fields"));
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    // The scroll bar is always shown, since its appearing would change the width that the rows were laid out
    // for.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setSpacing(2);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
        Q_EMIT ruleChosen(row < 0 ? std::nullopt : std::optional(m_lines.at(row).rule));
    });
}

void ExplanationPanel::setSnapshots(std::shared_ptr<const FrameSnapshot> first,
                                    std::shared_ptr<const FrameSnapshot> second) {
    m_first = std::move(first);
    m_second = std::move(second);
    if (isVisible())
        refresh();
    else
        setCurrentRow(-1);
}

void ExplanationPanel::setGuestCalls(Explanation calls) {
    m_guestCalls = std::move(calls);
    if (isVisible())
        refresh();
}

void ExplanationPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        refresh();
    QListWidget::changeEvent(event);
}

void ExplanationPanel::contextMenuEvent(QContextMenuEvent* event) {
    QStringList lines;
    for (const Line& line : m_lines)
        lines << toQt(line.rule.text);
    QMenu* menu = makeContextMenu(this);
    menu->addAction(tr("Copy These Rules"), this,
                    [lines] { QGuiApplication::clipboard()->setText(lines.join('\n')); });
    menu->popup(event->globalPos());
}

void ExplanationPanel::showEvent(QShowEvent* event) {
    refresh();
    QListWidget::showEvent(event);
}

std::vector<ExplanationPanel::Line> ExplanationPanel::makeLines() const {
    std::vector<Line> lines;
    const auto add = [&](const Explanation& rules, const std::string& prefix, QColor colour) {
        for (const Rule& rule : rules)
            lines.emplace_back(Line{rule, colour}).rule.text = prefix + rule.text;
    };
    const bool isGuest = m_first->recording->rig == nullptr && !m_guestCalls.empty();
    const Explanation first = isGuest ? m_guestCalls : m_first->explain();
    if (isGuest || !m_second || m_second->camera().id() != m_first->camera().id()) {
        add(first, {}, theme::ink);
        return lines;
    }
    const Explanation second = m_second->explain();
    const Explanation onlyFirst = rulesNotIn(first, second);
    const Explanation onlySecond = rulesNotIn(second, first);
    add(onlyFirst, "Only A: ", theme::ink);
    add(onlySecond, "Only B: ", theme::colourOf(common::secondCamera));
    add(rulesNotIn(first, onlyFirst), {}, lines.empty() ? theme::ink : theme::dim);
    return lines;
}

void ExplanationPanel::refresh() {
    if (!m_first)
        return;
    std::vector<Line> lines = makeLines();
    const int chosen = currentRow();
    if (chosen >= 0 && (chosen >= std::ssize(lines) || !isSameRule(lines[chosen].rule, m_lines[chosen].rule)))
        setCurrentRow(-1);
    m_lines = std::move(lines);

    // Rows are reused, which keeps the scroll position during playback.
    while (count() > std::ssize(m_lines))
        delete item(count() - 1);
    for (int row = 0; row < std::ssize(m_lines); ++row) {
        if (row == count())
            addItem(QString());
        item(row)->setText(toQt(m_lines[row].rule.text));
        item(row)->setForeground(m_lines[row].colour);
    }
}

} // namespace camscope
