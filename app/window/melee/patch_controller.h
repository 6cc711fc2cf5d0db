#pragma once

#include "app/document/document.h"

#include <QPointer>

namespace camscope {

struct Actions;
class PatchDialog;

/// Writes the tuning as a stage file or a Gecko code.
class PatchController : public QObject {
    Q_OBJECT

public:
    PatchController(Document& document, const Actions& actions, QWidget& window);

    /// The end of `path` decides the form. The dialog says how it went.
    void save(const QString& path);

private:
    void ask();
    void showPatches();
    void askForOriginal();
    void askWhere(bool isStageFile, const QString& name);

    Document& m_document;
    QWidget& m_window;
    QPointer<PatchDialog> m_dialog;
};

} // namespace camscope
