#include "widgets/inspector/inspector.h"

#include "widgets/common/field_text.h"
#include "widgets/common/pane.h"
#include "widgets/common/theme.h"
#include "widgets/inspector/field_model.h"
#include "widgets/inspector/field_tree.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QStandardItemModel>
#include <QTextBrowser>
#include <QToolBar>

#include <algorithm>
#include <ranges>

namespace camscope {

Inspector::Inspector(const QList<QAction*>& actions, QWidget* parent)
    : QWidget(parent), m_model(new FieldModel(this)), m_tree(new FieldTree(*m_model)),
      m_filter(new QLineEdit), m_scope(new QComboBox), m_help(new QTextBrowser) {
    m_filter->setObjectName("filter");
    m_filter->setPlaceholderText(tr("Filter fields (Ctrl+F)"));
    m_filter->setClearButtonEnabled(true);
    m_scope->setObjectName("scope");
    m_scope->addItems(
        {tr("This frame"), tr("The selected range"), tr("From here on"), tr("The whole recording")});
    m_scope->setToolTip(
        tr("The frames that a new edit covers. Shift-drag on the timeline to select a range"));
    m_scope->setFocusPolicy(Qt::TabFocus);
    setScope(Scope::FromHere);
    setRange(std::nullopt);
    m_help->setObjectName("help");
    m_help->setFocusPolicy(Qt::NoFocus);
    m_help->setFixedHeight(6 * fontMetrics().lineSpacing() + 10);

    auto* top = new QGridLayout;
    top->setContentsMargins(8, 0, 4, 6);
    top->setSpacing(4);
    top->addWidget(m_filter, 0, 0, 1, 2);
    top->addWidget(makeButtonRow(actions), 0, 2);
    top->addWidget(theme::plainLabel(tr("Edits apply to"), "dim"), 1, 0);
    top->addWidget(m_scope, 1, 1, 1, 2);
    top->setColumnStretch(1, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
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

void Inspector::connectTree() {
    connect(m_tree, &FieldTree::gestureBegan, this, [this] {
        m_gesture = newGesture();
        m_gestureFrames = scopeFrames();
    });
    connect(m_tree, &FieldTree::entered, this, &Inspector::requestEdit);
    connect(m_tree, &FieldTree::refused, this, &Inspector::refused);
    connect(m_tree, &FieldTree::gestureCancelled, this, [this] { Q_EMIT gestureCancelled(m_gesture); });
    connect(m_tree, &FieldTree::revertRequested, this, [this](FieldId field) {
        Q_EMIT revertRequested(field, {m_cursor, m_cursor});
    });

    const auto noteExpansion = [this](const QModelIndex& group) {
        if (!m_filter->text().isEmpty())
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
    m_model->setSnapshot(std::move(snapshot), edits, groups);
    showHelp();
}

void Inspector::setRange(std::optional<FrameRange> range) {
    m_range = range;
    static_cast<QStandardItemModel*>(m_scope->model())
        ->item(static_cast<int>(Scope::Range))
        ->setEnabled(range.has_value());
    if (!range && m_scope->currentIndex() == static_cast<int>(Scope::Range))
        setScope(Scope::FromHere);
}

void Inspector::setSelection(std::optional<GroupId> selection) {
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
        m_filter->clear();
    const QModelIndex index = m_model->indexOf(field, FieldModel::NameColumn);
    m_tree->scrollTo(index);
    m_tree->setCurrentIndex(index);
}

void Inspector::setHex(bool hex) {
    m_model->setHex(hex);
}

void Inspector::setReadOnly(bool readOnly) {
    m_model->setReadOnly(readOnly);
    m_scope->setEnabled(!readOnly);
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

FrameRange Inspector::scopeFrames() const {
    switch (static_cast<Scope>(m_scope->currentIndex())) {
    case Scope::ThisFrame:
        return {m_cursor, m_cursor};
    case Scope::Range:
        return m_range.value_or(FrameRange{m_cursor, m_cursor});
    case Scope::FromHere:
        return {m_cursor, FrameRange::open};
    case Scope::Everywhere:
        break;
    }
    return {};
}

void Inspector::requestEdit(FieldId field, Value value) {
    const Field& edited = m_model->snapshot()->camera().schema()[field];
    // A command that was held from here on would fire on every frame, so it lasts one frame unless a range is
    // chosen.
    const bool isOnce = edited.oneShot && m_gestureFrames.last == FrameRange::open;
    const FrameRange frames = isOnce ? FrameRange{m_cursor, m_cursor} : m_gestureFrames;
    Q_EMIT editRequested({{{field, value, frames}}, tr("Set %1").arg(toQt(edited.name)), m_gesture});
}

void Inspector::restoreExpansion() {
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const QModelIndex group = m_model->index(row, 0);
        m_tree->setExpanded(group,
                            !m_filter->text().isEmpty() || m_expanded.contains(m_model->groupAt(group)));
    }
    showHelp();
}

void Inspector::showHelp() {
    const FrameSnapshot* snapshot = m_model->snapshot();
    const Field* field = m_model->fieldAt(m_tree->currentIndex());
    const bool isRecorded = snapshot != nullptr && snapshot->recording->playsBack() && m_model->isReadOnly();
    const QString advice = isRecorded ? tr("A recorded camera cannot be edited. If the file names a rig, "
                                           "choose its simulated camera as A in the Compare tab.")
                                      : tr("Open a group, or click a shape in a view. Click a value to "
                                           "change it, or drag it sideways (Shift: finer, Ctrl: coarser).");
    const QString text =
        field != nullptr
            ? describeField(*snapshot, m_model->edits(), *field)
            : tr("<span style='color:%1'>%2<br>P parameter · I input · S state · ≈ estimate</span>")
                  .arg(theme::dim.name(), advice);
    if (text != std::exchange(m_helpText, text))
        m_help->setHtml(text);
}

void Inspector::showMenu(QPoint at) {
    const QModelIndex index = m_tree->indexAt(at);
    const Field* field = m_model->fieldAt(index);
    if (field == nullptr)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Plot"), this, [this, name = toQt(field->name)] { Q_EMIT plotRequested(name); });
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
