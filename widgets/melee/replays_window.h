#pragma once

#include "widgets/melee/replay_model.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QProgressBar;
class QTreeView;

namespace camscope {

/// A table of matches, with their time off screen before and after a tuning. It stays open beside the main
/// window.
class ReplaysWindow : public QDialog {
    Q_OBJECT

public:
    explicit ReplaysWindow(QWidget* parent);

    /// Names the folders or files, and empties the table.
    void setPlaces(const QStringList& paths);

    /// Until setRows(), the rows that are there are shown as out of date.
    void showProgress(double share);
    void showStopped(const QString& reason);
    void setRows(std::vector<ReplayRow> rows, const QString& tuning);
    void showProblem(const QString& problem);

    std::vector<ReplayRow> shownRows() const;
    bool hasTuning() const;

Q_SIGNALS:
    void browseRequested();
    void scoreRequested();
    void cancelRequested();
    void saveRequested();
    void momentChosen(const QString& location, camscope::FrameIndex frame);

private:
    void setUpTable();
    void showState(bool isScoring, bool isCurrent);
    void filter();
    void choose(const QModelIndex& index);

    ReplayModel* m_model;
    QTreeView* m_table;
    QComboBox* m_stage;
    QComboBox* m_fighter;
    QLabel* m_total;
    QLabel* m_tuning;
    QLabel* m_problem;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    QPushButton* m_again;
    QPushButton* m_save;
};

} // namespace camscope
