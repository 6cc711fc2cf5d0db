#include "widgets/plots/problem_panel.h"

#include "camscope/model/rig.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/rich_text.h"

#include <QAbstractTextDocumentLayout>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTextDocument>
#include <QVBoxLayout>

namespace camscope {
namespace {

/// Laying out text is slow, and nobody reads further. The Events list has them all.
constexpr std::size_t maxProblemRows = 100;

/// Draws a row's text as a heading, a sentence, and dim lines after that.
class ProblemDelegate : public QStyledItemDelegate {
public:
    explicit ProblemDelegate(QListWidget* list) : QStyledItemDelegate(list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        return documentOf(index)->size().toSize();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, option.palette.highlight());
        painter->save();
        painter->translate(option.rect.topLeft());
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, theme::ink);
        documentOf(index)->documentLayout()->draw(painter, context);
        painter->restore();
    }

private:
    std::unique_ptr<QTextDocument> documentOf(const QModelIndex& index) const {
        QStringList lines = index.data().toString().toHtmlEscaped().split('\n');
        const QString heading = lines.takeFirst();
        const qsizetype comma = heading.indexOf(',');
        QString html = QString("<b style='color:%1'>%2</b>").arg(theme::warning.name(), heading.left(comma)) +
                       rich::dimmed(heading.mid(comma)) + "<br>" + lines.takeFirst();
        for (const QString& line : lines)
            html += "<br>" + rich::dimmed(line);
        auto document = std::make_unique<QTextDocument>();
        document->setDefaultFont(m_list->font());
        document->setDocumentMargin(6);
        document->setHtml(html);
        document->setTextWidth(m_list->viewport()->width());
        return document;
    }

    QListWidget* m_list;
};

QString problemText(const Event& problem, const Recording& recording) {
    const Finding& finding = *problem.finding;
    const auto [first, last] = problem.frames;
    const QString frames = first == last ? ProblemPanel::tr("frame %1").arg(recording.numberOf(first))
                                         : ProblemPanel::tr("frames %1 to %2")
                                               .arg(recording.numberOf(first))
                                               .arg(recording.numberOf(last));
    // A file's names must not start lines of their own.
    QStringList lines{toQt(nameOf(problem.kind)) + ", " + frames, toQt(problem.text).simplified() + '.',
                      toQt(finding.remedy) + '.'};
    QStringList changes;
    for (const std::string& change : finding.changes)
        changes << toQt(change).simplified();
    if (!changes.isEmpty())
        lines << ProblemPanel::tr("Just then, %1.").arg(changes.join(", "));
    return lines.join('\n');
}

/// Silence about what could not be checked would pass for a clean bill.
QString scopeText(const Recording& recording, std::size_t count, bool hasLevel) {
    QStringList sentences;
    if (count == 0)
        sentences << ProblemPanel::tr("No problems were found.");
    if (count > maxProblemRows)
        sentences << ProblemPanel::tr("%1 more are among the events.").arg(count - maxProblemRows);
    if (recording.rig == nullptr && recording.camera().info().subject.empty())
        sentences << ProblemPanel::tr("Log the player's position to check how it is followed.");
    if (!hasLevel)
        sentences << ProblemPanel::tr("Add a level to check for clipping.");
    return sentences.join(' ');
}

} // namespace

ProblemPanel::ProblemPanel(QWidget* parent)
    : QWidget(parent), m_hint(theme::plainLabel()), m_place(new QPushButton(tr("Place the Level…"))),
      m_list(new QListWidget), m_scope(theme::plainLabel({}, "dim")) {
    m_list->setAccessibleName(tr("Problems"));
    m_list->setToolTip(
        tr("Choose a problem to go to it and plot it. Pixels are those of a picture 1080 high"));
    m_list->setItemDelegate(new ProblemDelegate(m_list));
    m_list->setResizeMode(QListView::Adjust);
    m_list->setWordWrap(true);
    m_list->setVerticalScrollMode(QListView::ScrollPerPixel);
    // A bar that came and went would change the width that the rows were laid out for.
    m_list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->addAction(tr("Copy These Problems"), this,
                      [this] { QApplication::clipboard()->setText(m_texts.join("\n\n")); });
    m_place->setToolTip(tr("Change a level's axes and scale"));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QLabel* label : {m_hint, m_scope}) {
        label->setWordWrap(true);
        label->setMargin(6);
        label->setAlignment(Qt::AlignTop);
    }
    layout->addWidget(m_hint);
    layout->addWidget(m_place, 0, Qt::AlignHCenter);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_scope);
    setHints({});

    connect(m_list, &QListWidget::itemSelectionChanged, this, [this] { choose(m_list->currentRow()); });
    connect(m_list, &QListWidget::clicked, this, [this](const QModelIndex& index) { choose(index.row()); });
    connect(m_list, &QListWidget::activated, this, [this](const QModelIndex& index) { choose(index.row()); });
    connect(m_place, &QPushButton::clicked, this, &ProblemPanel::placementRequested);
}

void ProblemPanel::setProblems(EventList problems, const Recording* recording, bool hasLevel) {
    m_scope->setText(recording != nullptr ? scopeText(*recording, problems.size(), hasLevel)
                                          : tr("Looking…"));
    m_scope->setVisible(!m_scope->text().isEmpty());
    problems.resize(std::min(problems.size(), recording != nullptr ? maxProblemRows : 0));
    m_problems = std::move(problems);
    m_list->setVisible(!m_problems.empty());

    QStringList texts;
    for (const Event& problem : m_problems)
        texts << problemText(problem, *recording);
    if (std::exchange(m_texts, texts) == texts)
        return;
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    m_list->addItems(texts);
}

void ProblemPanel::setHints(const std::vector<std::string>& hints) {
    QStringList lines;
    for (const std::string& hint : hints)
        lines << toQt(hint);
    m_hint->setText(lines.join('\n'));
    m_hint->setVisible(!hints.empty());
    m_place->setVisible(!hints.empty());
}

void ProblemPanel::choose(int row) {
    if (row >= 0)
        Q_EMIT chosen(m_problems.at(static_cast<std::size_t>(row)));
}

} // namespace camscope
