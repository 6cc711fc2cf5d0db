#include "app/window/main_window.h"

#include "app/window/editing/bookmark_controller.h"
#include "app/window/editing/edit_list_controller.h"
#include "app/window/editing/fit_controller.h"
#include "app/window/editing/gizmo_controller.h"
#include "app/window/editing/inspector_controller.h"
#include "app/window/files/export_controller.h"
#include "app/window/files/picture_controller.h"
#include "app/window/files/recent_files.h"
#include "app/window/files/session_controller.h"
#include "app/window/melee/game_controller.h"
#include "app/window/melee/patch_controller.h"
#include "app/window/melee/replays_controller.h"
#include "app/window/sources/drive_controller.h"
#include "app/window/sources/guest_controller.h"
#include "app/window/sources/live_controller.h"
#include "app/window/sources/sources_controller.h"
#include "app/window/status_line.h"
#include "app/window/viewing/analysis_controller.h"
#include "app/window/viewing/compare_controller.h"
#include "app/window/viewing/scene_controller.h"
#include "app/window/viewing/timeline_controller.h"
#include "app/window/workspace.h"
#include "core/formats/demo.h"
#include "widgets/common/banner.h"
#include "widgets/common/live_bar.h"
#include "widgets/common/pane.h"
#include "widgets/common/theme.h"
#include "widgets/common/welcome_page.h"
#include "widgets/compare/source_list.h"
#include "widgets/dialogs/shortcut_sheet.h"
#include "widgets/inspector/inspector.h"

#include <QApplication>
#include <QDockWidget>
#include <QDropEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace camscope {
namespace {

QString droppedFile(const QMimeData& data) {
    return data.urls().value(0).toLocalFile();
}

/// `widgets` one over another. The last takes all the spare height.
QWidget* makeColumn(std::initializer_list<QWidget*> widgets) {
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    layout->setStretch(layout->count() - 1, 1);
    return column;
}

} // namespace

MainWindow::MainWindow()
    : m_store(m_document), m_actions(*this), m_workspace(new Workspace(m_actions)),
      m_pages(new QStackedWidget), m_dock(new QDockWidget(tr("Sources"))) {
    setWindowTitle("camscope");
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setStatusBar(new StatusLine(m_document, m_actions));
    m_actions.enableFor(m_document);

    // Those that add tabs do so in this order.
    addController<SessionController>(*this, m_store);
    addController<SceneController>(*m_workspace);
    addController<TimelineController>(*m_workspace);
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
    addMeleeControllers();
    makeCentre();
    makeDock();
    connectActions();
    connect(&m_document, &Document::opened, this, &MainWindow::showOpened);

    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(8, 40)));
    restoreState(settings.value("window/state").toByteArray());
    m_workspace->restoreLayout(settings);
    m_actions.showInspector->setChecked(settings.value("window/inspector", true).toBool());
    m_dock->hide();
}

QWidget* MainWindow::makeWelcomePage() {
    QList<WelcomePage::Entry> demos;
    QList<WelcomePage::Entry> guestDemos;
    for (const DemoInfo& demo : allDemos())
        (demo.hasGuest ? guestDemos : demos)
            .append({toQt(demo.location), toQt(demo.title), toQt(demo.watch)});
    auto* welcome = new WelcomePage(demos, guestDemos, recent_files::list());
    connect(welcome, &WelcomePage::chosen, this,
            [this](const QString& location) { controller<SessionController>().open({toPath(location)}); });
    connect(welcome, &WelcomePage::browseRequested, m_actions.open, &QAction::trigger);
    return welcome;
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
    m_pages->addWidget(makeWelcomePage());
    // Until something is open it is in no layout, where its size would be the welcome page's least.
    m_workspace->setParent(this);
    m_workspace->hide();
    setCentralWidget(makeColumn({liveBar, problem, fault, guestStop, m_pages}));
    addController<LiveController>(*liveBar);
    addController<GuestController>(*m_workspace, *guestStop);
    connectBanners(problem, fault);
}

void MainWindow::makeDock() {
    auto* sources = new SourceList;
    addController<SourcesController>(*sources);
    m_dock->setObjectName("inspectorDock");
    m_dock->setTitleBarWidget(makePane(tr("Sources"), {m_actions.addSource}, new QWidget));
    m_dock->setWidget(makeColumn({sources, makePane(tr("Inspector"), {}, &m_workspace->inspector())}));
    m_dock->setFeatures(QDockWidget::DockWidgetMovable);
    m_dock->setAllowedAreas(Qt::LeftDockWidgetArea | Qt::RightDockWidgetArea);
    addDockWidget(Qt::RightDockWidgetArea, m_dock);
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
    connect(&controller<GameController>(), &GameController::openRequested, this,
            [this](const QString& location) { controller<SessionController>().open({toPath(location)}); });
    controller<SessionController>().divert([this](const QString& path) {
        return controller<GameController>().takeOpened(path) || controller<ReplaysController>().take({path});
    });
}

void MainWindow::connectActions() {
    connect(m_actions.quit, &QAction::triggered, this, &QWidget::close);
    connect(m_actions.showInspector, &QAction::toggled, m_dock, &QWidget::setVisible);
    connect(m_actions.resetLayout, &QAction::triggered, this, [this] {
        m_actions.showInspector->setChecked(true);
        addDockWidget(Qt::RightDockWidgetArea, m_dock);
        resizeDocks({m_dock}, {m_workspace->inspector().sizeHint().width()}, Qt::Horizontal);
        m_workspace->resetLayout();
    });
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
    m_dock->setVisible(m_actions.showInspector->isChecked());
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
    if (m_dock->isVisible() && m_dock->geometry().contains(event->position().toPoint())) {
        for (const QString& path : paths) {
            if (!controller<ReplaysController>().take({path}))
                controller<SourcesController>().add(path);
        }
    } else if (!paths.isEmpty() && !controller<ReplaysController>().take(paths)) {
        controller<SessionController>().open({toPath(paths.front()), toPath(paths.value(1))});
    }
    event->acceptProposedAction();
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
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    if (m_document.isOpen()) {
        settings.setValue("window/state", saveState());
        settings.setValue("window/inspector", m_actions.showInspector->isChecked());
        m_workspace->saveLayout(settings);
    }
}

} // namespace camscope
