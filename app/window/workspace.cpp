#include "app/window/workspace.h"

#include "app/window/actions.h"
#include "scenes/lens_view.h"
#include "scenes/world_view.h"
#include "widgets/common/legend_bar.h"
#include "widgets/common/pane.h"
#include "widgets/compare/explanation_panel.h"
#include "widgets/inspector/inspector.h"
#include "widgets/timeline/timeline.h"
#include "widgets/timeline/transport_bar.h"

#include <QAction>
#include <QSettings>
#include <QTabWidget>
#include <QVBoxLayout>

namespace camscope {

Workspace::Workspace(const Actions& actions)
    : QSplitter(Qt::Vertical), m_actions(actions), m_world(new WorldView), m_lens(new LensView),
      m_legend(new LegendBar), m_explanation(new ExplanationPanel),
      m_inspector(new Inspector({actions.addSlot})), m_notes(new QTabWidget), m_bottomTabs(new QTabWidget),
      m_timeline(new Timeline),
      m_transport(new TransportBar(
          {actions.first, actions.previous, actions.play, actions.next, actions.last, actions.loop},
          {actions.zoomOut, actions.zoomIn, actions.zoomAll})),
      m_across(new QSplitter), m_lensAndNotes(new QSplitter(Qt::Vertical)) {
    m_notes->setTabToolTip(m_notes->addTab(m_explanation, tr("Why")),
                           tr("The rules that acted on this frame"));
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
    connect(m_bottomTabs, &QTabWidget::currentChanged, this, &Workspace::fitBottomTabs);
    setFocusProxy(m_timeline);
    resetLayout();
    connectActions();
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

void Workspace::connectActions() {
    connect(m_actions.showLegend, &QAction::toggled, m_legend, &QWidget::setVisible);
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

void Workspace::setDriving(bool driving) {
    m_bottomTabs->setVisible(!driving && m_actions.showBottomTabs->isChecked());
    for (QWidget* widget : std::initializer_list<QWidget*>{m_notes, m_transport, m_timeline})
        widget->setEnabled(!driving);
    fitTimeline();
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
    // The bottom tabs are hidden during a drive, and would come back with no height.
    if (!isVisible() || !m_timeline->isEnabled())
        return;
    // Only a change in the number of lanes overrides the height that the user dragged.
    const int wanted = m_transport->sizeHint().height() + m_timeline->sizeHint().height();
    const int bottomTabs = m_fittedTimelineHeight == 0 ? height() / 6 : sizes().at(1);
    if (std::exchange(m_fittedTimelineHeight, wanted) != wanted)
        setSizes({std::max(height() - 2 * handleWidth() - bottomTabs - wanted, 1), bottomTabs, wanted});
}

void Workspace::fitBottomTabs() {
    // They need only the height of the one that is showing, which matters on a small screen.
    for (int tab = 0; tab < m_bottomTabs->count(); ++tab)
        m_bottomTabs->widget(tab)->setSizePolicy(QSizePolicy::Preferred, tab == m_bottomTabs->currentIndex()
                                                                             ? QSizePolicy::Preferred
                                                                             : QSizePolicy::Ignored);
    m_bottomTabs->updateGeometry();
}

void Workspace::showEvent(QShowEvent* event) {
    QSplitter::showEvent(event);
    fitBottomTabs();
    fitTimeline();
}

} // namespace camscope
