#pragma once

#include "camscope/app/actions.h"
#include "camscope/app/background_task.h"
#include "camscope/app/commands/edit_arguments.h"
#include "camscope/app/document.h"
#include "camscope/app/drive_mode.h"

#include <QMainWindow>

class QStackedWidget;

namespace camscope {

class Banner;
class Editing;
class StatusLine;
class Workspace;

/// Holds the document and the panels round it, and opens and exports files.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Reads in the background. If that fails, the window says why and keeps what it had open.
    void open(const std::string& location, const EditArguments& edits = {}, FrameIndex frame = 0);

    /// Writes the run, edits and all, in the background.
    void exportTrace(const std::string& path);

    Document& document() { return m_document; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void makeCentre();
    void connectFileActions();
    void connectDriving();
    void connectLayoutActions();

    void browse();
    void askWhereToExport();
    void fillRecentMenu();
    void toggleDriving();
    void showOpened();
    void showFault();

    Document m_document;
    Actions m_actions;
    BackgroundTask m_task;
    DriveMode m_drive;
    Banner* m_problem;
    Banner* m_fault;
    Workspace* m_workspace;
    QStackedWidget* m_pages;
    Editing* m_editing;
    QDockWidget* m_inspectorDock;
    StatusLine* m_status;
    std::string m_location;
    std::function<void()> m_leaveDriven; ///< Opens again what was open before the last drive.
};

} // namespace camscope
