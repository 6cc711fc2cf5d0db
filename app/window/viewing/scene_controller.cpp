#include "app/window/viewing/scene_controller.h"

#include "app/window/actions.h"
#include "app/window/workspace.h"
#include "scenes/lens_view.h"
#include "scenes/world_view.h"
#include "widgets/common/layer_menu.h"
#include "widgets/common/legend_bar.h"
#include "widgets/compare/explanation_panel.h"
#include "widgets/compare/source_panel.h"
#include "widgets/inspector/inspector.h"

#include <QTabWidget>

namespace camscope {

SceneController::SceneController(Document& document, const Actions& actions, Workspace& workspace)
    : m_document(document), m_actions(actions), m_workspace(workspace), m_source(new SourcePanel) {
    QTabWidget& notes = workspace.notes();
    notes.setTabToolTip(notes.insertTab(0, m_source, tr("Source")),
                        tr("What is on screen, and how it is known"));
    m_sourceRefresh.setSingleShot(true);
    m_sourceRefresh.setInterval(1000);
    connect(&m_sourceRefresh, &QTimer::timeout, this, &SceneController::describeSources);
    connect(&workspace.explanation(), &ExplanationPanel::ruleChosen, this,
            [this](const std::optional<Rule>& rule) {
                m_highlight =
                    rule && rule->layer ? std::optional(Style{*rule->layer, {}, rule->owner}) : std::nullopt;
                m_workspace.inspector().setHighlightedFields(rule ? rule->fields : std::vector<FieldId>());
                showScene();
            });
    connect(&workspace.world(), &SceneView::picked, &document.view(), &ViewState::select);
    connect(&workspace.lens(), &SceneView::picked, &document.view(), &ViewState::select);
    connectDocument();
    connectActions();
}

void SceneController::connectDocument() {
    const ActiveRun* active = &m_document.active();
    connect(active, &ActiveRun::restarted, this, &SceneController::showRecording);
    connect(active, &ActiveRun::snapshotChanged, this, &SceneController::showSnapshot);
    connect(active, &ActiveRun::extended, this, [this] {
        if (!m_sourceRefresh.isActive())
            m_sourceRefresh.start();
    });
    connect(active, &ActiveRun::advanced, this, [this] {
        if (m_document.run().finished() && !std::exchange(m_knowsEyePath, true))
            m_workspace.world().setEyePath(eyePathOf(m_document.run()));
    });
    connect(&m_document.analysis(), &AnalysisScheduler::resultChanged, this, &SceneController::showOverlays);
    connect(&m_document.view(), &ViewState::selectionChanged, this, &SceneController::showScene);
    connect(&m_document.view(), &ViewState::storing, this, &SceneController::storeView);
    connect(&m_document.view(), &ViewState::restored, this, &SceneController::restoreView);
}

void SceneController::connectActions() {
    WorldView* world = &m_workspace.world();
    const auto turnsTo = [world](QAction* action, Orbit::Angle angle) {
        connect(action, &QAction::triggered, world, [world, angle] { world->turnTo(angle); });
    };
    turnsTo(m_actions.obliqueView, Orbit::Angle::Oblique);
    turnsTo(m_actions.frontView, Orbit::Angle::Front);
    turnsTo(m_actions.topView, Orbit::Angle::Top);
    connect(m_actions.frameSelection, &QAction::triggered, world, &WorldView::frameSelection);
    connect(m_actions.frameAll, &QAction::triggered, world, &WorldView::frameAll);
    connect(m_actions.follow, &QAction::toggled, world, &WorldView::setFollowing);
    connect(m_actions.layers, &LayerMenu::hiddenChanged, this, &SceneController::showScene);
    connect(m_actions.showSource, &QAction::triggered, this, [this] { m_workspace.reveal(m_source); });
    connect(m_actions.deselect, &QAction::triggered, this, [this] {
        m_document.view().select(std::nullopt);
        m_workspace.explanation().setCurrentRow(-1);
        m_workspace.setFocus();
    });
}

void SceneController::storeView(SavedView& view) const {
    view.world = m_workspace.world().viewpoint();
    view.follows = m_actions.follow->isChecked();
    for (const Layer& layer : m_actions.layers->hidden())
        view.hiddenLayers.emplace_back(layer.name);
    std::ranges::sort(view.hiddenLayers);
}

void SceneController::restoreView(const SavedView& view) {
    m_actions.layers->hideOnly(view.hiddenLayers);
    m_actions.follow->setChecked(view.follows);
    m_awaitedViewpoint = view.world;
    showScene();
}

void SceneController::showRecording(Opening opening) {
    describeSources();
    if (opening == Opening::InPlace) {
        showSnapshot();
        return;
    }
    const CameraModel& camera = m_document.run().camera();
    m_actions.layers->setLayers(camera.layers());
    m_hasSecond = false;
    m_awaitedViewpoint.reset();
    m_actions.follow->setChecked(camera.info().worldFollows);
    m_workspace.reveal(m_source);
    showSnapshot();
    m_workspace.world().reset();
    m_knowsEyePath = false;
}

void SceneController::showOverlays() {
    const auto& b = m_document.analysis().result().b;
    if (!std::exchange(m_hasSecond, b.has_value()) && b &&
        b->recording->source.provenance != Provenance::Emulated &&
        b->recording->source.name != m_document.recording().source.name)
        m_workspace.reveal(&m_workspace.explanation());
    describeSources();
    showSnapshot();
}

void SceneController::showLegend(const OverlayRuns& overlays) {
    const Recording& recording = m_document.recording();
    std::vector<LegendEntry> legend = recording.camera().legend();
    if (overlays.second)
        legend.insert(legend.begin() + 1, common::secondCamera);
    if (overlays.unedited)
        legend.insert(legend.begin() + 1, common::ghost);
    for (const Lane& lane : recording.source.lanes) {
        if (!lane.spans.empty() && std::ranges::count(legend, lane.spans.front().mark.legendEntry) == 0)
            legend.push_back(lane.spans.front().mark.legendEntry);
    }
    if (std::exchange(m_legendEntries, legend) != legend)
        m_workspace.legend().setEntries(std::move(legend));
}

void SceneController::describeSources() {
    const Recording& a = m_document.recording();
    const auto& b = m_document.analysis().result().b;
    m_source->setRecordings(a,
                            b && b->recording->source.name != a.source.name ? b->recording.get() : nullptr);
}

void SceneController::showSnapshot() {
    const FrameSnapshot& snapshot = *m_document.snapshot();
    const OverlayRuns overlays = m_document.isDriving() ? OverlayRuns() : m_document.analysis().overlays();
    const std::shared_ptr<const FrameSnapshot> second = overlays.secondAt(snapshot.frame);
    m_shapes = std::make_shared<const Shapes>(overlays.shapesOf(snapshot, second.get()));
    showLegend(overlays);
    m_workspace.explanation().setSnapshots(m_document.snapshot(), second);
    m_workspace.inspector().setSecondSnapshot(second);
    m_workspace.lens().setCaption(
        snapshot.stopped ? QStringList{tr("The rig has stopped: this is its last view")} : QStringList());
    showScene();
}

void SceneController::showScene() {
    const FrameSnapshot& snapshot = *m_document.snapshot();
    const Scene scene{m_shapes,
                      snapshot.camera().lens(snapshot.after),
                      snapshot.camera().info().axes,
                      m_document.view().selection(),
                      m_actions.layers->hidden(),
                      snapshot.camera().info().worldFollows,
                      m_highlight};
    m_workspace.world().setScene(scene);
    m_workspace.lens().setScene(scene);
    // A view that follows the look-at moves on from the scene that it was set in.
    if (m_awaitedViewpoint && snapshot.frame == m_document.view().cursor())
        m_workspace.world().setViewpoint(std::exchange(m_awaitedViewpoint, std::nullopt));
}

} // namespace camscope
