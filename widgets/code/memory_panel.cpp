#include "widgets/code/memory_panel.h"

#include "widgets/code/hex_view.h"
#include "widgets/common/theme.h"

#include <QLabel>
#include <QLineEdit>
#include <QVBoxLayout>

namespace camscope {

MemoryPanel::MemoryPanel(QWidget* parent)
    : QWidget(parent), m_address(new QLineEdit), m_problem(theme::plainLabel()), m_view(new HexView),
      m_legend(theme::plainLabel({}, "dim")) {
    m_address->setPlaceholderText(tr("Go to an address, a symbol or a field"));
    m_address->setAccessibleName(tr("Address"));
    m_address->setToolTip(tr("A field's name, or an address as a profile writes it, such as [camera]+0x14"));
    m_address->setClearButtonEnabled(true);
    connect(m_address, &QLineEdit::returnPressed, this, [this] { Q_EMIT addressEntered(m_address->text()); });
    connect(m_address, &QLineEdit::textChanged, m_problem, &QLabel::hide);

    QPalette warning = m_problem->palette();
    warning.setColor(QPalette::WindowText, theme::warning);
    m_problem->setPalette(warning);
    m_problem->hide();
    m_address->setFixedWidth(270);
    for (QLabel* label : {m_problem, m_legend})
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(4, 2, 4, 2);
    top->setSpacing(10);
    top->addWidget(m_address);
    top->addWidget(m_problem, 2);
    top->addWidget(m_legend, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(m_view, 1);
    setPage({});
}

void MemoryPanel::setPage(guest::MemoryPage page) {
    m_address->setEnabled(!page.bytes.empty());
    m_legend->setText(page.bytes.empty()
                          ? tr("No guest has run.")
                          : tr("After frame %1. It changed the underlined bytes.").arg(page.frame));
    m_view->setPage(std::move(page));
}

void MemoryPanel::showProblem(const QString& problem) {
    m_problem->setText(problem);
    m_problem->setToolTip(theme::plainToolTip(problem));
    m_problem->show();
}

} // namespace camscope
