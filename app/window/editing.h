#pragma once

#include "app/document/document.h"
#include "app/window/dragging.h"

namespace camscope {

struct Actions;

class Inspector;
class PoolTable;
class Workspace;

/// The ways of editing a document, kept up with it: the inspector, the handles, the pool's table and the Edit
/// menu.
class Editing : public QObject {
    Q_OBJECT

public:
    /// The pool's table goes on the workspace's shelf. The caller gives inspector() a parent.
    Editing(Document& document, const Actions& actions, Workspace& workspace);

    Inspector& inspector() { return *m_inspector; }

    /// While locked, or while the document is not editable, values are only shown.
    void setLocked(bool locked);

Q_SIGNALS:
    void refused(const QString& reason);

private:
    void connectPanels();
    void connectActions();
    void showRig(Document::Opening opening);
    void showSnapshot();
    void addSlot();

    Document& m_document;
    const Actions& m_actions;
    Workspace& m_workspace;
    Inspector* m_inspector;
    PoolTable* m_table;
    Dragging m_dragging;
};

} // namespace camscope
