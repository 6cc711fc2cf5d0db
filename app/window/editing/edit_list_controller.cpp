#include "app/window/editing/edit_list_controller.h"

#include "app/window/actions.h"
#include "app/window/workspace.h"
#include "camscope/base/error.h"
#include "core/model/data/frame_numbers.h"
#include "core/model/edit/edit_arguments.h"
#include "core/model/edit/edit_scope.h"
#include "core/model/run/replaced_values.h"
#include "widgets/common/field_text.h"
#include "widgets/common/pane.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/record_list.h"
#include "widgets/compare/explanation_panel.h"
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

constexpr int valueColumn = 2;

/// In words that rowsTyped() reads.
QString framesCell(const Recording& recording, FrameRange frames) {
    if (frames == FrameRange())
        return "all frames";
    if (frames.first == frames.last)
        return "frame " + toQt(numbersOf(recording, frames));
    return toQt(numbersOf(recording, frames)).replace("..", " to ") +
           (frames.last == FrameRange::open ? "end" : "");
}

FrameRange rowsTyped(const Recording& recording, const QString& text) {
    QString typed = text.simplified().toLower().remove("frames").remove("frame");
    return typed.startsWith("all")
               ? FrameRange()
               : parseRows(recording, typed.replace("to", "..").remove("end").remove(' ').toStdString());
}

bool hasVariant(const Tuning& tuning, const std::string& name) {
    return std::ranges::count(tuning.variants, name, &Variant::name) > 0;
}

QString freeName(const Tuning& tuning) {
    for (std::size_t number = tuning.variants.size() + 1;; ++number) {
        if (QString name = EditListController::tr("Variant %1").arg(number);
            !hasVariant(tuning, name.toStdString()))
            return name;
    }
}

} // namespace

EditListController::EditListController(Document& document, const Actions& actions, Workspace& workspace)
    : m_document(document), m_actions(actions), m_workspace(workspace), m_timeline(workspace.timeline()),
      m_panel(new QWidget), m_variants(new QComboBox),
      m_list(new RecordList(
          {{tr("The box switches the edit on or off (T)"), false, true},
           {tr("The unedited value, on the edit's first frame"), false, false, true},
           {tr("Double-click to change the value"), true},
           {tr("Double-click to change the frames: 20, 20 to 50, 20 to end, or all"), true}},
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
    m_list->addActions({actions.copyArguments, actions.pasteEdits, actions.revertAll});
    workspace.addPanel(m_panel, {"edits", tr("Edits"), tr("Every edit, and the variants (E)")});

    connect(&document.analysis(), &AnalysisScheduler::resultChanged, this, &EditListController::showList);
    connect(actions.pasteEdits, &QAction::triggered, this, &EditListController::paste);
    connect(&document, &Document::changed, this, &EditListController::showTuning);
    connect(&document.active(), &ActiveRun::restarted, this,
            [this](Opening opening) { m_hasEdits = m_hasEdits && opening == Opening::InPlace; });
    connect(actions.showEdits, &QAction::triggered, this, [this] {
        m_workspace.reveal(m_panel);
        m_panel->setFocus();
    });
    connect(actions.copyArguments, &QAction::triggered, this, &EditListController::copyAsArguments);
    connectList();
    connectVariants();
}

void EditListController::connectList() {
    connect(m_list, &RecordList::chosen, &m_timeline, &Timeline::setChosenEdit);
    connect(m_list, &RecordList::typed, this, &EditListController::retype);
    connect(m_list, &RecordList::switched, this, [this](std::size_t edit, bool isOn) {
        changeEdit(edit, isOn ? tr("Switch an Edit On") : tr("Switch an Edit Off"),
                   [isOn](ListedEdit& listed) { listed.isOn = isOn; });
    });
    connect(m_list, &RecordList::removalRequested, this, [this](std::size_t edit) {
        m_timeline.setChosenEdit(std::nullopt);
        m_document.changeTuning(tr("Remove an Edit"), [edit](Tuning& tuning) {
            auto& edits = tuning.current().edits;
            edits.erase(edits.begin() + static_cast<std::ptrdiff_t>(edit));
        });
    });

    connect(&m_timeline, &Timeline::editChosen, m_list, &RecordList::choose);
    connect(&m_timeline, &Timeline::editChosen, this, [this] { m_workspace.reveal(m_panel); });
    connect(&m_timeline, &Timeline::editDropped, this, &EditListController::showTuning);
    connect(&m_timeline, &Timeline::gestureCancelled, &m_document, &Document::cancelGesture);
    connect(&m_timeline, &Timeline::editMoved, this,
            [this](std::size_t edit, FrameRange frames, Gesture gesture) {
                changeEdit(
                    edit, tr("Move an Edit"), [frames](ListedEdit& listed) { listed.edit.frames = frames; },
                    gesture);
            });
}

void EditListController::connectVariants() {
    connect(m_variants, &QComboBox::activated, this, &EditListController::chooseVariant);
    connect(m_actions.nextVariant, &QAction::triggered, this, [this] {
        const Tuning& tuning = m_document.tuning();
        chooseVariant((tuning.chosen + 1) % tuning.variants.size());
    });
    connect(m_actions.newVariant, &QAction::triggered, this, [this] {
        askForName(tr("New Variant"), freeName(m_document.tuning()), [this](std::string name) {
            m_document.changeTuning(tr("New Variant"), [&](Tuning& tuning) {
                tuning.variants.push_back({std::move(name), tuning.current().edits});
                tuning.chosen = tuning.variants.size() - 1;
            });
        });
    });
    connect(m_actions.renameVariant, &QAction::triggered, this, [this] {
        askForName(tr("Rename Variant"), toQt(m_document.tuning().current().name), [this](std::string name) {
            m_document.changeTuning(tr("Rename Variant"),
                                    [&](Tuning& tuning) { tuning.current().name = std::move(name); });
        });
    });
    connect(m_actions.deleteVariant, &QAction::triggered, this, [this] {
        m_document.changeTuning(tr("Delete Variant"), [](Tuning& tuning) {
            tuning.variants.erase(tuning.variants.begin() + static_cast<std::ptrdiff_t>(tuning.chosen));
            if (tuning.variants.empty())
                tuning = {};
            tuning.chosen = std::min(tuning.chosen, tuning.variants.size() - 1);
        });
    });
    connect(m_actions.compareVariant, &QMenu::aboutToShow, this, &EditListController::fillCompareMenu);
}

void EditListController::showList() {
    const Recording& recording = m_document.recording();
    const std::vector<ListedEdit>& listed = m_document.tuning().current().edits;
    EditList edits;
    for (const ListedEdit& each : listed)
        edits.push_back(each.edit);
    const auto& unedited = m_document.analysis().result().unedited;
    const auto olds = unedited && haveSameFields(*unedited->runnable, recording)
                          ? valuesReplacedBy(edits, *unedited->run)
                          : std::vector<std::optional<Value>>(edits.size());
    std::vector<RecordList::Row> rows;
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const Field& field = recording.schema()[edits[i].field];
        const std::optional<Value>& old = olds[i];
        rows.push_back(
            {{toQt(field.name) + (holdsState(recording.schema(), edits[i]) ? tr(" (held)") : QString()),
              old ? toQt(toText(*old)) + " →" : QString(), toQt(toText(edits[i].value)),
              framesCell(recording, edits[i].frames)},
             listed[i].isOn});
    }
    m_list->setRows(std::move(rows));
}

void EditListController::showTuning() {
    if (!m_document.isOpen())
        return;
    const Recording& recording = m_document.recording();
    const Schema& schema = recording.schema();
    const Tuning& tuning = m_document.tuning();
    showList();
    m_timeline.setEdits(schema, m_document.takesEdits() ? &tuning.current().edits : nullptr,
                        recording.frameCount);

    m_variants->clear();
    for (const Variant& variant : tuning.variants)
        m_variants->addItem(toQt(variant.name));
    m_variants->setCurrentIndex(static_cast<int>(tuning.chosen));
    m_panel->setEnabled(m_document.takesEdits());

    // The first edit brings up the list, unless that would take something else away.
    const bool hadEdits = std::exchange(m_hasEdits, tuning != Tuning());
    if (m_hasEdits && !hadEdits && m_workspace.explanation().isVisible() && !m_document.contents().b)
        m_workspace.reveal(m_panel);
}

void EditListController::fillCompareMenu() {
    QMenu& menu = *m_actions.compareVariant;
    menu.clear();
    const Tuning& tuning = m_document.tuning();
    for (std::size_t i = 0; i < tuning.variants.size(); ++i) {
        if (i != tuning.chosen)
            menu.addAction(toQt(tuning.variants[i].name).replace('&', "&&"), this, [this, i] {
                const TrackId a = m_document.contents().a;
                m_document.chooseTracks(a, TrackId{a.source, false, i});
                m_actions.showScorecard->trigger();
            });
    }
    if (menu.isEmpty())
        menu.addAction(tr("There is no other variant yet"))->setEnabled(false);
}

void EditListController::changeEdit(std::size_t edit, const QString& label,
                                    const std::function<void(ListedEdit&)>& change, Gesture gesture) {
    // Undo can take an edit away while its bar is held.
    if (edit < m_document.tuning().current().edits.size())
        m_document.changeTuning(
            label, [&](Tuning& tuning) { change(tuning.current().edits[edit]); }, gesture);
}

void EditListController::retype(std::size_t edit, int column, const QString& text) {
    const Recording& recording = m_document.recording();
    try {
        changeEdit(edit, tr("Change an Edit"), [&](ListedEdit& listed) {
            if (column == valueColumn)
                listed.edit.value = parseTyped(recording.schema()[listed.edit.field], text);
            else
                listed.edit.frames = rowsTyped(recording, text);
        });
    } catch (const Error& error) {
        m_document.refuse(toQt(error.what()));
    }
}

void EditListController::chooseVariant(std::size_t variant) {
    m_timeline.setChosenEdit(std::nullopt);
    m_document.changeTuning(tr("Choose a Variant"), [variant](Tuning& tuning) { tuning.chosen = variant; });
    Q_EMIT m_document.noted(tr("Showing %1").arg(toQt(m_document.tuning().current().name)));
}

void EditListController::askForName(const QString& title, const QString& suggestion,
                                    const std::function<void(std::string)>& take) {
    auto* dialog = new QInputDialog(m_panel->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(tr("Name of the variant:"));
    dialog->setTextValue(suggestion);
    connect(dialog, &QInputDialog::textValueSelected, this, [this, take](const QString& text) {
        const std::string name = text.trimmed().toStdString();
        if (name.empty() || hasVariant(m_document.tuning(), name))
            m_document.refuse(tr("A variant needs a name that no variant has yet"));
        else
            take(name);
    });
    dialog->open();
}

void EditListController::copyAsArguments() {
    const EditList edits = m_document.tuning().current().active();
    if (edits.empty()) {
        Q_EMIT m_document.noted(tr("There are no edits to copy"));
        return;
    }
    QApplication::clipboard()->setText(toQt(EditArguments::of(m_document.recording(), edits).commandLine()));
    Q_EMIT m_document.noted(tr("Copied the edits as --set and --at"));
}

void EditListController::paste() {
    try {
        // This may be another rig's recording, so the text is read afresh, by its names.
        Recording recording = m_document.recording();
        recording.source.warnings.clear();
        const EditList edits =
            EditArguments::parse(QApplication::clipboard()->text().toStdString()).resolve(recording);
        m_document.addEdits({edits, tr("Paste Edits")});
        if (!recording.source.warnings.empty())
            Q_EMIT m_document.problemReported(toQt(recording.source.warnings.front()));
        else if (edits.empty())
            Q_EMIT m_document.noted(tr("The clipboard has no edits"));
    } catch (const Error& error) {
        m_document.refuse(toQt(error.what()));
    }
}

} // namespace camscope
