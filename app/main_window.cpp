#include "camscope/app/main_window.h"

#include "camscope/analysis/evidence.h"
#include "camscope/app/editing.h"
#include "camscope/app/recent_files.h"
#include "camscope/app/status_line.h"
#include "camscope/app/workspace.h"
#include "camscope/formats/demo.h"
#include "camscope/formats/trace_writer.h"
#include "camscope/model/driver.h"
#include "camscope/model/simulate.h"
#include "camscope/widgets/banner.h"
#include "camscope/widgets/inspector.h"
#include "camscope/widgets/theme.h"
#include "camscope/widgets/welcome_page.h"

#include <QApplication>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace camscope {
namespace {

std::string toPath(const QString& text) {
    return QFile::encodeName(text).toStdString();
}

QString droppedFile(const QMimeData& data) {
    return data.urls().value(0).toLocalFile();
}

QString lastFolder() {
    const QStringList recent = recent_files::list();
    return recent.isEmpty() ? QDir::currentPath() : QFileInfo(recent.front()).path();
}

} // namespace

MainWindow::MainWindow()
    : m_actions(*this, m_document.undoStack()), m_drive(m_document), m_problem(new Banner),
      m_fault(new Banner), m_workspace(new Workspace(m_document, m_actions)), m_pages(new QStackedWidget),
      m_editing(new Editing(m_document, m_actions, m_workspace->shelf())),
      m_inspectorDock(new QDockWidget(tr("Inspector"))), m_status(new StatusLine(m_document, m_task)) {
    setWindowTitle("camscope");
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setStatusBar(m_status);
    makeCentre();
    m_inspectorDock->setObjectName("inspectorDock");
    m_inspectorDock->setWidget(&m_editing->inspector());
    m_inspectorDock->setFeatures(QDockWidget::DockWidgetMovable);
    m_inspectorDock->setAllowedAreas(Qt::LeftDockWidgetArea | Qt::RightDockWidgetArea);
    addDockWidget(Qt::RightDockWidgetArea, m_inspectorDock);

    connectFileActions();
    connectDriving();
    connectLayoutActions();
    connect(&m_document, &Document::opened, this, &MainWindow::showOpened);
    connect(&m_document, &Document::runAdvanced, this, &MainWindow::showFault);
    connect(&m_task, &BackgroundTask::failed, this,
            [this](const QString& message) { m_problem->showMessage(message); });
    connect(m_editing, &Editing::refused, this, [this](const QString& reason) {
        m_problem->showMessage(tr("%1. Nothing was changed.").arg(reason));
    });
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, m_problem, &QWidget::hide);
    connect(m_status, &StatusLine::warningsRequested, m_workspace, &Workspace::showSource);
    connect(m_fault, &Banner::remedyChosen, this,
            [this] { m_document.setCursor(m_document.run().computed()); });

    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(8, 40)));
    restoreState(settings.value("window/state").toByteArray());
    m_workspace->restoreLayout(settings);
    m_actions.showInspector->setChecked(settings.value("window/inspector", true).toBool());
    m_actions.setMode(Actions::Mode::NothingOpen);
    m_inspectorDock->hide();
}

MainWindow::~MainWindow() {
    // These refer to the document, which as a member would otherwise go before they do.
    delete m_editing;
    delete m_inspectorDock;
    delete m_workspace;
    delete m_status;
}

void MainWindow::makeCentre() {
    QList<WelcomePage::Entry> demos;
    for (const DemoInfo& demo : allDemos()) {
        demos.append({toQt(demo.location), toQt(demo.title), toQt(demo.watch)});
        m_actions.demos->addAction(toQt(demo.title), this, [this, demo] { open(demo.location); })
            ->setToolTip(theme::plainToolTip(toQt(demo.watch)));
    }
    auto* welcome = new WelcomePage(demos, recent_files::list());
    connect(welcome, &WelcomePage::chosen, this, [this](const QString& location) { open(toPath(location)); });
    connect(welcome, &WelcomePage::browseRequested, this, &MainWindow::browse);
    m_pages->addWidget(welcome);

    m_problem->setAccessibleName(tr("Problem"));
    m_fault->setAccessibleName(tr("Fault"));
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_problem);
    column->addWidget(m_fault);
    column->addWidget(m_pages, 1);
    setCentralWidget(centre);
}

void MainWindow::connectFileActions() {
    connect(m_actions.open, &QAction::triggered, this, &MainWindow::browse);
    connect(m_actions.recent, &QMenu::aboutToShow, this, &MainWindow::fillRecentMenu);
    connect(m_actions.exportTrace, &QAction::triggered, this, &MainWindow::askWhereToExport);
    connect(m_actions.quit, &QAction::triggered, this, &QWidget::close);
    connect(m_actions.about, &QAction::triggered, this, [this] {
        QMessageBox::about(
            this, tr("About camscope"),
            tr("<b>camscope %1</b><br>A debugger for game cameras, under the MIT licence.<p>Its cameras "
               "equal reference traces from public ports and a decompilation. None has been checked "
               "against a console.")
                .arg(QApplication::applicationVersion()));
    });
}

void MainWindow::connectDriving() {
    connect(m_actions.drive, &QAction::triggered, this, &MainWindow::toggleDriving);
    connect(m_actions.deselect, &QAction::triggered, &m_drive, &DriveMode::stop);
    connect(m_actions.leaveDriven, &QAction::triggered, this, [this] {
        m_actions.leaveDriven->setVisible(false);
        std::exchange(m_leaveDriven, {})();
    });
    connect(&m_drive, &DriveMode::overlayChanged, m_workspace, &Workspace::setOverlay);
    connect(&m_drive, &DriveMode::faulted, this,
            [this](const QString& message) { m_problem->showMessage(message); });
    connect(&m_drive, &DriveMode::drivingChanged, this, [this](bool driving) {
        m_actions.drive->setChecked(driving);
        m_actions.setMode(driving ? Actions::Mode::Driving : Actions::Mode::Viewing);
        m_workspace->setDriving(driving);
        m_editing->inspector().setReadOnly(driving);
    });
}

void MainWindow::toggleDriving() {
    m_actions.drive->setChecked(false);
    if (m_drive.isDriving()) {
        m_drive.stop();
        return;
    }
    m_task.start(tr("Preparing to drive"), [this, run = m_document.run(),
                                            from = m_document.cursor()](const Progress&) {
        const auto driver =
            std::make_shared<Driver>(within("Driving cannot start here", [&] { return Driver(run, from); }));
        return [=, this] {
            m_leaveDriven = [=, this] { m_document.open(run.recording(), run.edits(), from); };
            m_actions.leaveDriven->setVisible(true);
            m_drive.start(std::move(*driver));
        };
    });
}

void MainWindow::connectLayoutActions() {
    connect(m_actions.showInspector, &QAction::toggled, m_inspectorDock, &QWidget::setVisible);
    connect(m_actions.resetLayout, &QAction::triggered, this, [this] {
        m_actions.showInspector->setChecked(true);
        addDockWidget(Qt::RightDockWidgetArea, m_inspectorDock);
        resizeDocks({m_inspectorDock}, {m_editing->inspector().sizeHint().width()}, Qt::Horizontal);
        m_workspace->resetLayout();
    });
}

void MainWindow::open(const std::string& location, const EditArguments& edits, FrameIndex frame) {
    m_task.start(tr("Opening"), [=, this](const Progress& progress) -> BackgroundTask::Sequel {
        Opened opened = openFrames(location, progress);
        const EditList resolved = within(location, [&] { return edits.resolve(opened.recording); });
        Source& source = opened.recording.source;
        source.evidence = weighEvidence(opened);
        if (frame >= opened.recording.frameCount)
            source.warnings.push_back("there is no frame " + std::to_string(frame) +
                                      ", so the last one is shown");
        return [=, this, recording = std::make_shared<const Recording>(std::move(opened.recording))] {
            m_location = location;
            m_actions.leaveDriven->setVisible(false);
            if (!location.starts_with(demoPrefix))
                recent_files::add(QFile::decodeName(location.c_str()));
            m_document.open(recording, resolved, frame);
        };
    });
}

void MainWindow::exportTrace(const std::string& path) {
    m_task.start(tr("Exporting"), [this, path, source = m_location,
                                   run = m_document.run()](const Progress& progress) {
        requireOtherFile(path, source);
        saveTrace(within(path + " was not written", [&] { return recordRun(*run.recording(), run.edits()); }),
                  path, progress);
        return [this, path] { m_status->showNote(tr("Wrote %1").arg(QFileInfo(toQt(path)).fileName())); };
    });
}

void MainWindow::browse() {
    const QString path = QFileDialog::getOpenFileName(this, tr("Open"), lastFolder(),
                                                      tr("Replays and traces (*.slp *.csv);;All files (*)"));
    if (!path.isEmpty())
        open(toPath(path));
}

void MainWindow::askWhereToExport() {
    const QString name =
        QFileInfo(toQt(m_document.recording().source.name).replace(':', '-')).completeBaseName();
    const QString path = QFileDialog::getSaveFileName(
        this, tr("Export Trace"), QDir(lastFolder()).filePath(name + "-run.csv"), tr("Traces (*.csv)"));
    if (!path.isEmpty())
        exportTrace(toPath(path));
}

void MainWindow::fillRecentMenu() {
    QMenu& menu = *m_actions.recent;
    menu.clear();
    const QStringList paths = recent_files::list();
    for (const QString& path : paths)
        menu.addAction(QString(path).replace('&', "&&"), this, [this, path] { open(toPath(path)); });
    menu.addSeparator();
    menu.addAction(tr("Clear This List"), &recent_files::clear)->setEnabled(!paths.isEmpty());
}

void MainWindow::showOpened() {
    setWindowTitle(toQt(m_document.recording().source.name).replace("[*]", "[*][*]") + " – camscope");
    m_problem->hide();
    m_actions.setMode(Actions::Mode::Viewing);
    m_inspectorDock->setVisible(m_actions.showInspector->isChecked());
    if (m_pages->currentWidget() != m_workspace) {
        m_pages->currentWidget()->deleteLater();
        m_pages->setCurrentIndex(m_pages->addWidget(m_workspace));
    }
    m_workspace->setFocus();
}

void MainWindow::showFault() {
    if (const auto& fault = m_document.run().fault())
        m_fault->showMessage(
            tr("The rig stops at %1. Change that value, or undo the edit.").arg(toQt(fault->message)),
            tr("Go to That Frame"));
    else
        m_fault->hide();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    open(toPath(droppedFile(*event->mimeData())));
    event->acceptProposedAction();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    if (m_document.isOpen()) {
        settings.setValue("window/state", saveState());
        settings.setValue("window/inspector", m_actions.showInspector->isChecked());
        m_workspace->saveLayout(settings);
    }
    QMainWindow::closeEvent(event);
}

} // namespace camscope
