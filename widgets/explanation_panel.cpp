#include "camscope/widgets/explanation_panel.h"

#include "camscope/widgets/theme.h"

namespace camscope {

ExplanationPanel::ExplanationPanel(QWidget* parent) : QListWidget(parent) {
    setWordWrap(true);
    setSpacing(2);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
}

void ExplanationPanel::setMoment(std::shared_ptr<const Moment> moment) {
    m_moment = std::move(moment);
    if (isVisible())
        refresh();
}

void ExplanationPanel::showEvent(QShowEvent* event) {
    refresh();
    QListWidget::showEvent(event);
}

void ExplanationPanel::refresh() {
    if (!m_moment)
        return;
    const Explanation rules = m_moment->stopped ? Explanation{{"The rig has stopped, so no rule acted."}}
                                                : m_moment->rig().explain(*m_moment);
    // Rows are reused, which keeps the scroll position during playback.
    while (count() > std::ssize(rules))
        delete item(count() - 1);
    for (int row = 0; row < std::ssize(rules); ++row) {
        if (row == count())
            addItem(QString());
        item(row)->setText(toQt(rules[row].text));
    }
}

} // namespace camscope
