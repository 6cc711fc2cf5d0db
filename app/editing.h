#pragma once

#include "camscope/app/document.h"

class QTabWidget;

namespace camscope {

struct Actions;

class Inspector;
class PoolTable;

/// The ways of editing a document, kept up with it: the inspector, the pool's table and the Edit menu.
class Editing : public QObject {
    Q_OBJECT

public:
    /// The pool's table goes on `shelf`. The caller gives inspector() a parent.
    Editing(Document& document, const Actions& actions, QTabWidget& shelf);

    Inspector& inspector() { return *m_inspector; }

    /// While locked, or while the document is not editable, values are only shown.
    void setLocked(bool locked);

Q_SIGNALS:
    void refused(const QString& reason);

private:
    void connectPanels();
    void connectActions();
    void showRig(Document::Opening opening);
    void showMoment();
    void addSlot();

    Document& m_document;
    const Actions& m_actions;
    QTabWidget& m_shelf;
    Inspector* m_inspector;
    PoolTable* m_table;
};

} // namespace camscope
