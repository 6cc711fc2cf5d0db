#include "app/window/workspace.h"

#include "app/window/actions.h"
#include "scenes/lens_pair.h"
#include "scenes/world_view.h"
#include "widgets/common/legend_bar.h"
#include "widgets/common/pane.h"
#include "widgets/compare/explanation_panel.h"
#include "widgets/compare/source_list.h"
#include "widgets/inspector/inspector.h"
#include "widgets/layout/hint_line.h"
#include "widgets/layout/panel_tabs.h"
#include "widgets/timeline/timeline.h"
#include "widgets/timeline/transport_bar.h"

#include <QAction>
#include <QApplication>
#include <QSettings>

namespace camscope {
namespace {

struct LayoutPlan {
    const char* key = nullptr; ///< In the settings.
    QStringList inFront;       ///< Where two share an area, the later that is open.
    int notesPercent = 0;      ///< Of the right column's height.
    int bottomPercent = 0;     ///< Of the middle's height, if the views can spare it.
    int extraRightWidth = 0;
    int leastBottom = 92;
};

LayoutPlan planOf(std::optional<Workspace::Layout> layout) {
    switch (layout.value_or(Workspace::Layout::Watching)) {
    case Workspace::Layout::Tuning:
        return {"tuning", {"inspector", "why", "plots", "pool"}, 34, 19};
    case Workspace::Layout::Comparing:
        return {"comparing", {"inspector", "why", "compare"}, 34, 26, 30, 135};
    case Workspace::Layout::Debugging:
        return {"debugging", {"inspector", "why", "code", "compare", "memory"}, 58, 24, 210, 135};
    case Workspace::Layout::Watching:
        break;
    }
    return {"watching", {"inspector", "events", "plots"}, 48, 17};
}

/// The lens's pane needs this much for Melee's picture, which is the squarest, to be 400 pixels wide.
constexpr QSize roomyLens(410, 368);

/// These switches keep the keys that the first version had for them.
std::array<std::pair<QAction*, const char*>, 3> switchesOf(const Actions& actions) {
    return {{{actions.showInspector, "window/inspector"},
             {actions.showBottomTabs, "window/shelf"},
             {actions.showLegend, "window/legend"}}};
}

} // namespace

Workspace::Workspace(const Actions& actions)
    : m_actions(actions), m_panels(new PanelSet(*actions.panels, this)), m_world(new WorldView),
      m_lenses(new LensPair), m_legend(new LegendBar), m_hint(new HintLine),
      m_explanation(new ExplanationPanel), m_inspector(new Inspector({actions.addSlot})),
      m_sources(new SourceList), m_timeline(new Timeline),
      m_transport(new TransportBar(
          {actions.first, actions.previous, actions.play, actions.next, actions.last, actions.loop},
          {actions.zoomOut, actions.zoomIn, actions.zoomAll})),
      m_views(new QSplitter), m_rows(new QSplitter(Qt::Vertical)), m_rightTabs(new QSplitter(Qt::Vertical)) {
    addWidget(m_panels->tabs(PanelArea::Left));
    addWidget(makeCentre());
    addWidget(makeRightColumn());
    setStretchFactor(1, 1);
    setFocusProxy(m_timeline);
    for (const auto& [splitter, name] : {std::pair<QSplitter*, const char*>(this, "columns"),
                                         {m_views, "views"},
                                         {m_rows, "rows"},
                                         {m_rightTabs, "right"}}) {
        splitter->setObjectName(name);
        splitter->setChildrenCollapsible(false);
        connect(splitter, &QSplitter::splitterMoved, this,
                [this, moved = splitter] { m_dragged.insert(moved); });
    }
    addPanel(m_inspector, {"inspector", tr("Inspector"),
                           tr("Every value on this frame: Parameters, Inputs and State"), PanelArea::Side});
    addPanel(m_explanation, {"why", tr("Why"), tr("The rules that acted on this frame")});
    connectActions();
}

QWidget* Workspace::makeCentre() {
    const auto maximiser = [this](QWidget* const& pane) {
        auto* action = new QAction(m_actions.maximise->icon(), m_actions.maximise->text(), this);
        action->setToolTip(tr("Maximise or restore (M, or a double click)"));
        connect(action, &QAction::triggered, this, [this, &pane] { toggleMaximised(pane); });
        return action;
    };
    m_worldPane = makePane(tr("World"),
                           {m_actions.obliqueView, m_actions.frontView, m_actions.topView, nullptr,
                            m_actions.frameSelection, m_actions.follow, nullptr, maximiser(m_worldPane)},
                           m_world, m_legend);
    m_lensPane =
        makePane(tr("Lens"), m_actions.lensModes + QList<QAction*>{nullptr, maximiser(m_lensPane)}, m_lenses);
    for (QWidget* pane : {m_worldPane, m_lensPane}) {
        pane->installEventFilter(this);
        m_views->addWidget(pane);
    }
    m_rows->addWidget(m_views);
    m_rows->addWidget(m_panels->tabs(PanelArea::Bottom));
    m_rows->addWidget(makeColumn({m_transport, m_timeline}));
    m_rows->setStretchFactor(0, 1);
    return m_centre = makeColumn({m_hint, m_rows});
}

QWidget* Workspace::makeRightColumn() {
    m_sources->addActions({m_actions.addSource, m_actions.compareWith, m_actions.showSource});
    m_sourcesPane = makePane(tr("Sources"), {m_actions.addSource}, m_sources);
    m_sourcesPane->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_rightTabs->addWidget(m_panels->tabs(PanelArea::Side));
    m_rightTabs->addWidget(m_panels->tabs(PanelArea::Notes));
    return m_rightColumn = makeColumn({m_sourcesPane, m_rightTabs});
}

void Workspace::connectActions() {
    connect(m_panels, &PanelSet::changed, this, &Workspace::updateVisibility);
    connect(m_panels, &PanelSet::maximiseRequested, this, &Workspace::toggleMaximised);
    connect(m_panels->tabs(PanelArea::Bottom), &QTabWidget::currentChanged, this, &Workspace::fit);
    connect(m_actions.maximise, &QAction::triggered, this, &Workspace::maximiseUnderPointer);
    connect(m_actions.deselect, &QAction::triggered, this, [this] { toggleMaximised(m_maximised); });
    for (const auto& [action, key] : switchesOf(m_actions)) {
        action->setChecked(QSettings().value(key, true).toBool());
        connect(action, &QAction::toggled, this, &Workspace::updateVisibility);
    }
    for (int i = 0; i < m_actions.layouts.size(); ++i)
        connect(m_actions.layouts[i], &QAction::triggered, this,
                [this, i] { switchTo(static_cast<Layout>(i)); });
    connect(m_actions.resetLayout, &QAction::triggered, this, [this] {
        QSettings().remove(settingsGroup());
        for (const auto& [action, key] : switchesOf(m_actions))
            action->setChecked(true);
        loadLayout();
    });
    for (const auto& [action, area] : {std::pair(m_actions.nextPanel, PanelArea::Notes),
                                       std::pair(m_actions.nextBottomTab, PanelArea::Bottom)}) {
        connect(action, &QAction::triggered, this, [this, tabs = m_panels->tabs(area)] {
            if (tabs->count() > 0)
                reveal(tabs->widget((tabs->currentIndex() + 1) % tabs->count()));
        });
    }
}

void Workspace::reveal(QWidget* panel) {
    const PanelTabs* tabs = m_panels->reveal(panel);
    if (tabs == m_panels->tabs(PanelArea::Bottom))
        m_actions.showBottomTabs->setChecked(true);
    else if (tabs != m_panels->tabs(PanelArea::Left))
        m_actions.showInspector->setChecked(true);
    if (m_maximised != tabs)
        toggleMaximised(m_maximised);
}

void Workspace::switchTo(Layout layout) {
    saveLayout();
    m_layout = layout;
    m_actions.layouts.at(static_cast<int>(layout))->setChecked(true);
    loadLayout();
}

QString Workspace::settingsGroup() const {
    return QString("layouts/") + planOf(m_layout).key;
}

void Workspace::saveLayout() const {
    if (!m_layout)
        return;
    QSettings settings;
    for (const auto& [action, key] : switchesOf(m_actions))
        settings.setValue(key, action->isChecked());
    settings.beginGroup(settingsGroup());
    settings.setValue("panels", m_panels->arrangement());
    for (const QSplitter* splitter : m_dragged)
        settings.setValue(splitter->objectName(), splitter->saveState());
}

void Workspace::loadLayout() {
    QSettings settings;
    settings.beginGroup(settingsGroup());
    m_maximised = nullptr;
    m_dragged.clear();
    for (QSplitter* splitter : std::initializer_list<QSplitter*>{this, m_views, m_rows, m_rightTabs}) {
        if (splitter->restoreState(settings.value(splitter->objectName()).toByteArray()))
            m_dragged.insert(splitter);
    }
    m_panels->arrange(settings.value("panels").toMap());
    for (const QString& id : planOf(m_layout).inFront)
        m_panels->bringForward(id);
}

void Workspace::setDriving(bool driving) {
    m_isDriving = driving;
    for (QWidget* widget : std::initializer_list<QWidget*>{
             m_panels->tabs(PanelArea::Notes), m_panels->tabs(PanelArea::Left), m_transport, m_timeline})
        widget->setEnabled(!driving);
    updateVisibility();
}

bool Workspace::isOverSources(QPoint position) const {
    return m_rightColumn->isVisible() && m_rightColumn->geometry().contains(position);
}

void Workspace::toggleMaximised(QWidget* part) {
    m_maximised = m_maximised == part ? nullptr : part;
    updateVisibility();
}

void Workspace::maximiseUnderPointer() {
    QList<QWidget*> parts{m_worldPane, m_lensPane};
    for (const PanelArea area : {PanelArea::Left, PanelArea::Side, PanelArea::Notes, PanelArea::Bottom})
        parts << m_panels->tabs(area);
    auto part = std::ranges::find_if(parts, &QWidget::underMouse);
    if (part == parts.end())
        part = std::ranges::find_if(
            parts, [](const QWidget* each) { return each->isAncestorOf(QApplication::focusWidget()); });
    toggleMaximised(m_maximised != nullptr ? m_maximised : part != parts.end() ? *part : m_lensPane);
}

void Workspace::updateVisibility() {
    if (const auto* tabs = qobject_cast<PanelTabs*>(m_maximised); tabs != nullptr && tabs->count() == 0)
        m_maximised = nullptr;
    const auto showPart = [this](QWidget* part, bool isWanted) {
        const bool isShown = m_maximised != nullptr ? part == m_maximised : isWanted;
        part->setVisible(isShown);
        return isShown;
    };
    const auto showTabs = [&](PanelArea area, bool isWanted) {
        return showPart(m_panels->tabs(area), isWanted && m_panels->tabs(area)->count() > 0);
    };
    const bool wantsRight = m_actions.showInspector->isChecked();
    const bool hasWorld = showPart(m_worldPane, true);
    const bool hasLens = showPart(m_lensPane, true);
    const bool hasBottom = showTabs(PanelArea::Bottom, m_actions.showBottomTabs->isChecked() && !m_isDriving);
    const bool hasSide = showTabs(PanelArea::Side, wantsRight);
    const bool hasNotes = showTabs(PanelArea::Notes, wantsRight);
    const bool hasSources = showPart(m_sourcesPane, wantsRight);
    showTabs(PanelArea::Left, true);
    m_legend->setVisible(m_actions.showLegend->isChecked());
    m_views->setVisible(hasWorld || hasLens);
    m_centre->setVisible(hasWorld || hasLens || hasBottom);
    m_rightColumn->setVisible(hasSide || hasNotes || hasSources);
    fit();
}

void Workspace::fit() {
    const LayoutPlan plan = planOf(m_layout);
    const int left = widget(0)->isHidden() ? 0 : 320;
    const int right =
        m_rightColumn->isHidden() ? 0 : std::clamp(width() / 5, 350, 440) + plan.extraRightWidth;
    const int middle = std::max(width() - left - right, 1);
    const bool isPair = m_lenses->mode() == LensPair::Mode::SideBySide && !m_lenses->second().isHidden();
    const int lens =
        std::min(isPair ? middle * 72 / 100 : std::max(roomyLens.width(), middle * 46 / 100), middle);
    // A splitter takes sizes that are too large as proportions.
    for (const auto& [splitter, sizes] :
         {std::pair<QSplitter*, QList<int>>(this, {left, middle, right}),
          {m_views, {10 * (middle - lens) + 1, 10 * lens}},
          {m_rightTabs, {100 * (100 - plan.notesPercent), 100 * plan.notesPercent}}}) {
        if (!m_dragged.contains(splitter))
            splitter->setSizes(sizes);
    }
    if (!m_dragged.contains(m_rows))
        fitHeights();
}

void Workspace::fitHeights() {
    const PanelTabs* tabs = m_panels->tabs(PanelArea::Bottom);
    const int room = height() - m_hint->height() - 2 * handleWidth();
    const int transport = m_transport->sizeHint().height();
    int timeline = transport + m_timeline->sizeHint().height();
    int bottom = tabs->isHidden() ? 0 : room * planOf(m_layout).bottomPercent / 100;
    // On a small screen the lens comes first. The others can scroll.
    const auto giveWay = [&](int& size, int least) {
        size = std::max(std::min(size, least),
                        size - std::max(0, roomyLens.height() + bottom + timeline - room));
    };
    giveWay(bottom, std::max(planOf(m_layout).leastBottom, tabs->minimumSizeHint().height()));
    giveWay(timeline, transport + 92);
    const int views = std::max(room - bottom - timeline, 1);
    m_rows->setSizes({views, m_views->isHidden() ? bottom + views : bottom, timeline});
}

bool Workspace::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::MouseButtonDblClick)
        return QSplitter::eventFilter(watched, event);
    toggleMaximised(static_cast<QWidget*>(watched));
    return true;
}

void Workspace::resizeEvent(QResizeEvent* event) {
    QSplitter::resizeEvent(event);
    fit();
}

} // namespace camscope
