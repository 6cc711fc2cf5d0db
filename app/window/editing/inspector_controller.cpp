#include "app/window/editing/inspector_controller.h"

#include "app/document/document.h"
#include "app/window/actions.h"
#include "app/window/workspace.h"
#include "widgets/common/qt_text.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/pool_table.h"

#include <QMenu>

#include <algorithm>

namespace camscope {

InspectorController::InspectorController(Document& document, const Actions& actions, Workspace& workspace)
    : m_document(document), m_actions(actions), m_workspace(workspace), m_inspector(&workspace.inspector()),
      m_table(new PoolTable(actions.addSlot, [this] { return m_inspector->scope(); })) {
    workspace.addPanel(m_table, {"pool", {}, {}, PanelArea::Bottom});
    connect(&document, &Document::opened, m_inspector, &Inspector::clearFilters);
    connect(&document, &Document::changed, this, &InspectorController::showEditability);
    connect(&document.active(), &ActiveRun::restarted, this, &InspectorController::showRig);
    connect(&document.active(), &ActiveRun::snapshotChanged, this, &InspectorController::showSnapshot);
    connectPanels();
    connectActions();
}

void InspectorController::connectPanels() {
    connect(&m_document.view(), &ViewState::cursorMoved, m_inspector, &Inspector::setFrame);
    connect(&m_document.view(), &ViewState::rangeChanged, m_inspector, &Inspector::setRange);
    connect(&m_document.view(), &ViewState::selectionChanged, m_inspector, &Inspector::setSelection);
    connect(m_inspector, &Inspector::picked, &m_document.view(), &ViewState::select);
    connect(m_inspector, &Inspector::editRequested, &m_document, &Document::addEdits);
    connect(m_inspector, &Inspector::gestureCancelled, &m_document, &Document::cancelGesture);
    connect(m_inspector, &Inspector::revertRequested, &m_document, &Document::revert);
    connect(m_inspector, &Inspector::refused, &m_document, &Document::refuse);

    connect(&m_document.view(), &ViewState::selectionChanged, m_table, &PoolTable::setSelection);
    connect(m_table, &PoolTable::picked, &m_document.view(), &ViewState::select);
    connect(m_table, &PoolTable::editRequested, &m_document, &Document::addEdits);
    connect(m_table, &PoolTable::refused, &m_document, &Document::refuse);
}

void InspectorController::connectActions() {
    connect(m_actions.revertAll, &QAction::triggered, this, [this] {
        m_document.changeTuning(tr("Revert All Edits"),
                                [](Tuning& tuning) { tuning.current().edits.clear(); });
    });
    connect(m_actions.addSlot, &QAction::triggered, this, &InspectorController::addSlot);
    connect(m_actions.hex, &QAction::toggled, m_inspector, &Inspector::setHex);
    connect(m_actions.findField, &QAction::triggered, this, [this] {
        m_workspace.reveal(m_inspector);
        m_inspector->focusFilter();
    });
    for (int i = 0; i < m_actions.scopes.size(); ++i)
        connect(m_actions.scopes[i], &QAction::triggered, this,
                [this, i] { m_inspector->setScope(static_cast<Inspector::Scope>(i)); });
}

void InspectorController::showRig(Opening opening) {
    const CameraModel& camera = m_document.run().camera();
    const Pool& pool = camera.schema().pool();
    const QString noun = toQt(pool.noun);
    m_actions.addSlot->setText(tr("Add a %1").arg(noun));
    m_actions.addSlot->setToolTip(m_actions.addSlot->text() + " (Ins)");

    m_workspace.setTitle(m_table, noun.left(1).toUpper() + noun.mid(1) + 's');
    m_workspace.setOffered(m_table, PoolTable::isNeededBy(camera));
    if (opening == Opening::Fresh)
        m_inspector->setScope(Inspector::Scope::Automatic);

    m_actions.presets->clear();
    for (const Preset& preset : camera.info().presets) {
        const auto apply = [this, &camera, &preset] {
            m_document.addEdits({parseSettings(camera.schema(), preset.settings), toQt(preset.name)});
        };
        m_actions.presets->addAction(toQt(preset.name), this, apply)->setToolTip(toQt(preset.help));
    }
    showSnapshot();
}

void InspectorController::showEditability() {
    const bool isEditable = m_document.isOpen() && m_document.isEditable();
    m_inspector->setReadOnly(!isEditable);
    m_table->setEnabled(isEditable);
}

void InspectorController::showSnapshot() {
    const Run& run = m_document.run();
    m_inspector->setSnapshot(m_document.snapshot(), run.edits(), run.groups());
    m_table->setSnapshot(m_document.snapshot(), run.edits());
}

void InspectorController::addSlot() {
    const Run& run = m_document.run();
    const Schema& schema = run.camera().schema();
    const Pool& pool = schema.pool();
    const auto unused = std::ranges::find_if(
        pool.slots, [&](GroupId slot) { return !std::ranges::binary_search(run.groups(), slot); });
    if (unused == pool.slots.end()) {
        m_document.refuse(
            tr("There is room for %1 %2s, and all are in use").arg(pool.slots.size()).arg(toQt(pool.noun)));
        return;
    }

    // A slot that exists only because the pool is otherwise empty must not vanish when another comes.
    const FrameData& now = m_document.snapshot()->after;
    std::vector<GroupId> wanted = schema.presentSlots(now);
    wanted.push_back(*unused);
    EditList edits;
    for (const GroupId slot : wanted) {
        if (const auto flag = schema[slot].presence; flag && now.get(schema[*flag]).bits() == 0)
            edits.push_back({*flag, Value::ofFlag(true), m_inspector->scope().framesFor(schema[*flag])});
    }
    m_document.addEdits({edits, tr("Add %1").arg(toQt(schema[*unused].title))});
    m_document.view().select(*unused);
}

} // namespace camscope
