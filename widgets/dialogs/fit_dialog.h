#pragma once

#include "core/analysis/fit/fit.h"
#include "widgets/common/edit_request.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;
class QTreeWidget;

namespace camscope {

/// Chooses the free parameters of a fit and shows its outcome. Whoever opens it runs the fit.
class FitDialog : public QDialog {
    Q_OBJECT

public:
    /// Those that `problem` has free start out ticked.
    explicit FitDialog(FitProblem problem, QWidget* parent = nullptr);

    void showProgress(double share);

    /// Call one of these to answer fitRequested().
    void showResult(FitResult result);
    void showFailure(const QString& message);

    void done(int code) override;

Q_SIGNALS:
    void fitRequested(const camscope::FitProblem& problem);
    void cancelRequested();
    void editsRequested(const camscope::EditRequest& request);

private:
    QString describeProblem() const;
    void listParameters();
    void layOut();
    void filter();
    std::vector<FreeParameter> ticked() const;
    void start();
    void stop();
    void apply();
    void forgetResult(const QString& status);
    void setBusy(bool isBusy);

    FitProblem m_problem;
    std::optional<FitResult> m_result;
    bool m_isBusy = false;
    QLineEdit* m_filter;
    QTreeWidget* m_parameters;
    QTreeWidget* m_found;
    QLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_start;
    QPushButton* m_stop;
    QPushButton* m_apply;
};

} // namespace camscope
