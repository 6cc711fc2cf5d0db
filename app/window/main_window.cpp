#include "app/window/main_window.h"

#include "app/window/context_menu_controller.h"
#include "app/window/editing/bookmark_controller.h"
#include "app/window/editing/edit_list_controller.h"
#include "app/window/editing/fit_controller.h"
#include "app/window/editing/gizmo_controller.h"
#include "app/window/editing/hint_controller.h"
#include "app/window/editing/inspector_controller.h"
#include "app/window/files/export_controller.h"
#include "app/window/files/picture_controller.h"
#include "app/window/files/session_controller.h"
#include "app/window/files/welcome_controller.h"
#include "app/window/layout_controller.h"
#include "app/window/melee/game_controller.h"
#include "app/window/melee/patch_controller.h"
#include "app/window/melee/replays_controller.h"
#include "app/window/sources/drive_controller.h"
#include "app/window/sources/guest_controller.h"
#include "app/window/sources/level_controller.h"
#include "app/window/sources/live_controller.h"
#include "app/window/sources/program_controller.h"
#include "app/window/sources/sources_controller.h"
#include "app/window/status_line.h"
#include "app/window/viewing/analysis_controller.h"
#include "app/window/viewing/compare_controller.h"
#include "app/window/viewing/problem_controller.h"
#include "app/window/viewing/scene_controller.h"
#include "app/window/viewing/timeline_controller.h"
#include "app/window/workspace.h"
#include "widgets/common/banner.h"
#include "widgets/common/live_bar.h"
#include "widgets/common/pane.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/compare/source_list.h"
#include "widgets/dialogs/manual_viewer.h"
#include "widgets/dialogs/shortcut_sheet.h"

#include <QApplication>
#include <QDropEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace camscope {
namespace {

QString droppedFile(const QMimeData& data) {
    return data.urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow()
    : m_store(m_document), m_actions(*this), m_workspace(new Workspace(m_actions)),
      m_pages(new QStackedWidget) {
    setWindowTitle("camscope");
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setStatusBar(new StatusLine(m_document, m_actions));
    m_actions.enableFor(m_document);

    // Those that add tabs do so in this order.
    addController<SessionController>(*this, m_store);
    addController<SceneController>(*m_workspace);
    addController<TimelineController>(*m_workspace);
    addController<ProblemController>(*m_workspace);
    addController<AnalysisController>(*m_workspace);
    addController<CompareController>(*m_workspace);
    addController<InspectorController>(*m_workspace);
    addController<GizmoController>(*m_workspace);
    addController<EditListController>(*m_workspace);
    addController<BookmarkController>(*m_workspace);
    addController<DriveController>(*m_workspace);
    addController<PictureController>(*m_workspace);
    addController<FitController>(*this);
    addController<ExportController>(*this);
    addController<SourcesController>(m_workspace->sources());
    addController<HintController>(*m_workspace);
    addController<ContextMenuController>(*m_workspace);
    addMeleeControllers();
    addController<LevelController>(*this);
    makeCentre();
    addController<LayoutController>(*m_workspace);
    connectActions();
    connect(&m_document, &Document::opened, this, &MainWindow::showOpened);

    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(8, 40)));
}

void MainWindow::makeCentre() {
    const auto makeBanner = [](const QString& name) {
        auto* banner = new Banner;
        banner->setAccessibleName(name);
        return banner;
    };
    auto* liveBar = new LiveBar;
    Banner* problem = makeBanner(tr("Problem"));
    Banner* fault = makeBanner(tr("Fault"));
    Banner* guestStop = makeBanner(tr("Guest"));
    Banner* programStop = makeBanner(tr("Program"));
    addController<WelcomeController>(*m_pages);
    connect(
        &controller<WelcomeController>(), &WelcomeController::chosen, this,
        [this](const QString& location) { controller<SessionController>().open({location.toStdString()}); });
    // Until something is open it is in no layout, where its size would be the welcome page's least.
    m_workspace->setParent(this);
    m_workspace->hide();
    setCentralWidget(makeColumn({liveBar, problem, fault, guestStop, programStop, m_pages}));
    addController<LiveController>(*liveBar);
    addController<GuestController>(*m_workspace, *guestStop);
    addController<ProgramController>(*m_workspace, *programStop);
    connectBanners(problem, fault);
}

void MainWindow::connectBanners(Banner* problem, Banner* fault) {
    connect(&m_document, &Document::problemReported, problem,
            [problem](const QString& message) { problem->showMessage(message); });
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, problem, &QWidget::hide);
    connect(&m_document.active(), &ActiveRun::advanced, fault, [this, fault] {
        if (const auto& stop = m_document.run().fault())
            fault->showMessage(
                tr("The rig stops at %1. Change that value, or undo the edit.").arg(toQt(stop->message)),
                tr("Go to That Frame"));
        else
            fault->hide();
    });
    connect(fault, &Banner::remedyChosen, this,
            [this] { m_document.view().setCursor(m_document.run().computed()); });
}

void MainWindow::addMeleeControllers() {
    addController<GameController>(*this);
    addController<PatchController>(*this);
    addController<ReplaysController>(*this);
    connect(
        &controller<GameController>(), &GameController::openRequested, this,
        [this](const QString& location) { controller<SessionController>().open({location.toStdString()}); });
    controller<SessionController>().divert([this](const QString& path) {
        return controller<GameController>().takeOpened(path) || controller<ReplaysController>().take({path});
    });
}

void MainWindow::connectActions() {
    connect(m_actions.quit, &QAction::triggered, this, &QWidget::close);
    connect(m_actions.close, &QAction::triggered, this, [this] {
        controller<SessionController>().confirmThen([this] {
            m_mayClose = m_wantsAnother = true;
            QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        });
    });
    m_actions.themes.at(static_cast<int>(theme::chosen()))->setChecked(true);
    for (int i = 0; i < m_actions.themes.size(); ++i)
        connect(m_actions.themes[i], &QAction::triggered, this,
                [i] { theme::choose(static_cast<theme::Choice>(i)); });
    connect(m_actions.manual, &QAction::triggered, this, [this] { (new ManualViewer(this))->show(); });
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

void MainWindow::showOpened() {
    if (m_pages->currentWidget() != m_workspace) {
        m_pages->currentWidget()->deleteLater();
        m_pages->setCurrentIndex(m_pages->addWidget(m_workspace));
    }
    m_workspace->setFocus();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    paths = controller<GameController>().takeDropped(paths);
    if (m_workspace->isOverSources(m_workspace->mapFrom(this, event->position().toPoint()))) {
        for (const QString& path : paths) {
            if (!controller<ReplaysController>().take({path}))
                controller<SourcesController>().add(path);
        }
    } else if (!paths.isEmpty() && !controller<ReplaysController>().take(paths)) {
        openDropped(paths);
    }
    event->acceptProposedAction();
}

void MainWindow::openDropped(const QStringList& paths) {
    std::vector<std::string> recordings;
    std::vector<std::string> meshes;
    for (const QString& path : paths)
        (namesMesh(path.toStdString()) ? meshes : recordings).push_back(path.toStdString());
    if (recordings.empty() && m_document.isOpen()) {
        controller<LevelController>().add(meshes);
        return;
    }
    // With nothing to be the level of, a glTF file is opened for its camera.
    if (recordings.empty())
        recordings.swap(meshes);
    recordings.resize(2);
    controller<SessionController>().open({.file = recordings[0], .other = recordings[1], .levels = meshes});
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_mayClose) {
        controller<SessionController>().confirmThen([this] {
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
    QSettings().setValue("window/geometry", saveGeometry());
    m_workspace->saveLayout();
}

} // namespace camscope
