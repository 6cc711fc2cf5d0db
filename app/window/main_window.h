#pragma once

#include "app/document/background_task.h"
#include "app/document/document.h"
#include "app/document/files.h"
#include "app/sources/drive_mode.h"
#include "app/window/actions.h"
#include "app/window/file_menu.h"
#include "app/window/window_parts.h"

#include <QMainWindow>

class QStackedWidget;

namespace camscope {

class AnalysisPanels;
class Attaching;
class Banner;
class Editing;
class Emulating;
class Keeping;
class Pictures;
class StatusLine;
class TuningPanels;
class Workspace;

/// Owns the document and the parts of the window, lays them out, and passes news from one to another.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Document& document() { return m_document; }
    Files& files() { return m_files; }
    FileMenu& fileMenu() { return m_fileMenu; }
    Keeping& keeping() { return *m_keeping; }
    Attaching& attaching() { return *m_attaching; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    WindowParts parts();
    void makeCentre();
    void connectFiles();
    void connectMessages();
    void connectPictures();
    void connectDriving();
    void connectLayoutActions();

    void toggleDriving();
    void startDriving();
    void saveLayout() const;
    void showOpened(Document::Opening opening);
    void enableActions();
    void showFault();

    Document m_document;
    Actions m_actions;
    BackgroundTask m_task;
    BackgroundTask m_exportTask; ///< Apart, so that opening a file does not cancel an export.
    Files m_files;
    FileMenu m_fileMenu;
    DriveMode m_drive;
    Banner* m_problem;
    Banner* m_fault;
    Banner* m_guestStop;
    Workspace* m_workspace;
    QStackedWidget* m_pages;
    std::unique_ptr<Editing> m_editing;
    std::unique_ptr<AnalysisPanels> m_analysis;
    std::unique_ptr<TuningPanels> m_tuning;
    std::unique_ptr<Keeping> m_keeping;
    std::unique_ptr<Pictures> m_pictures;
    std::unique_ptr<Emulating> m_emulating;
    std::unique_ptr<Attaching> m_attaching;
    QDockWidget* m_inspectorDock;
    StatusLine* m_status;
    bool m_mayClose = false;
    std::function<void()> m_leaveDriven; ///< Opens again what was open before the last drive.
};

} // namespace camscope
