#include "app/window/edit_listing.h"

#include "app/window/actions.h"
#include "camscope/base/error.h"
#include "core/model/data/frame_numbers.h"
#include "core/model/edit/edit_arguments.h"
#include "widgets/common/field_text.h"
#include "widgets/common/pane.h"
#include "widgets/common/record_list.h"
#include "widgets/common/theme.h"
#include "widgets/timeline/timeline.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QInputDialog>
#include <QMenu>
#include <QToolBar>

namespace camscope {
namespace {

constexpr int valueColumn = 1;

bool hasVariant(const Tuning& tuning, const std::string& name) {
    return std::ranges::count(tuning.variants, name, &Variant::name) > 0;
}

QString freeName(const Tuning& tuning) {
    for (std::size_t number = tuning.variants.size() + 1;; ++number) {
        if (QString name = EditListing::tr("Variant %1").arg(number); !hasVariant(tuning, name.toStdString()))
            return name;
    }
}

} // namespace

EditListing::EditListing(Document& document, const Actions& actions, Timeline& timeline)
    : m_document(document), m_actions(actions), m_timeline(timeline), m_panel(new QWidget),
      m_variants(new QComboBox),
      m_list(new RecordList(
          {{tr("The box switches the edit on or off (Space)"), false, true},
           {tr("Double-click to change the value"), true},
           {tr("Double-click to change the frames: N, N..M or N.."), true}},
          tr("No edits yet. Drag a handle in the world view, or change a value in the inspector."))) {
    m_variants->setObjectName("variants");
    m_variants->setToolTip(tr("The variant on show: a named set of edits"));
    m_variants->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_list->setObjectName("edits");
    m_list->setAccessibleName(tr("Edits"));

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(4, 2, 0, 2);
    controls->addWidget(m_variants, 1);
    controls->addWidget(makeButtonRow({actions.newVariant, actions.variants->menuAction(), nullptr,
                                       actions.copyArguments, actions.revertAll}));
    auto* column = new QVBoxLayout(m_panel);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(controls);
    column->addWidget(m_list, 1);
    m_panel->setFocusProxy(m_list);

    connect(&document, &Document::workChanged, this, &EditListing::showWork);
    connect(&document, &Document::editRouteChanged, this, &EditListing::showWork);
    connect(actions.copyArguments, &QAction::triggered, this, &EditListing::copyAsArguments);
    connectList();
    connectVariants();
}

void EditListing::connectList() {
    connect(m_list, &RecordList::chosen, &m_timeline, &Timeline::setChosenEdit);
    connect(m_list, &RecordList::typed, this, &EditListing::retype);
    connect(m_list, &RecordList::switched, this, [this](std::size_t edit, bool isOn) {
        changeEdit(edit, isOn ? tr("Switch an Edit On") : tr("Switch an Edit Off"),
                   [isOn](ListedEdit& listed) { listed.isOn = isOn; });
    });
    connect(m_list, &RecordList::removalRequested, this, [this](std::size_t edit) {
        Work work = m_document.work();
        auto& edits = work.tuning.current().edits;
        edits.erase(edits.begin() + static_cast<std::ptrdiff_t>(edit));
        m_timeline.setChosenEdit(std::nullopt);
        m_document.change(std::move(work), tr("Remove an Edit"));
    });

    connect(&m_timeline, &Timeline::editChosen, m_list, &RecordList::choose);
    connect(&m_timeline, &Timeline::editDropped, this, &EditListing::showWork);
    connect(&m_timeline, &Timeline::gestureCancelled, &m_document, &Document::cancelGesture);
    connect(&m_timeline, &Timeline::editMoved, this,
            [this](std::size_t edit, FrameRange frames, Gesture gesture) {
                changeEdit(
                    edit, tr("Move an Edit"), [frames](ListedEdit& listed) { listed.edit.frames = frames; },
                    gesture);
            });
}

void EditListing::connectVariants() {
    connect(m_variants, &QComboBox::activated, this, &EditListing::chooseVariant);
    connect(m_actions.nextVariant, &QAction::triggered, this, [this] {
        const Tuning& tuning = m_document.work().tuning;
        chooseVariant((tuning.chosen + 1) % tuning.variants.size());
    });
    connect(m_actions.newVariant, &QAction::triggered, this, [this] {
        askForName(tr("New Variant"), freeName(m_document.work().tuning), [this](std::string name) {
            Work work = m_document.work();
            work.tuning.variants.push_back({std::move(name), work.tuning.current().edits});
            work.tuning.chosen = work.tuning.variants.size() - 1;
            m_document.change(std::move(work), tr("New Variant"));
        });
    });
    connect(m_actions.renameVariant, &QAction::triggered, this, [this] {
        askForName(tr("Rename Variant"), toQt(m_document.work().tuning.current().name),
                   [this](std::string name) {
                       Work work = m_document.work();
                       work.tuning.current().name = std::move(name);
                       m_document.change(std::move(work), tr("Rename Variant"));
                   });
    });
    connect(m_actions.deleteVariant, &QAction::triggered, this, [this] {
        Work work = m_document.work();
        Tuning& tuning = work.tuning;
        tuning.variants.erase(tuning.variants.begin() + static_cast<std::ptrdiff_t>(tuning.chosen));
        if (tuning.variants.empty())
            tuning = {};
        tuning.chosen = std::min(tuning.chosen, tuning.variants.size() - 1);
        m_document.change(std::move(work), tr("Delete Variant"));
    });
    connect(m_actions.compareVariant, &QMenu::aboutToShow, this, &EditListing::fillVariantMenus);
}

void EditListing::showWork() {
    const Recording& recording = m_document.recording();
    const Schema& schema = recording.rig->schema();
    const Tuning& tuning = m_document.work().tuning;

    std::vector<RecordList::Row> rows;
    for (const auto& [edit, isOn] : tuning.current().edits) {
        const Field& field = schema[edit.field];
        rows.push_back(
            {{toQt(field.name), valueText(field, edit.value), toQt(numbersOf(recording, edit.frames))},
             isOn});
    }
    m_list->setRows(std::move(rows));
    m_timeline.setEdits(schema, m_document.hearsEdits() ? &tuning.current().edits : nullptr,
                        recording.frameCount);

    m_variants->clear();
    for (const Variant& variant : tuning.variants)
        m_variants->addItem(toQt(variant.name));
    m_variants->setCurrentIndex(static_cast<int>(tuning.chosen));
    m_panel->setEnabled(m_document.hearsEdits());
}

void EditListing::fillVariantMenus() {
    QMenu& menu = *m_actions.compareVariant;
    menu.clear();
    const Tuning& tuning = m_document.work().tuning;
    for (std::size_t i = 0; i < tuning.variants.size(); ++i) {
        if (i != tuning.chosen)
            menu.addAction(toQt(tuning.variants[i].name).replace('&', "&&"), this,
                           [this, i] { Q_EMIT comparisonRequested(i); });
    }
    if (menu.isEmpty())
        menu.addAction(tr("There is no other variant yet"))->setEnabled(false);
}

void EditListing::changeEdit(std::size_t edit, const QString& label,
                             const std::function<void(ListedEdit&)>& change, Gesture gesture) {
    Work work = m_document.work();
    // Undo can take an edit away while its bar is held.
    if (edit >= work.tuning.current().edits.size())
        return;
    change(work.tuning.current().edits[edit]);
    m_document.change(std::move(work), label, gesture);
}

void EditListing::retype(std::size_t edit, int column, const QString& text) {
    const Recording& recording = m_document.recording();
    try {
        changeEdit(edit, tr("Change an Edit"), [&](ListedEdit& listed) {
            if (column == valueColumn)
                listed.edit.value = parseTyped(recording.rig->schema()[listed.edit.field], text);
            else
                listed.edit.frames = parseRows(recording, text.toStdString());
        });
    } catch (const Error& error) {
        Q_EMIT refused(toQt(error.what()));
    }
}

void EditListing::chooseVariant(std::size_t variant) {
    Work work = m_document.work();
    work.tuning.chosen = variant;
    m_timeline.setChosenEdit(std::nullopt);
    m_document.change(std::move(work), tr("Choose a Variant"));
    Q_EMIT noted(tr("Showing %1").arg(toQt(m_document.work().tuning.current().name)));
}

void EditListing::askForName(const QString& title, const QString& suggestion,
                             const std::function<void(std::string)>& take) {
    auto* dialog = new QInputDialog(m_panel->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(tr("Name of the variant:"));
    dialog->setTextValue(suggestion);
    connect(dialog, &QInputDialog::textValueSelected, this, [this, take](const QString& text) {
        const std::string name = text.trimmed().toStdString();
        if (name.empty() || hasVariant(m_document.work().tuning, name))
            Q_EMIT refused(tr("A variant needs a name that no variant has yet"));
        else
            take(name);
    });
    dialog->open();
}

void EditListing::copyAsArguments() {
    const EditList edits = m_document.work().tuning.current().active();
    if (edits.empty()) {
        Q_EMIT noted(tr("There are no edits to copy"));
        return;
    }
    QApplication::clipboard()->setText(toQt(EditArguments::of(m_document.recording(), edits).commandLine()));
    Q_EMIT noted(tr("Copied the edits as --set and --at"));
}

} // namespace camscope
