#include "widgets/dialogs/dialog_parts.h"

#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>

namespace camscope {

QLabel* makeProblemLabel() {
    QLabel* label = theme::plainLabel();
    label->setObjectName("problem");
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPalette warning = label->palette();
    warning.setColor(QPalette::WindowText, theme::warning);
    label->setPalette(warning);
    return label;
}

QLayout* withBrowseButton(QWidget* field, const Browsing& browsing,
                          std::function<void(const QString&)> take) {
    auto* button = new QPushButton(browsing.button);
    button->setToolTip(theme::plainToolTip(browsing.title));
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, field, [=, take = std::move(take)] {
        const QString path = QFileDialog::getOpenFileName(field, browsing.title, {}, browsing.filter);
        if (!path.isEmpty())
            take(path);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(field, 1);
    row->addWidget(button);
    return row;
}

} // namespace camscope
