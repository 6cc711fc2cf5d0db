#pragma once

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QToolButton;

namespace camscope {

class BackgroundTask;
class Document;

/// The source and its standing, the progress of long work, and a count of warnings.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(const Document& document, QWidget* parent = nullptr);

    /// Shows the progress of `task`, with a button to cancel it.
    void watch(BackgroundTask& task);

    /// A passing note, such as that a file was written.
    void showNote(const QString& note);
    void showProgress(const QString& title, double share);

    /// How the comparison came out. It takes the evidence's place, unless it is empty.
    void setVerdict(const QString& verdict);

Q_SIGNALS:
    void warningsRequested();

private:
    void showSource();
    void showSummary();
    void showWork();
    void showRun();
    const Document& m_document;
    QString m_verdict;
    BackgroundTask* m_taskOnShow = nullptr;
    QLabel* m_provenance;
    QLabel* m_source;
    QLabel* m_edits;
    QLabel* m_note;
    QProgressBar* m_progress;
    QToolButton* m_cancel;
    QToolButton* m_warnings;
};

} // namespace camscope
