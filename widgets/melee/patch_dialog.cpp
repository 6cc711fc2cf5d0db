#include "widgets/melee/patch_dialog.h"

#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/dialogs/dialog_parts.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabBar>
#include <QTreeWidget>

namespace camscope {
namespace {

QPlainTextEdit* makeReadOnlyText(const char* name, const QString& toolTip) {
    auto* text = new QPlainTextEdit;
    text->setObjectName(name);
    text->setToolTip(toolTip);
    text->setReadOnly(true);
    text->setFrameShape(QFrame::NoFrame);
    return text;
}

QString notesOf(const melee::Patch& patch) {
    QStringList lines;
    if (patch.rows.empty())
        lines << PatchDialog::tr("No value is changed, so the copy would be the same as the original.");
    for (const melee::LeftOut& left : patch.leftOut)
        lines << PatchDialog::tr("Left out: %1, because %2.").arg(toQt(left.edit), toQt(left.reason));
    for (const std::string& note : patch.notes)
        lines << toQt(note);
    if (patch.form != melee::Patch::Form::StageFile)
        lines << PatchDialog::tr(
            "In Dolphin, paste it under the game's Properties → Gecko Codes → Add New Code.");
    return lines.join('\n');
}

} // namespace

PatchDialog::PatchDialog(QWidget* parent)
    : QDialog(parent), m_forms(new QTabBar), m_sheet(new QTreeWidget),
      m_code(makeReadOnlyText("geckoCode", tr("The code, as Dolphin takes it"))),
      m_notes(makeReadOnlyText("patchNotes", tr("What does not reach the game, and what else to know"))),
      m_problem(makeProblemLabel()), m_outcome(theme::plainLabel()),
      m_chooseOriginal(new QPushButton(tr("Choose Your &Disc or Stage File…"))),
      m_copyCode(new QPushButton(tr("Copy the &Code"))), m_copySheet(new QPushButton(tr("Copy the &List"))),
      m_save(new QPushButton(tr("&Save…"))) {
    setWindowTitle(tr("Export for the Game"));
    m_forms->setObjectName("patchForm");
    m_forms->setExpanding(false);
    m_forms->setDrawBase(false);
    m_forms->setTabToolTip(m_forms->addTab(tr("S&tage File")),
                           tr("For a modded disc. It holds one stage's numbers"));
    m_forms->setTabToolTip(m_forms->addTab(tr("&Gecko Code")),
                           tr("For Dolphin. It holds every tuned stage, and the game's constants too"));
    m_chooseOriginal->setToolTip(tr("The copy is made from it, and replays take their numbers from it"));
    m_sheet->setObjectName("patchSheet");
    m_sheet->setToolTip(tr("Each value that changes, and where it is"));
    m_sheet->setRootIsDecorated(false);
    m_sheet->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_code->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_code->setFixedWidth(m_code->fontMetrics().horizontalAdvance(QString(32, '0')));
    m_outcome->setObjectName("patchOutcome");
    m_outcome->setWordWrap(true);
    m_copyCode->setToolTip(tr("Puts the code on the clipboard, to paste into Dolphin"));
    m_copySheet->setToolTip(tr("Puts the old and new values on the clipboard"));
    m_save->setToolTip(tr("Writes a new file. Your original and your disc are never written to"));
    QLabel* warning = makeProblemLabel();
    warning->setObjectName("patchWarning");
    warning->setText(toQt(melee::patchWarning));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->button(QDialogButtonBox::Close)->setToolTip(tr("Goes back to the tuning"));
    for (QPushButton* button : {m_copySheet, m_copyCode, m_save})
        buttons->addButton(button, QDialogButtonBox::ActionRole);
    buttons->addButton(m_chooseOriginal, QDialogButtonBox::ResetRole);

    auto* contents = new QHBoxLayout;
    contents->addWidget(m_sheet, 1);
    contents->addWidget(m_code);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_forms);
    layout->addWidget(m_problem);
    layout->addLayout(contents, 3);
    layout->addWidget(m_notes, 2);
    layout->addWidget(warning);
    layout->addWidget(m_outcome);
    layout->addWidget(buttons);
    m_save->setDefault(true); // Only a button that is in the dialog can be its default.
    resize(800, 460);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_chooseOriginal, &QPushButton::clicked, this, &PatchDialog::originalRequested);
    connect(m_forms, &QTabBar::currentChanged, this, &PatchDialog::showChosen);
    connect(m_save, &QPushButton::clicked, this, [this] {
        if (const auto& patch = chosen().patch)
            Q_EMIT saveRequested(!showsCode(), toQt(patch->suggestedName));
    });
    connect(m_copyCode, &QPushButton::clicked, this, [this] {
        if (const auto& patch = chosen().patch)
            copy(patch->bytes, tr("The code is on the clipboard."));
    });
    connect(m_copySheet, &QPushButton::clicked, this, [this] {
        if (const auto& patch = chosen().patch)
            copy(melee::sheetOf(*patch), tr("The list is on the clipboard."));
    });
}

void PatchDialog::setOffers(Offer stageFile, Offer geckoCode) {
    m_stageFile = std::move(stageFile);
    m_geckoCode = std::move(geckoCode);
    showChosen();
}

void PatchDialog::chooseBestForm() {
    const bool codeHoldsMore =
        m_geckoCode.patch &&
        (!m_stageFile.patch || m_geckoCode.patch->leftOut.size() < m_stageFile.patch->leftOut.size());
    m_forms->setCurrentIndex(codeHoldsMore ? 1 : 0);
}

void PatchDialog::showSaved(const QString& path) {
    showChosen();
    m_outcome->setText(tr("Wrote %1").arg(path));
}

void PatchDialog::showFailure(const QString& message) {
    m_outcome->setText(tr("Nothing was written."));
    m_problem->setText(message);
    m_problem->show();
}

bool PatchDialog::showsCode() const {
    return m_forms->currentIndex() == 1;
}

const PatchDialog::Offer& PatchDialog::chosen() const {
    return showsCode() ? m_geckoCode : m_stageFile;
}

void PatchDialog::showChosen() {
    const auto& [patch, problem] = chosen();
    const bool isCode = showsCode();
    m_problem->setText(problem);
    m_problem->setVisible(!patch);
    m_outcome->clear();
    m_code->setVisible(isCode);
    m_chooseOriginal->setVisible(!isCode || !patch);
    m_copyCode->setVisible(isCode);
    for (QPushButton* button : {m_copySheet, m_copyCode, m_save})
        button->setEnabled(patch.has_value());
    m_code->setPlainText(patch && isCode ? toQt(patch->bytes) : QString());
    m_notes->setPlainText(patch ? notesOf(*patch) : QString());
    m_sheet->clear();
    m_sheet->setHeaderLabels(
        {tr("Stage"), tr("Value"), tr("Old"), tr("New"), isCode ? tr("Address") : tr("Offset")});
    if (!patch)
        return;
    for (const melee::Patch::Row& row : patch->rows) {
        m_sheet->addTopLevelItem(
            new QTreeWidgetItem({row.stage.empty() ? tr("Every stage") : toQt(row.stage),
                                 toQt(row.change.field->name), toQt(melee::oldValueText(row.change)),
                                 toQt(toText(Value::ofFloat(row.change.to))), toQt(melee::placesText(row))}));
    }
}

void PatchDialog::copy(const std::string& text, const QString& note) {
    QGuiApplication::clipboard()->setText(toQt(text));
    m_outcome->setText(note);
}

} // namespace camscope
