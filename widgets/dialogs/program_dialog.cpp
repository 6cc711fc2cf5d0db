#include "widgets/dialogs/program_dialog.h"

#include "camscope/base/error.h"
#include "core/base/platform/system.h"
#include "core/base/text.h"
#include "core/program/command.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/dialogs/dialog_parts.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace camscope {
namespace {

QString commandFor(const QFileInfo& file) {
    const QString name = file.fileName().contains(' ') ? '"' + file.fileName() + '"' : file.fileName();
    if (file.suffix() == "py")
        return (platform::isWindows ? "py " : "python3 ") + name;
    return platform::isWindows ? name : "./" + name;
}

} // namespace

ProgramDialog::ProgramDialog(const ProgramCommand& offered, QWidget* parent)
    : QDialog(parent), m_command(new QLineEdit(toQt(printable(offered.line)))),
      m_folder(new QLineEdit(QDir(toQt(offered.folder)).absolutePath())), m_problem(makeProblemLabel()) {
    setWindowTitle(tr("Run a Program"));
    m_command->setObjectName("command");
    m_command->setPlaceholderText("python3 my_camera.py");
    m_command->setCursorPosition(0);
    QLabel* about = theme::plainLabel(
        tr("For each frame of what is open, it reads a line of JSON and answers with its camera. It runs "
           "again after each edit, and when you save it. Help → Manual has examples to copy."),
        "dim");
    about->setWordWrap(true);

    auto* form = new QFormLayout;
    form->addRow(tr("Command"), withBrowseButton(m_command, {tr("Browse…"), tr("Choose your program")},
                                                 [this](const QString& path) {
                                                     m_folder->setText(QFileInfo(path).absolutePath());
                                                     m_command->setText(commandFor(QFileInfo(path)));
                                                 }));
    form->addRow(tr("In the folder"), m_folder);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_run = buttons->addButton(tr("&Run"), QDialogButtonBox::AcceptRole);
    m_run->setToolTip(tr("It runs with all your rights, so run only what you trust"));
    m_run->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    for (const QLineEdit* box : {m_command, m_folder})
        connect(box, &QLineEdit::textChanged, this, &ProgramDialog::refresh);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(theme::plainLabel(tr("Tune your own camera code"), "heading"));
    layout->addWidget(about);
    layout->addLayout(form);
    layout->addStretch();
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
    resize(620, 240);
    refresh();
}

ProgramCommand ProgramDialog::command() const {
    return {m_command->text().toStdString(), m_folder->text().toStdString()};
}

void ProgramDialog::refresh() {
    const bool isEmpty = m_command->text().trimmed().isEmpty();
    QString problem = QDir(m_folder->text()).exists() ? QString() : tr("There is no such folder.");
    try {
        program::splitCommand(command().line);
    } catch (const Error& error) {
        problem = isEmpty ? problem : toQt(error.what());
    }
    m_problem->setText(problem);
    m_run->setEnabled(problem.isEmpty() && !isEmpty);
}

} // namespace camscope
