#pragma once

#include "app/document/document.h"

namespace camscope {

struct Actions;
class ProblemPanel;
class Workspace;

/// Lists what is wrong with track A, and shows the evidence for the one that is chosen.
class ProblemController : public QObject {
    Q_OBJECT

public:
    ProblemController(Document& document, const Actions& actions, Workspace& workspace);

private:
    void showResult();
    void showEvidence(const Event& problem);

    Document& m_document;
    Workspace& m_workspace;
    ProblemPanel* m_panel;
    bool m_isFirstResult = false; ///< The next result is the first for this recording, or for these levels.
    Levels m_levels;
};

} // namespace camscope
