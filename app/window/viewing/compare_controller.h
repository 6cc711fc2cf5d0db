#pragma once

#include "app/document/document.h"

namespace camscope {

struct Actions;
class ComparePanel;
class Workspace;

/// The Compare tab, and the comparison's marks on the timeline and in the inspector.
class CompareController : public QObject {
    Q_OBJECT

public:
    CompareController(Document& document, const Actions& actions, Workspace& workspace);

private:
    void showContents();
    void showResult();
    void goToDifference(bool forward);

    Document& m_document;
    Workspace& m_workspace;
    ComparePanel* m_panel;
    std::vector<TrackId> m_choices; ///< As the panel lists them: all that can be A, and then A's variants.
};

} // namespace camscope
