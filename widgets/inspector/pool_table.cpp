#include "widgets/inspector/pool_table.h"

#include "widgets/common/choice_menu.h"
#include "widgets/common/pane.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/inspector/pool_model.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTableView>

namespace camscope {
namespace {

/// Fills its editor once, so that playback does not overwrite what is being typed.
class TypingDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        return new QLineEdit(index.data(Qt::EditRole).toString(), parent);
    }

    void setEditorData(QWidget* /*editor*/, const QModelIndex& /*index*/) const override {}
};

} // namespace

PoolTable::PoolTable(QAction* add, std::function<EditScope()> scope, QWidget* parent)
    : QWidget(parent), m_scope(std::move(scope)), m_model(new PoolModel(this)), m_table(new QTableView),
      m_commands(new QVBoxLayout) {
    m_table->setModel(m_model);
    m_table->setItemDelegate(new TypingDelegate(this));
    m_table->setEditTriggers(QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->horizontalHeader()->setHighlightSections(false);
    m_table->verticalHeader()->setHighlightSections(false);
    m_table->verticalHeader()->setMinimumSectionSize(0);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);

    auto* addButton = new QPushButton(theme::icon("add"), tr("Add"));
    auto* removeButton = new QPushButton(theme::icon("remove"), tr("Remove"));
    addButton->setToolTip(
        tr("Add a row. Like every change here, it covers the frames chosen in the inspector"));
    removeButton->setToolTip(tr("Remove the selected row"));
    removeButton->setEnabled(false);
    auto* pair = new QHBoxLayout;
    pair->addWidget(addButton);
    pair->addWidget(removeButton);
    auto* side = new QVBoxLayout;
    side->setContentsMargins(0, 4, 6, 4);
    side->addLayout(pair);
    side->addLayout(m_commands);
    side->addStretch();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_table, 1);
    row->addLayout(side);

    connect(addButton, &QPushButton::clicked, add, &QAction::trigger);
    connect(removeButton, &QPushButton::clicked, this, &PoolTable::remove);
    connect(m_table, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (!m_model->fieldAt(index).choices.empty())
            activate(index);
    });
    connect(m_table, &QTableView::activated, this, &PoolTable::activate);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, removeButton](const QModelIndex& current) {
                removeButton->setEnabled(current.isValid());
                if (current.isValid())
                    Q_EMIT picked(m_model->rows()[current.row()]);
            });
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_table, &QWidget::customContextMenuRequested, this, [this](QPoint at) {
        QMenu* menu = makeContextMenu(this);
        for (QPushButton* button : findChildren<QPushButton*>())
            menu->addAction(button->text(), button, &QPushButton::click)->setEnabled(button->isEnabled());
        menu->popup(m_table->viewport()->mapToGlobal(at));
    });
    connect(m_model, &PoolModel::refused, this, &PoolTable::refused);
    connect(m_model, &PoolModel::entered, this, [this](FieldId field, Value value) {
        request(field, value, tr("Set %1").arg(toQt(m_model->snapshot().camera().schema()[field].name)));
    });
    connect(m_model, &PoolModel::modelReset, this, [this, removeButton] {
        removeButton->setEnabled(false);
        m_table->resizeColumnsToContents();
    });
}

bool PoolTable::isNeededBy(const CameraModel& camera) {
    const Pool& pool = camera.schema().pool();
    return !pool.slots.empty() && !PoolModel::columnsOf(camera.schema(), pool.slots.front()).empty();
}

void PoolTable::setSnapshot(std::shared_ptr<const FrameSnapshot> snapshot, const EditList& edits) {
    if (std::exchange(m_rig, snapshot->camera().id()) != snapshot->camera().id())
        showCommands(snapshot->camera());
    m_model->setSnapshot(std::move(snapshot), edits);
}

void PoolTable::setSelection(std::optional<GroupId> selection) {
    const auto row =
        static_cast<int>(std::ranges::find(m_model->rows(), selection) - m_model->rows().begin());
    if (row != m_table->currentIndex().row())
        m_table->setCurrentIndex(m_model->index(row, 0));
}

void PoolTable::request(FieldId field, Value value, const QString& label) {
    Q_EMIT editRequested(
        {{{field, value, m_scope().framesFor(m_model->snapshot().camera().schema()[field])}}, label});
}

void PoolTable::activate(const QModelIndex& index) {
    const Field& field = m_model->fieldAt(index);
    const Value value = m_model->snapshot().after.get(field);
    const auto choose = [this, cell = QPersistentModelIndex(index)](Value chosen) {
        if (cell.isValid())
            m_model->setData(cell, toQt(toText(chosen)), Qt::EditRole);
    };
    if (field.type == ValueType::Flag)
        choose(Value::ofFlag(value.bits() == 0));
    else if (field.choices.empty())
        m_table->edit(index);
    else
        showChoiceMenu(*m_table, index, field, value, choose);
}

void PoolTable::remove() {
    const Group& group =
        m_model->snapshot().camera().schema()[m_model->rows()[m_table->currentIndex().row()]];
    if (m_model->rowCount() == 1 && m_model->snapshot().camera().schema().pool().neverEmpty)
        Q_EMIT refused(
            tr("There must be at least one %1").arg(toQt(m_model->snapshot().camera().schema().pool().noun)));
    else if (group.presence)
        request(*group.presence, Value::ofFlag(false), tr("Remove %1").arg(toQt(group.title)));
}

void PoolTable::showCommands(const CameraModel& camera) {
    while (m_commands->count() > 0)
        delete m_commands->itemAt(0)->widget();
    for (const Preset& command : camera.info().poolCommands) {
        auto* button = new QPushButton(toQt(command.name));
        button->setToolTip(toQt(command.help));
        m_commands->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, &command] {
            EditList edits = parseSettings(m_model->snapshot().camera().schema(), command.settings);
            for (Edit& edit : edits)
                edit.frames = {m_model->snapshot().frame, m_model->snapshot().frame};
            Q_EMIT editRequested({edits, toQt(command.name)});
        });
    }
}

} // namespace camscope
