#include "widgets/dialogs/fit_dialog.h"

#include "camscope/model/stepper.h"
#include "widgets/common/field_text.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTreeWidget>

#include <algorithm>

namespace camscope {
namespace {

constexpr int nameColumn = 0;
constexpr int nowColumn = 1;
constexpr int lowColumn = 2;
constexpr int highColumn = 3;
constexpr int fittedColumn = 2;
constexpr int verdictColumn = 3;

/// Lets only the limits be typed in, and says where there is none.
class LimitDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        return index.column() >= lowColumn ? QStyledItemDelegate::createEditor(parent, option, index)
                                           : nullptr;
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        const bool isTicked = index.siblingAtColumn(nameColumn).data(Qt::CheckStateRole) == Qt::Checked;
        if (isTicked && option->text.isEmpty()) {
            option->text = FitDialog::tr("no limit");
            option->palette.setColor(QPalette::Text, theme::dim);
        }
    }
};

QTreeWidget* makeTable(const char* name, const QStringList& titles, const QString& toolTip) {
    auto* table = new QTreeWidget;
    table->setObjectName(name);
    table->setHeaderLabels(titles);
    table->setToolTip(toolTip);
    table->setRootIsDecorated(false);
    table->header()->setSectionsMovable(false);
    table->header()->setDefaultSectionSize(110);
    table->header()->resizeSection(nameColumn, 230);
    return table;
}

QPushButton* makeButton(const char* name, const QString& text, const QString& toolTip) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setToolTip(toolTip);
    button->setAutoDefault(false);
    return button;
}

/// The parameters as the first frame's step finds them.
FrameData firstFrameOf(const FitProblem& problem) {
    return Stepper(*problem.inputs, problem.edits).data();
}

QString limitText(std::optional<double> limit) {
    return limit ? QString::number(*limit, 'g', QLocale::FloatingPointShortest) : QString();
}

QString errorText(std::optional<double> error) {
    return error ? QString::number(*error, 'g', 4) : FitDialog::tr("a fault");
}

} // namespace

FitDialog::FitDialog(FitProblem problem, QWidget* parent)
    : QDialog(parent), m_problem(std::move(problem)), m_filter(new QLineEdit),
      m_parameters(makeTable("fitParameters", {tr("Parameter"), tr("Now"), tr("Lowest"), tr("Highest")},
                             tr("Tick the parameters to find. To limit one, type in its Lowest or Highest"))),
      m_found(makeTable("fitFound", {tr("Result"), tr("Now"), tr("Fitted"), tr("Determined?")},
                        tr("The values found, and whether the recording settles each to within 1%"))),
      m_status(theme::plainLabel()), m_progress(new QProgressBar),
      m_start(
          makeButton("startFit", tr("&Fit"), tr("Searches for the ticked parameters, from their defaults"))),
      m_stop(makeButton("stopFit", tr("&Cancel Fit"), tr("Stops the search"))),
      m_apply(makeButton("applyFit", tr("&Apply as Edits"),
                         tr("Adds the fitted values to the edits, as one undo step"))) {
    setWindowTitle(tr("Fit to a Recording"));
    m_filter->setObjectName("fitFilter");
    m_filter->setPlaceholderText(tr("Filter parameters"));
    m_filter->setToolTip(
        tr("Shows the parameters with this in their name or help, and those that are ticked"));
    m_filter->setClearButtonEnabled(true);
    m_parameters->setItemDelegate(new LimitDelegate(this));
    m_parameters->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_parameters->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked |
                                  QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    m_found->setWordWrap(true);
    m_status->setObjectName("fitStatus");
    m_status->setWordWrap(true);
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_progress->setTextVisible(false);
    m_progress->setToolTip(tr("An estimate: a search ends as soon as it has the answer"));
    listParameters();
    layOut();
    m_start->setDefault(true);

    const QString prompt = tr("Tick the parameters to find, and press Fit.");
    connect(m_filter, &QLineEdit::textChanged, this, &FitDialog::filter);
    connect(m_parameters, &QTreeWidget::itemChanged, this, [this, prompt](QTreeWidgetItem* item, int column) {
        if (column >= lowColumn && !item->text(column).isEmpty())
            item->setCheckState(nameColumn, Qt::Checked);
        m_parameters->viewport()->update();
        forgetResult(prompt);
    });
    connect(m_start, &QPushButton::clicked, this, &FitDialog::start);
    connect(m_stop, &QPushButton::clicked, this, &FitDialog::stop);
    connect(m_apply, &QPushButton::clicked, this, &FitDialog::apply);
    forgetResult(prompt);
}

QString FitDialog::describeProblem() const {
    const Recording& inputs = *m_problem.inputs;
    const QString frames =
        m_problem.frames == FrameRange{} ? QString() : ' ' + framesText(inputs, m_problem.frames);
    return tr("Finds the values with which %1 reproduces the camera recorded in %2%3.")
        .arg(inputs.rig != nullptr
                 ? tr("the %1 rig, run over %2,").arg(toQt(inputs.rig->info().name), toQt(inputs.source.name))
                 : toQt(inputs.source.name),
             m_problem.target->source.name == inputs.source.name ? tr("it")
                                                                 : toQt(m_problem.target->source.name),
             frames);
}

void FitDialog::listParameters() {
    const Schema& schema = m_problem.inputs->schema();
    const FrameData now = firstFrameOf(m_problem);
    for (const GroupId group : groupsInUse(*m_problem.inputs, m_problem.edits)) {
        for (const FieldId id : schema[group].fields) {
            const Field& field = schema[id];
            if (field.kind != FieldKind::Parameter)
                continue;
            const auto given = std::ranges::find(m_problem.free, id, &FreeParameter::field);
            const bool isFree = given != m_problem.free.end();
            auto* item =
                new QTreeWidgetItem(m_parameters, {toQt(field.name), valueText(field, now.get(field)),
                                                   isFree ? limitText(given->low) : QString(),
                                                   isFree ? limitText(given->high) : QString()});
            item->setFlags(item->flags() | Qt::ItemIsEditable);
            item->setCheckState(nameColumn, isFree ? Qt::Checked : Qt::Unchecked);
            item->setToolTip(nameColumn, theme::plainToolTip(toQt(field.help)));
        }
    }
}

void FitDialog::layOut() {
    QLabel* heading = theme::plainLabel(describeProblem(), "dim");
    heading->setWordWrap(true);
    QPushButton* close = makeButton("closeFit", tr("Close"), tr("Leaves the edits as they are"));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_start);
    buttons->addWidget(m_stop);
    buttons->addWidget(m_progress, 1);
    buttons->addStretch();
    buttons->addWidget(m_apply);
    buttons->addWidget(close);
    auto* column = new QVBoxLayout(this);
    column->addWidget(heading);
    column->addWidget(m_filter);
    column->addWidget(m_parameters, 5);
    column->addWidget(m_found, 3);
    column->addWidget(m_status);
    column->addLayout(buttons);
    resize(800, 580);
}

void FitDialog::filter() {
    const QString wanted = m_filter->text().trimmed();
    const Schema& schema = m_problem.inputs->schema();
    for (int row = 0; row < m_parameters->topLevelItemCount(); ++row) {
        QTreeWidgetItem& item = *m_parameters->topLevelItem(row);
        const Field& field = schema.require(item.text(nameColumn).toStdString());
        const QString words = toQt(field.name) + '\n' + toQt(field.gameName) + '\n' + toQt(field.help);
        item.setHidden(item.checkState(nameColumn) != Qt::Checked &&
                       !words.contains(wanted, Qt::CaseInsensitive));
    }
}

std::vector<FreeParameter> FitDialog::ticked() const {
    std::vector<FreeParameter> free;
    for (int row = 0; row < m_parameters->topLevelItemCount(); ++row) {
        const QTreeWidgetItem& item = *m_parameters->topLevelItem(row);
        if (item.checkState(nameColumn) != Qt::Checked)
            continue;
        const std::string name = item.text(nameColumn).toStdString();
        const QString limits = '=' + item.text(lowColumn) + " .. " + item.text(highColumn);
        free.push_back(within(name, [&] {
            return parseFreeParameter(m_problem.inputs->schema(), name + limits.toStdString());
        }));
    }
    return free;
}

void FitDialog::start() {
    try {
        m_problem.free = ticked();
    } catch (const Error& error) {
        showFailure(QString::fromUtf8(error.what()));
        return;
    }
    forgetResult(tr("Searching…"));
    setBusy(true);
    m_stop->setFocus();
    Q_EMIT fitRequested(m_problem);
}

void FitDialog::stop() {
    Q_EMIT cancelRequested();
    forgetResult(tr("The fit was cancelled."));
}

void FitDialog::apply() {
    if (!m_result)
        return;
    const std::vector<FittedParameter>& fitted = m_result->parameters;
    const QString what = fitted.size() == 1 ? toQt(m_problem.inputs->schema()[fitted.front().field].name)
                                            : tr("%1 parameters").arg(fitted.size());
    Q_EMIT editsRequested({m_result->edits, tr("Fit %1").arg(what)});
    accept();
}

void FitDialog::done(int code) {
    if (m_isBusy)
        stop();
    QDialog::done(code);
}

void FitDialog::showProgress(double share) {
    m_progress->setValue(static_cast<int>(100 * share));
}

void FitDialog::showResult(FitResult result) {
    QString status = tr("Error: %1 before, %2 after (root mean square, %3).")
                         .arg(errorText(result.errorBefore), errorText(result.error),
                              framesText(*m_problem.inputs, result.frames));
    for (const std::string& warning : result.warnings)
        status += '\n' + tr("Note: %1.").arg(toQt(warning));
    forgetResult(status);

    const FrameData now = firstFrameOf(m_problem);
    for (const FittedParameter& parameter : result.parameters) {
        const Field& field = m_problem.inputs->schema()[parameter.field];
        const QString verdict =
            parameter.ambiguity ? tr("No: %1").arg(toQt(parameter.ambiguity->text)) : tr("Yes");
        auto* item = new QTreeWidgetItem(m_found, {toQt(field.name), valueText(field, now.get(field)),
                                                   valueText(field, parameter.value), verdict});
        item->setForeground(fittedColumn, theme::edited);
        item->setForeground(verdictColumn, parameter.ambiguity ? theme::warning : theme::dim);
        for (const int column : {nowColumn, fittedColumn, verdictColumn})
            item->setToolTip(column, theme::plainToolTip(item->text(column)));
    }
    m_found->show();
    m_result = std::move(result);
    m_apply->setEnabled(true);
    m_apply->setDefault(true);
    m_apply->setFocus();
}

void FitDialog::showFailure(const QString& message) {
    forgetResult(tr("Cannot fit: %1.").arg(message));
    m_status->setStyleSheet("color: " + theme::warning.name());
}

void FitDialog::forgetResult(const QString& status) {
    m_result.reset();
    m_found->clear();
    m_found->hide();
    m_apply->setEnabled(false);
    m_start->setDefault(true);
    m_status->setStyleSheet({});
    m_status->setText(status);
    setBusy(false);
}

void FitDialog::setBusy(bool isBusy) {
    m_isBusy = isBusy;
    m_parameters->setEnabled(!isBusy);
    m_start->setEnabled(!isBusy &&
                        *QTreeWidgetItemIterator(m_parameters, QTreeWidgetItemIterator::Checked) != nullptr);
    m_stop->setVisible(isBusy);
    m_progress->setVisible(isBusy);
    m_progress->setValue(0);
}

} // namespace camscope
