#include "widgets/layout/hint_line.h"

#include "widgets/common/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace camscope {

HintLine::HintLine(QWidget* parent)
    : QFrame(parent), m_heading(theme::plainLabel({}, "heading")), m_text(theme::plainLabel()),
      m_buttons(new QHBoxLayout) {
    setObjectName("hintLine");
    setFixedHeight(2 * fontMetrics().lineSpacing() + 3);
    m_text->setWordWrap(true);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_buttons->setSpacing(6);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 0, 6, 0);
    row->setSpacing(10);
    row->setSizeConstraint(QLayout::SetNoConstraint);
    row->addWidget(m_heading);
    row->addWidget(m_text, 1);
    row->addLayout(m_buttons);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void HintLine::setHint(const Hint& hint) {
    m_heading->setText(hint.heading);
    m_heading->setVisible(!hint.heading.isEmpty());
    m_text->setText(hint.text);
    m_text->setToolTip(theme::plainToolTip(hint.text));
    // The button whose action led here may be among them.
    while (const std::unique_ptr<QLayoutItem> item{m_buttons->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const Button& each : hint.buttons) {
        auto* button = new QPushButton(QString(each.text).replace('&', "&&"));
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, each.action);
        m_buttons->addWidget(button);
    }
}

QString HintLine::text() const {
    return m_text->text();
}

} // namespace camscope
