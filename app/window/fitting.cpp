#include "app/window/fitting.h"

#include "widgets/dialogs/fit_dialog.h"

namespace camscope {

Fitting::Fitting(QWidget* window) : m_window(window) {}

void Fitting::open(FitProblem problem) {
    close();
    m_dialog = new FitDialog(std::move(problem), m_window);
    m_dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(m_dialog, &FitDialog::fitRequested, this, &Fitting::start);
    connect(m_dialog, &FitDialog::cancelRequested, &m_task, &BackgroundTask::cancel);
    connect(m_dialog, &FitDialog::editsRequested, this, &Fitting::editsRequested);
    connect(&m_task, &BackgroundTask::failed, m_dialog, &FitDialog::showFailure);
    connect(&m_task, &BackgroundTask::progressed, m_dialog,
            [dialog = m_dialog](const QString& /*title*/, double share) { dialog->showProgress(share); });
    m_dialog->open();
}

void Fitting::close() {
    if (!m_dialog.isNull())
        m_dialog->reject();
}

void Fitting::start(const FitProblem& problem) {
    m_task.start(tr("Fitting"), [this, problem](const Progress& progress) -> BackgroundTask::Continuation {
        return [this, result = fit(problem, progress)] {
            if (!m_dialog.isNull())
                m_dialog->showResult(result);
        };
    });
}

} // namespace camscope
