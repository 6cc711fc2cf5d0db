#pragma once

#include "app/document/document.h"
#include "core/analysis/fit/fit.h"

#include <QPointer>

namespace camscope {

struct Actions;
class FitDialog;

/// Opens the fit dialog, runs its fits, and applies the result as edits.
class FitController : public QObject {
    Q_OBJECT

public:
    FitController(Document& document, const Actions& actions, QWidget& window);

private:
    void ask();
    void start(const FitProblem& problem);
    void apply(const EditRequest& request);

    Document& m_document;
    const Actions& m_actions;
    QWidget& m_window;
    QPointer<FitDialog> m_dialog;
    const Source* m_fitted = nullptr; ///< The source that the dialog is for.
    JobSlot m_job;
};

} // namespace camscope
