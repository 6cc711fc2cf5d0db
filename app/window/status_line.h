#pragma once

#include "app/document/document.h"

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QToolButton;

namespace camscope {

struct Actions;

/// Track A and its provenance, the verdict, the progress of long work, and a count of warnings.
/// Nothing in it takes the keyboard, so no stray key cancels a job.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(Document& document, const Actions& actions);

private:
    void connectDocument();
    void showSource();
    void showSummary();
    void showEdits();
    void showProgress();

    Document& m_document;
    QString m_lastNote;
    QTimer m_progressDelay; ///< Work that ends sooner is never shown.
    QLabel* m_provenance;
    QLabel* m_source;
    QLabel* m_edits;
    QLabel* m_note;
    QProgressBar* m_progress;
    QToolButton* m_cancel;
    QToolButton* m_warnings;
};

} // namespace camscope
