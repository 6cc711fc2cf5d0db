#include "widgets/dialogs/level_dialog.h"

#include "camscope/base/error.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/dialogs/dialog_parts.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace camscope {

LevelDialog::LevelDialog(Levels levels, QWidget* parent)
    : QDialog(parent), m_levels(std::move(levels)), m_level(new QComboBox), m_axes(new QComboBox),
      m_scale(new QComboBox), m_problem(makeProblemLabel()) {
    setWindowTitle(tr("Place or Remove a Level"));
    for (const LevelPtr& each : m_levels)
        m_level->addItem(toQt(each->name()));
    m_level->setCurrentIndex(m_level->count() - 1);
    m_level->setToolTip(tr("The level to change"));
    m_axes->addItems({"x,y,z", "x,-z,y", "x,z,-y", "x,z,y", "-x,y,z", "x,y,-z"});
    m_axes->setToolTip(tr("Which of the level's present axes are the game's x, y and z"));
    m_scale->addItems({"1", "100", "0.01", "39.37"});
    m_scale->setToolTip(tr("What to multiply the level's present coordinates by"));
    m_axes->setEditable(true);
    m_scale->setEditable(true);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QPushButton* remove = buttons->addButton(tr("&Remove"), QDialogButtonBox::ResetRole);
    remove->setToolTip(tr("Take this level out of the session"));
    connect(buttons, &QDialogButtonBox::accepted, this, &LevelDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(remove, &QPushButton::clicked, this, [this] {
        Q_EMIT removed(level());
        QDialog::accept();
    });

    auto* form = new QFormLayout(this);
    form->addRow(tr("&Level"), m_level);
    form->addRow(tr("&Axes"), m_axes);
    form->addRow({}, theme::plainLabel(tr("x,-z,y turns y up into z up. -x,y,z mirrors it."), "dim"));
    form->addRow(tr("&Scale"), m_scale);
    form->addRow({}, theme::plainLabel(tr("100 turns metres into centimetres."), "dim"));
    form->addRow(m_problem);
    form->addRow(buttons);
}

const LevelPtr& LevelDialog::level() const {
    return m_levels.at(static_cast<std::size_t>(m_level->currentIndex()));
}

void LevelDialog::accept() {
    try {
        const LevelPlacement placement{parseLevelAxes(m_axes->currentText().toStdString()),
                                       parseLevelScale(m_scale->currentText().toStdString())};
        if (placement != LevelPlacement())
            Q_EMIT placed(level(), placement);
        QDialog::accept();
    } catch (const Error& error) {
        m_problem->setText(toQt(error.what()));
    }
}

} // namespace camscope
