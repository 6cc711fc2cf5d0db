#include "widgets/compare/compare_panel.h"

#include "widgets/common/pane.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolBar>

namespace camscope {

ComparePanel::ComparePanel(const QList<QAction*>& actions, QWidget* parent)
    : QWidget(parent), m_first(new QComboBox), m_second(new QComboBox),
      m_offset(
          makeBox("offset", tr("0, or auto"), tr("B's frame is A's plus this. Type auto to have it found"))),
      m_tolerance(makeBox("tolerance", tr("exact bits"),
                          tr("How far numbers may be apart: 0.01 for all but integers, or a list such as "
                             "distance=0.1, angle=1, count=1"))),
      m_ignore(makeBox("ignore", tr("nothing"), tr("Columns to leave out, such as *.screen.*, copy.*"))),
      m_by(makeChoice("by",
                      tr("Which row of B goes with which of A. By time, the denser log is interpolated"),
                      {{tr("As suits them"), ""}, {tr("By frame"), "frame"}, {tr("By time"), "time"}})),
      m_align(makeChoice("align", tr("First fit B's path to A's, as for two worlds with different origins"),
                         {{tr("No"), ""}, {tr("Rigid"), "rigid"}, {tr("With scale"), "similarity"}})),
      m_overlap(new QCheckBox(tr("Only what both have"))),
      m_shownTakeOnly(new QCheckBox(tr("Only this take"))), m_report(new QPlainTextEdit) {
    m_overlap->setObjectName("overlap");
    m_overlap->setToolTip(
        tr("Frames, takes and cells that one side lacks do not count against a match, as with --overlap"));
    m_shownTakeOnly->setObjectName("shownTakeOnly");
    m_shownTakeOnly->setToolTip(
        tr("Leave the other takes and cameras out of the verdict, as with --take and --camera"));
    for (const QCheckBox* box : {m_overlap, m_shownTakeOnly})
        connect(box, &QCheckBox::toggled, this, &ComparePanel::reportSettings);
    m_first->setObjectName("firstSide");
    m_first->setToolTip(tr("The camera that the views follow. Only a rig's camera can be edited"));
    m_second->setObjectName("secondSide");
    m_second->setToolTip(tr("The camera to compare it with"));
    m_report->setObjectName("report");
    m_report->setReadOnly(true);
    m_report->setFrameShape(QFrame::NoFrame);
    m_report->setFocusPolicy(Qt::ClickFocus);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF() - 0.5);
    m_report->setFont(fixed);
    m_report->setWordWrapMode(QTextOption::WordWrap);

    auto* form = new QGridLayout;
    form->setContentsMargins(8, 2, 4, 2);
    form->setVerticalSpacing(2);
    const auto add = [&](const QString& label, QWidget* widget, int row, int column, int span) {
        form->addWidget(theme::plainLabel(label, "dim"), row, column);
        form->addWidget(widget, row, column + 1, 1, span);
    };
    add(tr("A"), m_first, 0, 0, 3);
    add(tr("B"), m_second, 1, 0, 3);
    add(tr("Within"), m_tolerance, 2, 0, 1);
    add(tr("Offset"), m_offset, 2, 2, 1);
    form->addWidget(m_overlap, 3, 0, 1, 2);
    form->addWidget(makeButtonRow(actions), 3, 2, 1, 2, Qt::AlignRight);
    add(tr("Pair"), m_by, 4, 0, 1);
    add(tr("Align"), m_align, 4, 2, 1);
    add(tr("Ignore"), m_ignore, 5, 0, 1);
    form->addWidget(m_shownTakeOnly, 5, 2, 1, 2);
    form->setRowStretch(6, 1);
    auto* controls = new QWidget;
    controls->setLayout(form);
    // It scrolls, so that on a small screen the views keep their room.
    auto* scroller = new QScrollArea;
    scroller->setWidget(controls);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setFixedWidth(340);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(scroller);
    row->addWidget(m_report, 1);

    for (QComboBox* side : {m_first, m_second}) {
        side->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(side, &QComboBox::activated, this, [this] {
            const int second = m_second->currentIndex() - 1;
            Q_EMIT sidesChosen(m_first->currentIndex(), second < 0 ? std::nullopt : std::optional(second));
        });
    }
}

QLineEdit* ComparePanel::makeBox(const char* name, const QString& placeholder, const QString& toolTip) const {
    auto* box = new QLineEdit;
    box->setObjectName(name);
    box->setPlaceholderText(placeholder);
    box->setToolTip(toolTip);
    connect(box, &QLineEdit::editingFinished, this, &ComparePanel::reportSettings);
    return box;
}

QComboBox* ComparePanel::makeChoice(const char* name, const QString& toolTip,
                                    const QList<std::pair<QString, QString>>& items) const {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setToolTip(toolTip);
    for (const auto& [title, word] : items)
        box->addItem(title, word);
    connect(box, &QComboBox::currentIndexChanged, this, &ComparePanel::reportSettings);
    return box;
}

void ComparePanel::setSides(const QStringList& titles, const QStringList& onlySecond, int first,
                            std::optional<int> second) {
    m_first->clear();
    m_first->addItems(titles);
    m_first->setCurrentIndex(first);
    m_second->clear();
    m_second->addItems(QStringList{tr("Nothing")} + titles + onlySecond);
    m_second->setCurrentIndex(second.value_or(-1) + 1);
}

void ComparePanel::setSettings(const ComparisonSettings& settings) {
    if (std::exchange(m_settings, settings) == settings)
        return;
    const QSignalBlocker quiet(this);
    m_tolerance->setText(toQt(settings.tolerance));
    m_ignore->setText(toQt(settings.ignore));
    m_offset->setText(toQt(settings.offset));
    m_by->setCurrentIndex(m_by->findData(toQt(settings.by)));
    m_align->setCurrentIndex(m_align->findData(toQt(settings.align)));
    m_overlap->setChecked(settings.overlap);
    m_shownTakeOnly->setChecked(settings.shownTakesOnly);
}

void ComparePanel::reportSettings() {
    Q_EMIT settingsEntered({m_tolerance->text().toStdString(), m_ignore->text().toStdString(),
                            m_offset->text().toStdString(), m_overlap->isChecked(),
                            m_shownTakeOnly->isChecked(), m_by->currentData().toString().toStdString(),
                            m_align->currentData().toString().toStdString()});
}

void ComparePanel::setHasTakes(bool hasTakes) {
    m_shownTakeOnly->setVisible(hasTakes);
}

void ComparePanel::setReport(const QString& report) {
    const int scrolled = m_report->verticalScrollBar()->value();
    // Sentences wrap, but the rows of a table, which are indented, stay whole.
    QStringList lines = report.split('\n');
    for (QString& line : lines) {
        if (line.startsWith("  "))
            line.replace(' ', QChar::Nbsp);
    }
    m_report->setPlainText(lines.join('\n'));
    m_report->verticalScrollBar()->setValue(scrolled);
}

} // namespace camscope
