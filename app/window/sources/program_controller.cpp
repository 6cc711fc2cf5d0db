#include "app/window/sources/program_controller.h"

#include "app/document/document.h"
#include "app/window/actions.h"
#include "app/window/files/recent_files.h"
#include "app/window/workspace.h"
#include "core/base/text.h"
#include "widgets/common/banner.h"
#include "widgets/common/qt_text.h"
#include "widgets/dialogs/program_dialog.h"

#include <QAction>
#include <QFontDatabase>
#include <QPlainTextEdit>

namespace camscope {

ProgramController::ProgramController(Document& document, const Actions& actions, Workspace& workspace,
                                     Banner& banner)
    : m_document(document), m_workspace(workspace), m_banner(banner), m_output(new QPlainTextEdit) {
    m_output->setAccessibleName(tr("The program's standard error"));
    m_output->setPlaceholderText(tr("The program has written nothing to its standard error."));
    m_output->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_output->setReadOnly(true);
    workspace.addPanel(m_output,
                       {"output", tr("Output"), tr("What your program wrote to its standard error")});
    followDocument();
    connect(actions.runProgram, &QAction::triggered, this, &ProgramController::ask);
    connect(&banner, &Banner::remedyChosen, this, &ProgramController::ask);
    connect(&document, &Document::changed, this, &ProgramController::followDocument);
}

void ProgramController::ask() {
    const ProgramSource* last = m_shown.isNull() ? m_started : m_shown;
    auto* dialog = new ProgramDialog(
        last != nullptr ? last->command() : ProgramCommand{{}, recent_files::lastFolder().toStdString()},
        m_workspace.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { start(dialog->command()); });
    dialog->open();
}

void ProgramController::start(const ProgramCommand& command) {
    const Contents& contents = m_document.contents();
    const bool needsRunning =
        !m_shown.isNull() &&
        (m_shown == contents.a.source || !m_shown->isAllowedToRun() || !m_shown->problem().isEmpty());
    if (needsRunning)
        m_shown->runAs(command);
    else if (!m_started.isNull() && !m_started->recording())
        m_started->runAs(command);
    else
        m_started =
            ProgramSource::addTo(m_document, {command}, contents.entryOf(contents.a.source).source).get();
    followDocument();
}

void ProgramController::followDocument() {
    const Contents& contents = m_document.contents();
    m_shown = qobject_cast<ProgramSource*>(contents.a.source);
    for (auto entry = contents.sources.rbegin(); entry != contents.sources.rend() && m_shown.isNull();
         ++entry)
        m_shown = qobject_cast<ProgramSource*>(entry->source.get());
    m_workspace.setOffered(m_output, !m_shown.isNull());

    QString message;
    if (!m_shown.isNull()) {
        message =
            m_shown->isAllowedToRun()
                ? m_shown->problem()
                : tr("These are the saved results of “%1”. Edits will not change them until you run it.")
                      .arg(toQt(printable(m_shown->command().line)));
        if (m_output->toPlainText() != m_shown->output()) {
            m_output->setPlainText(m_shown->output());
            m_output->moveCursor(QTextCursor::End);
        }
    }
    if (std::exchange(m_message, message) != message)
        m_banner.showMessage(message, tr("Run…"));
}

} // namespace camscope
