#include "widgets/melee/replays_window.h"

#include "core/base/text.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/dialogs/dialog_parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDir>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTreeView>

#include <algorithm>
#include <set>

namespace camscope {
namespace {

QPushButton* makeTableButton(const char* name, const QString& text, const QString& toolTip) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(toolTip);
    button->setAutoDefault(false);
    return button;
}

QComboBox* makeFilterBox(const char* name, const QString& all, const QString& toolTip) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setToolTip(toolTip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->addItem(all);
    return box;
}

/// Keeps the choice if it is still there.
void offerNames(QComboBox& box, const std::set<std::string>& names) {
    const QSignalBlocker quiet(box);
    const QString chosen = box.currentText();
    while (box.count() > 1)
        box.removeItem(1);
    for (const std::string& name : names)
        box.addItem(toQt(name));
    box.setCurrentIndex(std::max(0, box.findText(chosen)));
}

std::string chosenName(const QComboBox& box) {
    return box.currentIndex() > 0 ? box.currentText().toStdString() : "";
}

QString totalText(const ReplayTotal& total, bool hasTuning) {
    const auto amount = [&](std::int64_t frames) {
        const double share =
            static_cast<double>(frames) / static_cast<double>(std::max<std::int64_t>(1, total.fighterFrames));
        return ReplaysWindow::tr("%1 frames (%2%)").arg(frames).arg(100 * share, 0, 'f', 1);
    };
    const QString replays = toQt(counted(total.scored, "replay"));
    QString text =
        hasTuning
            ? ReplaysWindow::tr("In %1, fighters are off screen for %2 before the tuning and %3 after it.")
                  .arg(replays, amount(total.before), amount(total.after))
            : ReplaysWindow::tr("In %1, fighters are off screen for %2.").arg(replays, amount(total.before));
    if (total.failed > 0)
        text += ReplaysWindow::tr(" %1 could not be scored.").arg(total.failed);
    return text;
}

} // namespace

ReplaysWindow::ReplaysWindow(QWidget* parent)
    : QDialog(parent), m_model(new ReplayModel(this)), m_table(new QTreeView),
      m_stage(makeFilterBox("stageFilter", tr("All stages"), tr("Shows only the replays on this stage"))),
      m_fighter(
          makeFilterBox("fighterFilter", tr("All fighters"), tr("Shows only the replays with this fighter"))),
      m_total(theme::plainLabel({}, "heading")), m_tuning(theme::plainLabel({}, "dim")),
      m_problem(makeProblemLabel()), m_progress(new QProgressBar),
      m_cancel(makeTableButton("cancelScoring", tr("&Cancel"), tr("Stops scoring"))),
      m_again(makeTableButton("scoreAgain", tr("Score &Again"), tr("Reads the replays anew"))),
      m_save(makeTableButton("saveTable", tr("&Save as CSV…"), tr("Writes the rows that are shown"))) {
    setUpTable();
    m_total->setObjectName("replayTotal");
    m_total->setWordWrap(true);
    m_tuning->setObjectName("replayTuning");
    m_tuning->setWordWrap(true);
    m_progress->setTextVisible(false);
    QPushButton* browse =
        makeTableButton("otherFolder", tr("Another &Folder…"), tr("Scores another folder of replays"));

    auto* controls = new QHBoxLayout;
    controls->addWidget(m_stage);
    controls->addWidget(m_fighter);
    controls->addStretch(1);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_progress, m_cancel, m_again, browse, m_save})
        controls->addWidget(widget);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(controls);
    layout->addWidget(m_table, 1);
    for (QLabel* label : {m_total, m_tuning, m_problem})
        layout->addWidget(label);
    resize(1040, 400);

    connect(browse, &QPushButton::clicked, this, &ReplaysWindow::browseRequested);
    connect(m_again, &QPushButton::clicked, this, &ReplaysWindow::scoreRequested);
    connect(m_cancel, &QPushButton::clicked, this, &ReplaysWindow::cancelRequested);
    connect(m_save, &QPushButton::clicked, this, &ReplaysWindow::saveRequested);
    connect(m_stage, &QComboBox::currentIndexChanged, this, &ReplaysWindow::filter);
    connect(m_fighter, &QComboBox::currentIndexChanged, this, &ReplaysWindow::filter);
}

void ReplaysWindow::setUpTable() {
    m_table->setObjectName("replayTable");
    m_table->setToolTip(tr("Click a worst moment to see it"));
    m_table->setModel(m_model);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    // Qt pads the sides only of an item that has a border rule, and then leaves its selection to us.
    m_table->setStyleSheet(
        "QTreeView::item { padding: 2px 3px; border: none; }"
        "QTreeView::item:selected { background: palette(highlight); color: palette(highlighted-text); }");
    m_table->sortByColumn(ReplayModel::Worst, Qt::DescendingOrder);
    m_table->setSortingEnabled(true);
    int column = 0;
    for (const int width : {186, 140, 156, 64, 64, 72})
        m_table->header()->resizeSection(column++, width);
    connect(m_table, &QTreeView::activated, this, &ReplaysWindow::choose);
    connect(m_table, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        if (index.column() == ReplayModel::Worst)
            choose(index);
    });
}

void ReplaysWindow::setPlaces(const QStringList& paths) {
    setWindowTitle(paths.size() == 1 ? tr("Replays in %1").arg(QDir(paths.front()).dirName())
                                     : tr("Replays"));
    m_model->setRows({});
    m_total->clear();
    m_tuning->clear();
}

void ReplaysWindow::showState(bool isScoring, bool isCurrent) {
    m_progress->setVisible(isScoring);
    m_cancel->setVisible(isScoring);
    m_again->setVisible(!isScoring);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_table, m_total, m_tuning, m_save})
        widget->setEnabled(isCurrent);
    showProblem({});
}

void ReplaysWindow::showProgress(double share) {
    showState(true, false);
    m_progress->setValue(static_cast<int>(100 * share));
}

void ReplaysWindow::showStopped(const QString& reason) {
    showState(false, false);
    showProblem(reason);
}

void ReplaysWindow::showProblem(const QString& problem) {
    m_problem->setText(problem);
    m_problem->setVisible(!problem.isEmpty());
}

void ReplaysWindow::setRows(std::vector<ReplayRow> rows, const QString& tuning) {
    std::set<std::string> stages;
    std::set<std::string> fighters;
    for (const ReplayRow& row : rows) {
        if (row.error.empty())
            stages.insert(row.stage);
        fighters.insert(row.fighters.begin(), row.fighters.end());
    }
    offerNames(*m_stage, stages);
    offerNames(*m_fighter, fighters);
    m_model->setRows(std::move(rows));
    m_table->setColumnHidden(ReplayModel::After, !hasTuning());
    m_table->setColumnHidden(ReplayModel::Change, !hasTuning());
    m_tuning->setText(tuning);
    showState(false, true);
    filter();
}

std::vector<ReplayRow> ReplaysWindow::shownRows() const {
    std::vector<ReplayRow> rows;
    for (const ReplayRow* row : m_model->shownRows())
        rows.push_back(*row);
    return rows;
}

bool ReplaysWindow::hasTuning() const {
    return std::ranges::any_of(m_model->allRows(),
                               [](const ReplayRow& row) { return row.after.has_value(); });
}

void ReplaysWindow::filter() {
    m_model->setFilter(chosenName(*m_stage), chosenName(*m_fighter));
    ReplayTotal total;
    for (const ReplayRow* row : m_model->shownRows())
        total.add(*row);
    m_total->setText(totalText(total, hasTuning()));
}

void ReplaysWindow::choose(const QModelIndex& index) {
    const ReplayRow& row = *m_model->shownRows().at(index.row());
    // The middle of the spell, where the fighter is well out of the picture.
    const OffScreenSpell worst = row.latest().worst.value_or(OffScreenSpell());
    if (row.error.empty())
        Q_EMIT momentChosen(toQt(row.file), worst.first + worst.frames / 2);
}

} // namespace camscope
