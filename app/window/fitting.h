#pragma once

#include "app/document/background_task.h"
#include "core/analysis/fit/fit.h"
#include "widgets/common/edit_request.h"

#include <QPointer>

class QWidget;

namespace camscope {

class FitDialog;

/// Opens the fit dialog, and runs its fits off the window's thread.
class Fitting : public QObject {
    Q_OBJECT

public:
    explicit Fitting(QWidget* window);

    /// The dialog is modal to the window, so the edits that it was handed stay the current ones.
    /// The user chooses `problem.free`.
    void open(FitProblem problem);

    /// Cancels any fit and closes the dialog, as when another file takes the window over.
    void close();

Q_SIGNALS:
    void editsRequested(const camscope::EditRequest& request);

private:
    void start(const FitProblem& problem);

    QWidget* m_window;
    QPointer<FitDialog> m_dialog;
    BackgroundTask m_task;
};

} // namespace camscope
