#pragma once

#include <QObject>

namespace camscope {

struct Actions;
class Document;
class Workspace;

/// Answers a right click in the views and on the timeline with the actions that apply there. Each panel has a
/// menu of its own.
class ContextMenuController : public QObject {
    Q_OBJECT

public:
    ContextMenuController(Document& document, const Actions& actions, Workspace& workspace);
};

} // namespace camscope
