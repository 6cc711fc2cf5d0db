#include "app/window/viewing/scene_controller.h"

#include "app/window/actions.h"
#include "app/window/workspace.h"
#include "core/model/camera/eye_path.h"
#include "scenes/world_view.h"
#include "widgets/common/layer_menu.h"
#include "widgets/common/legend_bar.h"
#include "widgets/compare/explanation_panel.h"
#include "widgets/compare/source_panel.h"
#include "widgets/inspector/inspector.h"

namespace camscope {
namespace {

LensPair::Picture pictureOf(Scene scene, const FrameSnapshot& snapshot, const QString& title) {
    LensPair::Picture picture{std::move(scene), title};
    if (snapshot.stopped)
        picture.notes << SceneController::tr("The rig has stopped: this is its last view");
    if (const CameraInfo& info = snapshot.camera().info(); !info.knowsDirection) {
        picture.notes << (info.knowsEye
                              ? SceneController::tr("The log does not say which way the camera faces")
                              : SceneController::tr("The log has no camera"));
        const Lens lens = picture.scene.lens;
        picture.scene = {};
        picture.scene.lens = lens;
        picture.scene.hidden.insert(common::gridLayer);
    }
    return picture;
}

} // namespace

SceneController::SceneController(Document& document, const Actions& actions, Workspace& workspace)
    : m_document(document), m_actions(actions), m_workspace(workspace), m_source(new SourcePanel),
      m_tracing(document.jobs()) {
    workspace.addPanel(m_source, {"source", tr("Source"), tr("What is on screen, and how it is known")});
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
    for (const SceneView* view : std::initializer_list<SceneView*>{
             &workspace.world(), &workspace.lenses().first(), &workspace.lenses().second()}) {
        connect(view, &SceneView::picked, &document.view(), &ViewState::select);
        connect(view, &SceneView::levelPicked, this, [this](const std::optional<LevelHit>& hit) {
            if (std::exchange(m_levelPick, hit) || hit)
                showSnapshot();
        });
    }
    connect(&document, &Document::changed, this, &SceneController::followLevels);
    connect(&workspace.world(), &SceneView::frameChosen, &document.view(), &ViewState::setCursor);
    connect(&workspace.legend(), &LegendBar::switched, actions.layers, &LayerMenu::switchLayers);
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
    for (int i = 0; i < m_actions.lensModes.size(); ++i) {
        connect(m_actions.lensModes[i], &QAction::triggered, this, [this, i] {
            m_workspace.lenses().setMode(static_cast<LensPair::Mode>(i));
            showSnapshot();
        });
    }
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
    showLayers();
    m_tracing.cancel();
    m_path.reset();
    m_legend = {};
    m_awaitedViewpoint.reset();
    m_actions.follow->setChecked(camera.info().worldFollows);
    showSnapshot();
    m_workspace.world().reset();
    m_knowsEyePath = false;
}

void SceneController::showLayers() {
    std::vector<Layer> layers = m_document.run().camera().layers();
    if (!m_document.contents().levels.empty())
        layers.insert(layers.end(), {contacts::levelLayer, contacts::contactsLayer});
    m_actions.layers->setLayers(layers);
}

void SceneController::followLevels() {
    if (std::exchange(m_levels, m_document.contents().levels) == m_document.contents().levels)
        return;
    SavedView view;
    storeView(view);
    showLayers();
    m_actions.layers->hideOnly(view.hiddenLayers);
    m_levelPick.reset();
    showSnapshot();
}

void SceneController::showOverlays() {
    describeSources();
    showSnapshot();
    const AnalysisResult& result = m_document.analysis().result();
    if (!result.a)
        return;
    m_tracing.start({}, [this, a = *result.a, events = result.events](const Job& job) {
        return [this,
                path = std::make_shared<const EyePath>(EyePath::of(*a.runnable, a.edits, events, job.stop))] {
            m_path = path;
            showScene();
        };
    });
}

void SceneController::describeSources() {
    const RecordingPtr& a = m_document.run().recording();
    const auto& b = m_document.analysis().result().b;
    m_source->setRecordings(a, b && b->recording->source.name != a->source.name ? b->recording : nullptr);
}

void SceneController::showSnapshot() {
    const FrameSnapshot& snapshot = *m_document.snapshot();
    m_overlays = m_document.isDriving() ? OverlayRuns{.levels = m_levels} : m_document.analysis().overlays();
    const std::shared_ptr<const FrameSnapshot> second = m_overlays.secondAt(snapshot.frame);
    const bool needsOther = m_workspace.lenses().mode() != LensPair::Mode::Own;
    m_other = !needsOther ? nullptr : second ? second : m_overlays.otherAt(snapshot.frame);
    Shapes shapes = m_overlays.shapesOf(snapshot, second.get());
    if (m_levelPick)
        contacts::addPick(shapes, *m_levelPick);
    m_shapes = std::make_shared<const Shapes>(std::move(shapes));
    m_legend.learnFrom(*m_shapes);
    m_workspace.explanation().setSnapshots(m_document.snapshot(), second);
    m_workspace.inspector().setSecondSnapshot(second);
    showScene();
}

void SceneController::showLenses(const Scene& scene) {
    LensPair& lenses = m_workspace.lenses();
    const FrameSnapshot& snapshot = *m_document.snapshot();
    const bool wasPair = !lenses.second().isHidden();
    LensPair::Picture own = pictureOf(scene, snapshot, {});
    if (!m_other) {
        if (m_overlays.second && lenses.mode() != LensPair::Mode::Own)
            own.title = tr("A, as B has no such frame");
        lenses.setPictures(own, std::nullopt);
    } else {
        const bool hasB = m_overlays.second != nullptr;
        const LensPair::Picture other =
            pictureOf(seenThrough(scene, snapshot, *m_other), *m_other, hasB ? tr("B") : tr("Unedited"));
        own.title = hasB ? tr("A") : tr("Edited");
        own.scene.hidden = other.scene.hidden;
        if (lenses.mode() == LensPair::Mode::Other)
            lenses.setPictures(other, std::nullopt);
        else
            lenses.setPictures(hasB ? own : other, hasB ? other : own);
    }
    if (std::exchange(m_shownMode, lenses.mode()) != lenses.mode() || wasPair == lenses.second().isHidden())
        m_workspace.fit();
}

void SceneController::showScene() {
    const FrameSnapshot& snapshot = *m_document.snapshot();
    Scene scene{m_shapes,
                snapshot.camera().lens(snapshot.after),
                snapshot.camera().info().axes,
                m_document.view().selection(),
                m_actions.layers->hidden(),
                snapshot.camera().info().worldFollows,
                m_highlight};
    scene.path = m_document.isDriving() ? nullptr : m_path;
    scene.frame = snapshot.frame;
    m_workspace.world().setScene(scene);
    showLenses(scene);
    m_workspace.legend().setItems(m_legend.itemsFor(*snapshot.recording, m_overlays, scene.hidden));
    // A view that follows the look-at moves on from the scene that it was set in.
    if (m_awaitedViewpoint && snapshot.frame == m_document.view().cursor())
        m_workspace.world().setViewpoint(std::exchange(m_awaitedViewpoint, std::nullopt));
}

} // namespace camscope
