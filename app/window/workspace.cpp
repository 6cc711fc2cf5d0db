#include "app/window/workspace.h"

#include "app/window/actions.h"
#include "app/window/layer_menu.h"
#include "core/formats/session/session.h"
#include "scenes/lens_view.h"
#include "scenes/world_view.h"
#include "widgets/common/legend_bar.h"
#include "widgets/common/pane.h"
#include "widgets/common/theme.h"
#include "widgets/compare/explanation_panel.h"
#include "widgets/compare/source_panel.h"
#include "widgets/timeline/timeline.h"
#include "widgets/timeline/transport_bar.h"

#include <QSettings>
#include <QTabWidget>
#include <QVBoxLayout>

namespace camscope {

Workspace::Workspace(Document& document, const Actions& actions, QWidget* parent)
    : QSplitter(Qt::Vertical, parent), m_document(document), m_actions(actions), m_playback(document),
      m_world(new WorldView), m_lens(new LensView), m_legend(new LegendBar), m_source(new SourcePanel),
      m_explanation(new ExplanationPanel), m_notes(new QTabWidget), m_bottomTabs(new QTabWidget),
      m_timeline(new Timeline),
      m_transport(new TransportBar(
          {actions.first, actions.previous, actions.play, actions.next, actions.last, actions.loop},
          {actions.zoomOut, actions.zoomIn, actions.zoomAll})),
      m_across(new QSplitter), m_lensAndNotes(new QSplitter(Qt::Vertical)) {
    m_notes->addTab(m_source, tr("Source"));
    m_notes->addTab(m_explanation, tr("Why"));
    m_notes->setTabToolTip(0, tr("What is on screen, and how it is known"));
    m_notes->setTabToolTip(1, tr("The rules that acted on this frame"));
    m_lensAndNotes->addWidget(makePane(tr("Lens"), {}, m_lens));
    m_lensAndNotes->addWidget(m_notes);
    m_across->addWidget(makePane(tr("World"),
                                 {actions.obliqueView, actions.frontView, actions.topView, nullptr,
                                  actions.frameSelection, actions.follow},
                                 m_world, m_legend));
    m_across->addWidget(m_lensAndNotes);
    addWidget(m_across);
    addWidget(m_bottomTabs);
    addWidget(makeTimelinePane());
    setStretchFactor(0, 1);
    setChildrenCollapsible(false);
    // The shelf needs only the height of the tab that is showing, which matters on a small screen.
    connect(m_bottomTabs, &QTabWidget::currentChanged, this, [this](int current) {
        for (int tab = 0; tab < m_bottomTabs->count(); ++tab)
            m_bottomTabs->widget(tab)->setSizePolicy(
                QSizePolicy::Preferred, tab == current ? QSizePolicy::Preferred : QSizePolicy::Ignored);
        m_bottomTabs->updateGeometry();
    });
    setFocusProxy(m_timeline);
    resetLayout();

    connectDocument();
    connectViewActions();
    connectPlayActions();
    connectRangeActions();
}

QWidget* Workspace::makeTimelinePane() {
    auto* pane = new QWidget;
    auto* column = new QVBoxLayout(pane);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_transport);
    column->addWidget(m_timeline, 1);
    return pane;
}

void Workspace::showSource() {
    reveal(m_source);
}

void Workspace::reveal(QWidget* panel) {
    const bool isAtBottom = m_bottomTabs->indexOf(panel) >= 0;
    (isAtBottom ? m_bottomTabs : m_notes)->setCurrentWidget(panel);
    if (isAtBottom)
        m_actions.showBottomTabs->setChecked(true);
}

void Workspace::makeRoomForNotes() {
    if (const QList<int> heights = m_lensAndNotes->sizes(); heights.back() < heights.front())
        m_lensAndNotes->setSizes({4200, 5800});
}

SavedView Workspace::savedView() const {
    SavedView view{.world = m_world->viewpoint(),
                   .follows = m_actions.follow->isChecked(),
                   .hiddenLayers = {},
                   .plots = {},
                   .timeline = m_timeline->zoomedFrames()};
    for (const Layer& layer : m_actions.layers->hidden())
        view.hiddenLayers.emplace_back(layer.name);
    std::ranges::sort(view.hiddenLayers);
    return view;
}

void Workspace::restoreView(const SavedView& view) {
    m_actions.layers->hideOnly(view.hiddenLayers);
    m_actions.follow->setChecked(view.follows);
    if (view.timeline)
        m_timeline->zoomTo(*view.timeline);
    m_awaitedViewpoint = view.world;
    showScene();
}

void Workspace::setDriving(bool driving) {
    m_isDriving = driving;
    m_playback.setPlaying(false);
    m_bottomTabs->setVisible(!driving && m_actions.showBottomTabs->isChecked());
    for (QWidget* widget : std::initializer_list<QWidget*>{m_notes, m_transport, m_timeline})
        widget->setEnabled(!driving);
}

void Workspace::setOverlay(const QStringList& rows) {
    m_world->setCaption(rows);
}

void Workspace::saveLayout(QSettings& settings) const {
    settings.setValue("window/views", m_across->saveState());
    settings.setValue("window/notes", m_lensAndNotes->saveState());
    settings.setValue("window/shelf", m_actions.showBottomTabs->isChecked());
    settings.setValue("window/legend", m_actions.showLegend->isChecked());
}

void Workspace::restoreLayout(const QSettings& settings) {
    m_across->restoreState(settings.value("window/views").toByteArray());
    m_lensAndNotes->restoreState(settings.value("window/notes").toByteArray());
    m_actions.showBottomTabs->setChecked(settings.value("window/shelf", true).toBool());
    m_actions.showLegend->setChecked(settings.value("window/legend", true).toBool());
}

void Workspace::resetLayout() {
    // A splitter takes sizes that are too large as proportions.
    m_across->setSizes({5900, 4100});
    m_lensAndNotes->setSizes({6400, 3600});
    m_actions.showBottomTabs->setChecked(true);
    m_actions.showLegend->setChecked(true);
    m_fittedTimelineHeight = 0;
    fitTimeline();
}

void Workspace::fitTimeline() {
    if (!isVisible())
        return;
    // Only a change in the number of lanes overrides the height that the user dragged.
    const int wanted = m_transport->sizeHint().height() + m_timeline->sizeHint().height();
    const int bottomTabs = m_fittedTimelineHeight == 0 ? height() / 6 : sizes().at(1);
    if (std::exchange(m_fittedTimelineHeight, wanted) != wanted)
        setSizes({std::max(height() - 2 * handleWidth() - bottomTabs - wanted, 1), bottomTabs, wanted});
}

void Workspace::showEvent(QShowEvent* event) {
    QSplitter::showEvent(event);
    fitTimeline();
}

void Workspace::connectDocument() {
    connect(&m_document, &Document::opened, this, &Workspace::showRecording);
    connect(&m_document, &Document::extended, this, [this] {
        m_transport->setRecording(m_document.recording());
        if (!m_sourceRefresh.isActive())
            m_sourceRefresh.start();
    });
    m_sourceRefresh.setSingleShot(true);
    m_sourceRefresh.setInterval(1000);
    connect(&m_sourceRefresh, &QTimer::timeout, this, &Workspace::describeSources);
    connect(&m_document, &Document::snapshotChanged, this, &Workspace::showSnapshot);
    connect(&m_document, &Document::runAdvanced, this, &Workspace::showRun);
    connect(&m_document, &Document::cursorMoved, m_timeline, &Timeline::setFrame);
    connect(&m_document, &Document::cursorMoved, m_transport, &TransportBar::setFrame);
    connect(&m_document, &Document::rangeChanged, m_timeline, &Timeline::setRange);
    connect(&m_document, &Document::rangeChanged, m_transport, &TransportBar::setRange);
    connect(&m_document, &Document::selectionChanged, m_timeline, &Timeline::setSelection);
    connect(&m_document, &Document::selectionChanged, this, &Workspace::showScene);

    connect(m_explanation, &ExplanationPanel::ruleChosen, this, [this](const std::optional<Rule>& rule) {
        m_highlight =
            rule && rule->layer ? std::optional(Style{*rule->layer, {}, rule->owner}) : std::nullopt;
        showScene();
    });
    connect(m_world, &SceneView::picked, &m_document, &Document::select);
    connect(m_lens, &SceneView::picked, &m_document, &Document::select);
    connect(m_timeline, &Timeline::picked, &m_document, &Document::select);
    connect(m_timeline, &Timeline::scrubbed, &m_document, &Document::setCursor);
    connect(m_timeline, &Timeline::rangeChosen, &m_document, &Document::setRange);
    connect(m_transport, &TransportBar::takeChosen, this, &Workspace::takeChosen);
    connect(m_transport, &TransportBar::frameEntered, &m_document, &Document::setCursor);
}

void Workspace::connectViewActions() {
    const auto turnsTo = [this](QAction* action, Orbit::Angle angle) {
        connect(action, &QAction::triggered, this, [this, angle] { m_world->turnTo(angle); });
    };
    turnsTo(m_actions.obliqueView, Orbit::Angle::Oblique);
    turnsTo(m_actions.frontView, Orbit::Angle::Front);
    turnsTo(m_actions.topView, Orbit::Angle::Top);
    connect(m_actions.frameSelection, &QAction::triggered, m_world, &WorldView::frameSelection);
    connect(m_actions.frameAll, &QAction::triggered, m_world, &WorldView::frameAll);
    connect(m_actions.showBottomTabs, &QAction::toggled, m_bottomTabs, &QWidget::setVisible);
    for (const auto& [action, tabs] :
         {std::pair(m_actions.nextPanel, m_notes), std::pair(m_actions.nextBottomTab, m_bottomTabs)}) {
        connect(action, &QAction::triggered, this, [this, tabs = tabs] {
            int next = (tabs->currentIndex() + 1) % tabs->count();
            while (!tabs->isTabVisible(next))
                next = (next + 1) % tabs->count();
            reveal(tabs->widget(next));
        });
    }
    connect(m_actions.showLegend, &QAction::toggled, m_legend, &QWidget::setVisible);
    connect(m_actions.follow, &QAction::toggled, m_world, &WorldView::setFollowing);
    connect(m_actions.layers, &LayerMenu::hiddenChanged, this, &Workspace::showScene);
    connect(m_actions.deselect, &QAction::triggered, this, [this] {
        m_document.select(std::nullopt);
        m_explanation->setCurrentRow(-1);
        m_timeline->setFocus();
    });
}

void Workspace::connectPlayActions() {
    connect(m_actions.play, &QAction::triggered, this,
            [this] { m_playback.setPlaying(!m_playback.isPlaying()); });
    connect(&m_playback, &Playback::playingChanged, this,
            [this](bool playing) { m_actions.play->setIcon(theme::icon(playing ? "pause" : "play")); });
    connect(m_transport, &TransportBar::speedChosen, &m_playback, &Playback::setSpeed);
    connect(m_actions.slower, &QAction::triggered, this, [this] { m_transport->stepSpeed(-1); });
    connect(m_actions.faster, &QAction::triggered, this, [this] { m_transport->stepSpeed(1); });
    connect(m_actions.goToFrame, &QAction::triggered, m_transport, &TransportBar::askForFrame);

    const auto movesBy = [this](QAction* action, FrameIndex frames, int seconds) {
        connect(action, &QAction::triggered, this, [this, frames, seconds] {
            m_playback.setPlaying(false);
            m_document.setCursor(m_document.cursor() + frames +
                                 seconds * m_document.run().rig().info().framesPerSecond);
        });
    };
    movesBy(m_actions.previous, -1, 0);
    movesBy(m_actions.next, 1, 0);
    movesBy(m_actions.secondBack, 0, -1);
    movesBy(m_actions.secondOn, 0, 1);
    movesBy(m_actions.first, -maxFrameCount, 0);
    movesBy(m_actions.last, maxFrameCount, 0);

    connect(m_actions.zoomIn, &QAction::triggered, this, [this] { m_timeline->zoom(2); });
    connect(m_actions.zoomOut, &QAction::triggered, this, [this] { m_timeline->zoom(0.5); });
    connect(m_actions.zoomAll, &QAction::triggered, m_timeline, &Timeline::zoomToAll);
}

void Workspace::connectRangeActions() {
    connect(m_actions.loop, &QAction::toggled, &m_playback, &Playback::setLooping);
    connect(m_actions.clearRange, &QAction::triggered, this, [this] { m_document.setRange(std::nullopt); });
    connect(m_actions.rangeStart, &QAction::triggered, this, [this] {
        const FrameIndex here = m_document.cursor();
        const auto range = m_document.range();
        m_document.setRange(FrameRange{
            here, range && range->last >= here ? range->last : m_document.recording().frameCount - 1});
    });
    connect(m_actions.rangeEnd, &QAction::triggered, this, [this] {
        const FrameIndex here = m_document.cursor();
        const auto range = m_document.range();
        m_document.setRange(FrameRange{range && range->first <= here ? range->first : 0, here});
    });
}

void Workspace::showRecording(Document::Opening opening) {
    const Recording& recording = m_document.recording();
    describeSources();
    m_transport->setRecording(recording);
    if (opening == Document::Opening::InPlace) {
        showSnapshot();
        return;
    }
    m_actions.layers->setLayers(recording.rig->layers());
    m_hasSecond = false;
    m_awaitedViewpoint.reset();
    m_actions.follow->setChecked(recording.rig->info().worldFollows);
    m_timeline->zoomToAll();
    showSource();
    showSnapshot();
    m_world->reset();
    m_knowsEyePath = false;
}

void Workspace::showLegend(const Companions& companions) {
    const Recording& recording = m_document.recording();
    std::vector<LegendEntry> legend = recording.rig->legend();
    if (companions.second)
        legend.insert(legend.begin() + 1, common::secondCamera);
    if (companions.unedited)
        legend.insert(legend.begin() + 1, common::ghost);
    for (const Lane& lane : recording.source.lanes) {
        if (!lane.spans.empty() && std::ranges::count(legend, lane.spans.front().mark.legendEntry) == 0)
            legend.push_back(lane.spans.front().mark.legendEntry);
    }
    if (std::exchange(m_legendEntries, legend) != legend)
        m_legend->setEntries(std::move(legend));
}

void Workspace::showCompanions() {
    const auto second = m_companions().second;
    if (!std::exchange(m_hasSecond, second != nullptr) && second &&
        second->recording()->source.provenance != Provenance::Emulated &&
        second->recording()->source.name != m_document.recording().source.name)
        reveal(m_explanation);
    describeSources();
    showSnapshot();
    fitTimeline();
}

void Workspace::describeSources() {
    const Recording& first = m_document.recording();
    const auto second = m_companions().second;
    const bool isApart = second && second->recording()->source.name != first.source.name;
    m_source->setRecordings(first, isApart ? second->recording().get() : nullptr);
}

void Workspace::showRun() {
    const Run& run = m_document.run();
    m_timeline->setRun(run);
    fitTimeline();
    if (!run.finished() || std::exchange(m_knowsEyePath, true))
        return;
    m_world->setEyePath(eyePathOf(run));
}

void Workspace::showSnapshot() {
    const FrameSnapshot& snapshot = *m_document.snapshot();
    const Companions companions = m_isDriving ? Companions() : m_companions();
    const std::shared_ptr<const FrameSnapshot> second = companions.secondAt(snapshot.frame);
    m_shapes = std::make_shared<const Shapes>(companions.shapesOf(snapshot, second.get()));
    showLegend(companions);
    m_explanation->setSnapshots(m_document.snapshot(), second);
    Q_EMIT secondShown(second);
    m_lens->setCaption(snapshot.stopped ? QStringList{tr("The rig has stopped: this is its last view")}
                                        : QStringList());
    showScene();
}

void Workspace::showScene() {
    const FrameSnapshot& snapshot = *m_document.snapshot();
    const Scene scene{m_shapes,
                      snapshot.rig().lens(snapshot.after),
                      snapshot.rig().info().axes,
                      m_document.selection(),
                      m_actions.layers->hidden(),
                      snapshot.rig().info().worldFollows,
                      m_highlight};
    m_world->setScene(scene);
    m_lens->setScene(scene);
    // A view that follows the look-at moves on from the scene that it was set in.
    if (m_awaitedViewpoint && snapshot.frame == m_document.cursor()) {
        m_world->setViewpoint(std::exchange(m_awaitedViewpoint, std::nullopt));
    }
}

} // namespace camscope
