#include "app/window/main_window.h"

#include "app/sources/attaching.h"
#include "app/sources/emulating.h"
#include "app/window/analysis_panels.h"
#include "app/window/comparing.h"
#include "app/window/editing.h"
#include "app/window/keeping.h"
#include "app/window/pictures.h"
#include "app/window/recent_files.h"
#include "app/window/status_line.h"
#include "app/window/tuning_panels.h"
#include "app/window/workspace.h"
#include "camscope/model/simulate.h"
#include "core/formats/demo.h"
#include "core/model/run/driver.h"
#include "widgets/common/banner.h"
#include "widgets/common/live_bar.h"
#include "widgets/common/theme.h"
#include "widgets/common/welcome_page.h"
#include "widgets/dialogs/shortcut_sheet.h"
#include "widgets/inspector/inspector.h"

#include <QApplication>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace camscope {
namespace {

QString droppedFile(const QMimeData& data, int place = 0) {
    return data.urls().value(place).toLocalFile();
}

} // namespace

MainWindow::MainWindow()
    : m_actions(*this, m_document.undoStack()), m_files(m_task),
      m_fileMenu(*this, m_actions, m_document, m_files, m_exportTask), m_drive(m_document),
      m_problem(new Banner), m_fault(new Banner), m_guestStop(new Banner),
      m_workspace(new Workspace(m_document, m_actions)), m_pages(new QStackedWidget),
      m_editing(std::make_unique<Editing>(m_document, m_actions, *m_workspace)),
      m_analysis(
          std::make_unique<AnalysisPanels>(m_document, m_actions, *m_workspace, m_editing->inspector())),
      m_tuning(std::make_unique<TuningPanels>(*this, m_document, m_actions, *m_workspace,
                                              m_analysis->comparing())),
      m_keeping(std::make_unique<Keeping>(*this, m_actions, m_document, m_files, *m_workspace, *m_analysis)),
      m_pictures(std::make_unique<Pictures>(*this, m_document, m_workspace->world(),
                                            [this] { return m_analysis->comparing().companions(); })),
      m_emulating(std::make_unique<Emulating>(parts())),
      m_attaching(std::make_unique<Attaching>(parts(), m_keeping->saver())),
      m_inspectorDock(new QDockWidget(tr("Inspector"))), m_status(new StatusLine(m_document)) {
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

    connectFiles();
    connectMessages();
    connectPictures();
    connectDriving();
    connectLayoutActions();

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
    m_attaching.reset();
    m_emulating.reset();
    m_pictures.reset();
    m_keeping.reset();
    m_tuning.reset();
    m_analysis.reset();
    m_editing.reset();
    delete m_inspectorDock;
    delete m_workspace;
    delete m_status;
}

WindowParts MainWindow::parts() {
    return {
        *this, m_actions, m_document, m_files, *m_workspace, m_editing->inspector(), m_analysis->comparing()};
}

void MainWindow::makeCentre() {
    QList<WelcomePage::Entry> demos;
    QList<WelcomePage::Entry> guestDemos;
    for (const DemoInfo& demo : allDemos())
        (demo.hasGuest ? guestDemos : demos)
            .append({toQt(demo.location), toQt(demo.title), toQt(demo.watch)});
    auto* welcome = new WelcomePage(demos, guestDemos, recent_files::list());
    connect(welcome, &WelcomePage::chosen, this,
            [this](const QString& location) { m_fileMenu.open(location); });
    connect(welcome, &WelcomePage::browseRequested, &m_fileMenu, &FileMenu::browse);
    m_pages->addWidget(welcome);

    m_problem->setAccessibleName(tr("Problem"));
    m_fault->setAccessibleName(tr("Fault"));
    m_guestStop->setAccessibleName(tr("Guest"));
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_attaching->bar());
    column->addWidget(m_problem);
    column->addWidget(m_fault);
    column->addWidget(m_guestStop);
    column->addWidget(m_pages, 1);
    setCentralWidget(centre);
}

void MainWindow::connectFiles() {
    connect(&m_files, &Files::opened, this, [this] { m_actions.leaveDriven->setVisible(false); });
    connect(&m_files, &Files::secondOpened, this, [this] {
        Comparing& comparing = m_analysis->comparing();
        // A need not be the first file: in a saved drive it is the last.
        if (comparing.showsFile())
            m_files.setList({comparing.firstFile(), m_files.list().back()});
        comparing.compareWithLast(m_files.list());
    });
    m_files.guardWith([this](std::function<void()> replace) {
        m_drive.stop(); // What has been driven so far is work to ask about.
        m_keeping->saver().confirmThen(std::move(replace));
    });
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, &m_files, &Files::noteWorkChanged);
    connect(&m_files, &Files::reloaded, this, [this] {
        m_problem->hide();
        m_analysis->comparing().reload(m_files.list());
    });
    Comparing* comparing = &m_analysis->comparing();
    connect(&m_files, &Files::grew, this,
            [=, this](std::size_t file) { comparing->grow(m_files.list(), file); });
    connect(comparing, &Comparing::takeWanted, &m_files, &Files::showTake, Qt::QueuedConnection);
    connect(m_workspace, &Workspace::takeChosen, comparing, &Comparing::chooseTake);
    connect(&m_document, &Document::opened, this, &MainWindow::showOpened);
}

void MainWindow::connectMessages() {
    const auto showProblem = [this](const QString& message) { m_problem->showMessage(message); };
    for (BackgroundTask* task : {&m_task, &m_exportTask}) {
        m_status->watch(*task);
        connect(task, &BackgroundTask::failed, this, showProblem);
    }
    Saver& saver = m_keeping->saver();
    m_status->watch(saver.task());
    connect(&saver, &Saver::failed, this, showProblem);
    connect(&saver, &Saver::saved, this, [this](const QString& path) {
        m_problem->hide();
        m_status->showNote(tr("Saved %1").arg(QFileInfo(path).fileName()));
    });
    connect(m_tuning.get(), &TuningPanels::refused, this, showProblem);
    connect(m_tuning.get(), &TuningPanels::noted, m_status, &StatusLine::showNote);
    connect(m_emulating.get(), &Emulating::stopped, this,
            [this](const QString& problem) { m_guestStop->showMessage(problem); });
    connect(&m_emulating->worker(), &GuestWorker::progressed, m_status,
            [this](double share) { m_status->showProgress(tr("Emulating"), share); });
    connect(&m_emulating->worker(), &GuestWorker::finished, m_status, [this] { m_status->showNote({}); });
    connect(m_attaching.get(), &Attaching::refused, this, showProblem);
    connect(m_attaching.get(), &Attaching::attachedChanged, this, &MainWindow::enableActions);
    connect(m_pictures.get(), &Pictures::failed, this, showProblem);
    connect(m_pictures.get(), &Pictures::finished, m_status, &StatusLine::showNote);
    connect(&m_files, &Files::failed, this, showProblem);
    connect(&m_fileMenu, &FileMenu::refused, this, showProblem);
    connect(&m_drive, &DriveMode::faulted, this, showProblem);
    connect(m_editing.get(), &Editing::refused, this,
            [=](const QString& reason) { showProblem(tr("%1. Nothing was changed.").arg(reason)); });
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, m_problem, &QWidget::hide);
    connect(&m_document, &Document::runAdvanced, this, &MainWindow::showFault);
    connect(m_fault, &Banner::remedyChosen, this,
            [this] { m_document.setCursor(m_document.run().computed()); });
    connect(&m_analysis->comparing(), &Comparing::findingsChanged, this,
            [this] { m_status->setVerdict(m_analysis->comparing().findings().verdict()); });
    connect(&m_fileMenu, &FileMenu::exported, m_status, &StatusLine::showNote);
    connect(m_status, &StatusLine::warningsRequested, m_workspace, &Workspace::showSource);
    connect(m_actions.shortcuts, &QAction::triggered, this, [this] { showShortcutSheet(*menuBar(), this); });
    connect(m_actions.about, &QAction::triggered, this, [this] {
        QMessageBox::about(
            this, tr("About camscope"),
            tr("<b>camscope %1</b><br>A debugger for game cameras, under the MIT licence.<p>Its cameras "
               "equal reference traces from public ports and a decompilation. None has been checked "
               "against a console.")
                .arg(QApplication::applicationVersion()));
    });
}

void MainWindow::connectPictures() {
    connect(m_actions.savePicture, &QAction::triggered, m_pictures.get(), &Pictures::ask);
    connect(m_actions.copyWorld, &QAction::triggered, this, [this] { m_pictures->copy(ViewKind::World); });
    connect(m_actions.copyLens, &QAction::triggered, this, [this] { m_pictures->copy(ViewKind::Lens); });
}

void MainWindow::connectDriving() {
    connect(m_actions.drive, &QAction::triggered, this, &MainWindow::toggleDriving);
    connect(m_actions.deselect, &QAction::triggered, &m_drive, &DriveMode::stop);
    connect(m_actions.leaveDriven, &QAction::triggered, this, [this] {
        m_files.guarded([this] {
            m_actions.leaveDriven->setVisible(false);
            std::exchange(m_leaveDriven, {})();
        });
    });
    connect(&m_drive, &DriveMode::overlayChanged, m_workspace, &Workspace::setOverlay);

    connect(&m_drive, &DriveMode::drivingChanged, this, [this](bool driving) {
        m_actions.drive->setChecked(driving);
        m_actions.setMode(driving ? Actions::Mode::Driving : Actions::Mode::Viewing);
        for (QAction* action : {m_actions.emulate, m_actions.attach})
            action->setEnabled(!driving);
        m_workspace->setDriving(driving);
        m_editing->setLocked(driving);
        m_files.setPaused(driving);
        if (!driving && !m_analysis->comparing().showsFile())
            m_keeping->noteMadeHere(toQt(m_document.recording().source.name) + "-driven");
    });
}

void MainWindow::toggleDriving() {
    m_actions.drive->setChecked(false);
    if (m_drive.isDriving()) {
        m_drive.stop();
        return;
    }
    // A drive takes the edits into its recording, but not the other variants or the bookmarks.
    const Work& work = m_document.work();
    if (work.tuning.variants.size() > 1 || !work.bookmarks.empty())
        m_files.guarded([this] { startDriving(); });
    else
        startDriving();
}

void MainWindow::startDriving() {
    m_task.start(tr("Preparing to drive"), [this, run = m_document.run(),
                                            from = m_document.cursor()](const Progress&) {
        const auto driver =
            std::make_shared<Driver>(within("Driving cannot start here", [&] { return Driver(run, from); }));
        return [=, this] {
            m_leaveDriven = m_keeping->wayBack();
            m_actions.leaveDriven->setVisible(true);
            m_emulating->close();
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

void MainWindow::showOpened(Document::Opening opening) {
    enableActions();
    if (opening == Document::Opening::InPlace)
        return;

    m_problem->hide();
    m_inspectorDock->setVisible(m_actions.showInspector->isChecked());
    if (m_pages->currentWidget() != m_workspace) {
        m_pages->currentWidget()->deleteLater();
        m_pages->setCurrentIndex(m_pages->addWidget(m_workspace));
    }
    m_workspace->setFocus();
}

void MainWindow::enableActions() {
    if (!m_document.isOpen() || m_drive.isDriving())
        return;
    m_actions.setMode(Actions::Mode::Viewing);
    const bool hasRig = canSimulate(m_document.recording());
    const bool isLive = m_attaching->isAttached();
    m_actions.exportRange->setEnabled(hasRig);
    // These would put something else in the place of a game that is still being recorded.
    m_actions.drive->setEnabled(hasRig && !isLive);
    for (QAction* action : {m_actions.compareWith, m_actions.emulate, m_actions.fit})
        action->setEnabled(!isLive);
    m_editing->setLocked(false);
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
    m_fileMenu.open(droppedFile(*event->mimeData()), droppedFile(*event->mimeData(), 1));
    event->acceptProposedAction();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_mayClose) {
        m_files.guarded([this] {
            m_mayClose = true;
            // After a question this is a later call, and the first request has been turned down.
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        });
    }
    event->setAccepted(m_mayClose);
    if (m_mayClose)
        saveLayout();
}

void MainWindow::saveLayout() const {
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    if (m_document.isOpen()) {
        settings.setValue("window/state", saveState());
        settings.setValue("window/inspector", m_actions.showInspector->isChecked());
        m_workspace->saveLayout(settings);
    }
}

} // namespace camscope
