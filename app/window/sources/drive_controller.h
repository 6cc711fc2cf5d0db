#pragma once

#include "app/document/document.h"

namespace camscope {

struct Actions;
class Workspace;

/// Starts a drive, and feeds it the keyboard and a gamepad at the game's rate.
class DriveController : public QObject {
    Q_OBJECT

public:
    DriveController(Document& document, const Actions& actions, Workspace& workspace);
    ~DriveController() override;

private:
    struct Drive;

    void prepare();
    void followDocument();
    void tick();
    void showHelp();

    Document& m_document;
    Workspace& m_workspace;
    std::unique_ptr<Drive> m_drive;
    QTimer m_timer;
    JobSlot m_preparing;
};

} // namespace camscope
