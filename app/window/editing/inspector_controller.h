#pragma once

#include "app/document/document.h"

namespace camscope {

struct Actions;
class Inspector;
class PoolTable;
class Workspace;

/// Shows the cursor's values in the inspector and the pool's table, and makes the edits that are typed there.
class InspectorController : public QObject {
    Q_OBJECT

public:
    InspectorController(Document& document, const Actions& actions, Workspace& workspace);

private:
    void connectPanels();
    void connectActions();
    void showRig(Opening opening);
    void showEditability();
    void showSnapshot();
    void addSlot();

    Document& m_document;
    const Actions& m_actions;
    Workspace& m_workspace;
    Inspector* m_inspector;
    PoolTable* m_table;
};

} // namespace camscope
