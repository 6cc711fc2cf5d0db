#pragma once

#include "app/sources/program_source.h"

#include <QPointer>

class QPlainTextEdit;

namespace camscope {

struct Actions;
class Banner;
class Workspace;

/// Asks which program to run, and shows its standard error and why it has stopped.
class ProgramController : public QObject {
    Q_OBJECT

public:
    ProgramController(Document& document, const Actions& actions, Workspace& workspace, Banner& banner);

private:
    void ask();
    void start(const ProgramCommand& command);
    void followDocument();

    Document& m_document;
    Workspace& m_workspace;
    Banner& m_banner;
    QPlainTextEdit* m_output;
    QPointer<ProgramSource> m_shown;   ///< A if that is a program, or else the newest.
    QPointer<ProgramSource> m_started; ///< The last that was started here, which may not have run yet.
    QString m_message;
};

} // namespace camscope
