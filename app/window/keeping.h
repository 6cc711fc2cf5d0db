#pragma once

#include "app/document/files.h"
#include "app/window/saver.h"

namespace camscope {

struct Actions;
class AnalysisPanels;
class Workspace;

/// Turns the window's state into a session and back, and tells the Saver when there is something to lose.
class Keeping : public QObject {
    Q_OBJECT

public:
    Keeping(QWidget& window, const Actions& actions, Document& document, Files& files, Workspace& workspace,
            AnalysisPanels& analysis);

    Saver& saver() { return m_saver; }

    /// Offers back the work that a crash left, if there is any.
    void offerAbandoned();

    /// What is open has no file, so it is unsaved whatever its edits.
    void noteMadeHere(const QString& name);

    /// What opens the work again as it is now, saved or not, once something else has taken its place.
    std::function<void()> wayBack();

private:
    Session capture() const;
    void open(const Arrival& arrival);
    void restore(const Session& session);
    void followWork();
    void showTitle();

    QWidget& m_window;
    Document& m_document;
    Files& m_files;
    Workspace& m_workspace;
    AnalysisPanels& m_analysis;
    Saver m_saver;
    AutosavePtr m_restoring;
    Work m_seen;                ///< As of the last change.
    std::optional<Work> m_kept; ///< With this work there is nothing to lose.
};

} // namespace camscope
