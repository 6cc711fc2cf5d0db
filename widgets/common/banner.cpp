#include "widgets/common/banner.h"

#include "widgets/common/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace camscope {

Banner::Banner(QWidget* parent) : QFrame(parent), m_text(theme::plainLabel()), m_remedy(new QPushButton) {
    setObjectName("banner");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    auto* icon = new QLabel;
    icon->setPixmap(theme::icon("warning", theme::warning).pixmap(18));
    m_text->setWordWrap(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* dismiss = new QToolButton;
    dismiss->setIcon(theme::icon("close"));
    dismiss->setToolTip(tr("Dismiss this message"));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 6, 4);
    row->addWidget(icon);
    row->addWidget(m_text, 1);
    row->addWidget(m_remedy);
    row->addWidget(dismiss);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    connect(m_remedy, &QPushButton::clicked, this, &Banner::remedyChosen);
    hide();
}

void Banner::showMessage(const QString& message, const QString& remedy) {
    m_text->setText(message);
    m_remedy->setText(remedy);
    m_remedy->setVisible(!remedy.isEmpty());
    setVisible(!message.isEmpty());
}

QString Banner::message() const {
    return isHidden() ? QString() : m_text->text();
}

} // namespace camscope
