#include "widgets/inspector/inspector.h"

#include "widgets/common/field_text.h"
#include "widgets/common/pane.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/rich_text.h"
#include "widgets/common/theme.h"
#include "widgets/inspector/field_model.h"
#include "widgets/inspector/field_tree.h"
#include "widgets/inspector/pinned_fields.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QStandardItemModel>
#include <QTextBrowser>
#include <QToolBar>
#include <QToolButton>

#include <algorithm>
#include <ranges>

namespace camscope {

Inspector::Inspector(const QList<QAction*>& actions, QWidget* parent)
    : QWidget(parent), m_model(new FieldModel(this)), m_tree(new FieldTree(*m_model)),
      m_pinned(new PinnedFields), m_filter(new QLineEdit), m_subset(new QToolButton), m_scope(new QComboBox),
      m_help(new QTextBrowser) {
    m_filter->setObjectName("filter");
    m_filter->setPlaceholderText(tr("Filter (Ctrl+F)"));
    m_filter->setClearButtonEnabled(true);
    m_scope->setObjectName("scope");
    m_scope->addItems({tr("Edit the usual frames"), tr("Edit this frame"), tr("Edit the range"),
                       tr("Edit from here on"), tr("Edit all frames")});
    m_scope->setToolTip(
        theme::plainToolTip(tr("The frames that a new edit covers. Usually a parameter changes throughout, "
                               "an input from here on, and "
                               "state once, on this frame. Over more frames, state is held.")));
    m_scope->setFocusPolicy(Qt::TabFocus);
    makeSubsetMenu();
    setRange(std::nullopt);
    m_help->setObjectName("help");
    m_help->setFocusPolicy(Qt::NoFocus);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 3, 0, 4);
    top->setSpacing(2);
    top->addWidget(m_filter, 1);
    top->addWidget(m_subset);
    top->addWidget(m_scope);
    top->addWidget(makeButtonRow(actions));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_pinned);
    column->addLayout(top);
    column->addWidget(m_tree, 1);
    column->addSpacing(3);
    column->addWidget(m_help);

    connect(m_filter, &QLineEdit::textChanged, m_model, &FieldModel::setFilter);
    connect(m_filter, &QLineEdit::returnPressed, this, [this] {
        m_tree->setFocus();
        m_tree->setCurrentIndex(m_model->index(0, FieldModel::ValueColumn, m_model->index(0, 0)));
    });
    connect(m_model, &FieldModel::modelReset, this, &Inspector::restoreExpansion);
    connectTree();
}

void Inspector::makeSubsetMenu() {
    auto* menu = new QMenu(this);
    auto* group = new QActionGroup(menu);
    for (const auto& [subset, text] : {std::pair(FieldModel::Subset::All, tr("All Fields")),
                                       {FieldModel::Subset::Changed, tr("Only What Changed on This Frame")},
                                       {FieldModel::Subset::Differing, tr("Only What Differs From B")},
                                       {FieldModel::Subset::Edited, tr("Only What Is Edited")}}) {
        QAction* action = group->addAction(menu->addAction(text));
        action->setCheckable(true);
        action->setChecked(subset == FieldModel::Subset::All);
        connect(action, &QAction::triggered, this, [this, chosen = subset] {
            m_subset->setChecked(chosen != FieldModel::Subset::All);
            m_model->setSubset(chosen);
        });
    }
    m_subset->setIcon(theme::icon("views/filter"));
    m_subset->setToolTip(tr("Show only what changed, differs or is edited"));
    m_subset->setCheckable(true);
    m_subset->setFocusPolicy(Qt::TabFocus);
    m_subset->setPopupMode(QToolButton::InstantPopup);
    m_subset->setMenu(menu);
}

void Inspector::beginGesture() {
    m_gesture = newGesture();
    m_gestureScope = scope();
}

bool Inspector::isFiltering() const {
    return !m_filter->text().isEmpty() || m_subset->isChecked();
}

void Inspector::connectTree() {
    connect(m_pinned, &PinnedFields::gestureBegan, this, &Inspector::beginGesture);
    connect(m_pinned, &PinnedFields::entered, this, &Inspector::requestEdit);
    connect(m_tree, &FieldTree::gestureBegan, this, &Inspector::beginGesture);
    connect(m_tree, &FieldTree::entered, this, &Inspector::requestEdit);
    connect(m_tree, &FieldTree::refused, this, &Inspector::refused);
    connect(m_tree, &FieldTree::gestureCancelled, this, [this] { Q_EMIT gestureCancelled(m_gesture); });
    connect(m_tree, &FieldTree::revertRequested, this, [this](FieldId field) {
        Q_EMIT revertRequested(field, {m_cursor, m_cursor});
    });

    const auto noteExpansion = [this](const QModelIndex& group) {
        if (isFiltering())
            return;
        if (m_tree->isExpanded(group))
            m_expanded.insert(m_model->groupAt(group));
        else
            m_expanded.erase(m_model->groupAt(group));
    };
    connect(m_tree, &FieldTree::expanded, this, noteExpansion);
    connect(m_tree, &FieldTree::collapsed, this, noteExpansion);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& current) {
                showHelp();
                if (current.isValid())
                    Q_EMIT picked(m_model->groupAt(current));
                if (const Field* field = m_model->fieldAt(current))
                    Q_EMIT fieldChosen(toQt(field->name));
            });
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tree, &FieldTree::customContextMenuRequested, this, &Inspector::showMenu);
}

void Inspector::setSnapshot(std::shared_ptr<const FrameSnapshot> snapshot, const EditList& edits,
                            const std::vector<GroupId>& groups) {
    if (m_model->snapshot() == nullptr ||
        m_model->snapshot()->camera().info().name != snapshot->camera().info().name)
        m_expanded = {groups.front()};
    m_pinned->setSnapshot(snapshot, edits);
    m_model->setSnapshot(std::move(snapshot), edits, groups);
    showHelp();
}

void Inspector::setRange(std::optional<FrameRange> range) {
    m_range = range;
    static_cast<QStandardItemModel*>(m_scope->model())
        ->item(static_cast<int>(Scope::Range))
        ->setEnabled(range.has_value());
    if (!range && m_scope->currentIndex() == static_cast<int>(Scope::Range))
        setScope(Scope::Automatic);
}

void Inspector::setSelection(std::optional<GroupId> selection) {
    m_pinned->setSelection(selection);
    const QModelIndex current = m_tree->currentIndex();
    if (!selection) {
        m_tree->setCurrentIndex({});
        return;
    }
    const QModelIndex group = m_model->indexOf(*selection);
    if (!group.isValid() || (current.isValid() && m_model->groupAt(current) == selection))
        return;
    m_tree->expand(group);
    m_tree->setCurrentIndex(group);
    m_tree->scrollTo(group, QAbstractItemView::PositionAtTop);
}

void Inspector::setComparison(std::shared_ptr<const Comparison> comparison, const QStringList& roles) {
    m_tree->showSecondColumn(comparison != nullptr);
    m_model->setComparison(std::move(comparison), roles);
}

void Inspector::setSecondSnapshot(std::shared_ptr<const FrameSnapshot> second) {
    m_model->setSecondSnapshot(std::move(second));
}

void Inspector::setHighlightedFields(const std::vector<FieldId>& fields) {
    m_model->setHighlightedFields(fields);
    // Scrolling opens a field's group. The first field is scrolled to last, so that it is the one in view.
    for (const FieldId field : std::views::reverse(fields))
        m_tree->scrollTo(m_model->indexOf(field, FieldModel::NameColumn));
}

void Inspector::showField(FieldId field) {
    if (!m_model->indexOf(field, FieldModel::NameColumn).isValid())
        clearFilters();
    const QModelIndex index = m_model->indexOf(field, FieldModel::NameColumn);
    m_tree->setCurrentIndex(index);
    layout()->activate();
    m_tree->scrollTo(index, QAbstractItemView::PositionAtCenter);
}

void Inspector::setHex(bool hex) {
    m_model->setHex(hex);
}

void Inspector::setReadOnly(bool readOnly) {
    m_model->setReadOnly(readOnly);
    m_scope->setVisible(!readOnly);
    m_pinned->setReadOnly(readOnly);
    showHelp();
}

void Inspector::setScope(Scope scope) {
    if (scope != Scope::Range || m_range)
        m_scope->setCurrentIndex(static_cast<int>(scope));
}

void Inspector::focusFilter() {
    m_filter->setFocus();
    m_filter->selectAll();
}

void Inspector::clearFilters() {
    m_filter->clear();
    m_subset->menu()->actions().constFirst()->trigger();
}

EditScope Inspector::scope() const {
    return {static_cast<Scope>(m_scope->currentIndex()), m_cursor, m_range};
}

void Inspector::requestEdit(FieldId field, Value value) {
    const Field& edited = m_model->snapshot()->camera().schema()[field];
    const FrameRange frames = m_gestureScope.framesFor(edited);
    Q_EMIT editRequested({{{field, value, frames}}, tr("Set %1").arg(toQt(edited.name)), m_gesture});
}

void Inspector::resizeEvent(QResizeEvent* /*event*/) {
    showHelp();
}

void Inspector::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        showHelp();
}

void Inspector::restoreExpansion() {
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const QModelIndex group = m_model->index(row, 0);
        m_tree->setExpanded(group, isFiltering() || m_expanded.contains(m_model->groupAt(group)));
    }
    showHelp();
}

void Inspector::showHelp() {
    const FrameSnapshot* snapshot = m_model->snapshot();
    const Field* field = m_model->fieldAt(m_tree->currentIndex());
    const bool isRecorded = snapshot != nullptr && snapshot->recording->playsBack() && m_model->isReadOnly();
    const QString text =
        field != nullptr ? describeField(*snapshot, m_model->edits(), *field)
        : isRecorded && snapshot->recording->rig != nullptr
            ? rich::dimmed(tr("A recorded camera cannot be edited. To edit its rig, make that A in Sources."))
            : QString();
    // In a low panel the fields need the room, and their tooltips say the same.
    const int lines = height() / fontMetrics().lineSpacing();
    m_help->setFixedHeight((lines > 36 ? 6 : 4) * fontMetrics().lineSpacing() + 10);
    m_help->setVisible(!text.isEmpty() && lines > 28);
    if (text != std::exchange(m_helpText, text))
        m_help->setHtml(text);
}

void Inspector::showMenu(QPoint at) {
    const QModelIndex index = m_tree->indexAt(at);
    const Field* field = m_model->fieldAt(index);
    if (field == nullptr)
        return;
    QMenu* menu = makeContextMenu(this);
    menu->addAction(tr("Plot"), this, [this, name = toQt(field->name)] { Q_EMIT plotRequested(name); });
    if (const auto governor = field->governor)
        menu->addAction(
            tr("Show Its Parameter, %1").arg(toQt(m_model->snapshot()->camera().schema()[*governor].name)),
            this, [this, governor] { showField(*governor); });
    if (field->kind == FieldKind::State && m_model->isEditable(*field))
        menu->addAction(tr("Hold From Here On"), this, [this, field, value = m_model->valueToEdit(*field)] {
            Q_EMIT editRequested(
                {{{field->id, value, {m_cursor, FrameRange::open}}}, tr("Hold %1").arg(toQt(field->name))});
        });
    menu->addSeparator();
    const auto addRevert = [&](const QString& text, FrameRange frames, bool isEnabled) {
        menu->addAction(text, this, [this, field, frames] { Q_EMIT revertRequested(field->id, frames); })
            ->setEnabled(isEnabled && !m_model->isReadOnly());
    };
    addRevert(tr("Revert This Edit"), {m_cursor, m_cursor}, m_model->isEdited(*field));
    addRevert(tr("Revert All Edits of This Field"), {},
              std::ranges::count(m_model->edits(), field->id, &Edit::field) > 0);
    menu->addSeparator();
    const auto addCopy = [&](const QString& text, const QString& copied) {
        menu->addAction(text, this, [copied] { QApplication::clipboard()->setText(copied); });
    };
    addCopy(tr("Copy Name"), toQt(field->name));
    addCopy(tr("Copy Value"), toQt(toText(m_model->snapshot()->after.get(*field))));
    menu->popup(m_tree->viewport()->mapToGlobal(at));
}

} // namespace camscope
