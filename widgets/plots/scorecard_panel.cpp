#include "widgets/plots/scorecard_panel.h"

#include "core/model/camera/timebase.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QTreeWidget>

#include <algorithm>
#include <cmath>

namespace camscope {
namespace {

constexpr int frameRole = Qt::UserRole;

enum class Measure : std::uint8_t { Time, Length, Count };

struct Figure {
    double value = 0; ///< A time is in frames.
    std::optional<FrameIndex> frame{};
};

struct Row {
    QString label;
    QString help;
    Measure measure = Measure::Count;
    std::vector<std::optional<Figure>> figures{}; ///< One for each card.
    bool isDetail = false;
    bool isFault = false; ///< Less of it is better. Of the rest, that is a matter of taste.
};

using Cards = std::vector<Scorecard>;

QString translated(const char* text) {
    return ScorecardPanel::tr(text);
}

/// A row for each tally that either card has. A card that lacks it counts as zero.
void addTallies(std::vector<Row>& rows, const Cards& cards, std::vector<Tally> Scorecard::*tallies,
                const Row& pattern) {
    std::map<std::pair<std::optional<GroupId>, std::string>, std::size_t> places;
    for (std::size_t side = 0; side < cards.size(); ++side) {
        for (const Tally& tally : cards[side].*tallies) {
            const auto [place, isNew] = places.try_emplace({tally.subject, tally.label}, rows.size());
            if (isNew) {
                Row& row = rows.emplace_back(pattern);
                row.label =
                    tally.subject ? translated("%1 off screen").arg(toQt(tally.label)) : toQt(tally.label);
                row.figures.assign(cards.size(), Figure{});
            }
            rows[place->second].figures[side] = Figure{static_cast<double>(tally.frames)};
        }
    }
}

void addCount(std::vector<Row>& rows, const Cards& cards, std::optional<FrameIndex> Scorecard::*count,
              Row row) {
    if (std::ranges::none_of(cards, [&](const Scorecard& card) { return (card.*count).has_value(); }))
        return;
    for (const Scorecard& card : cards)
        row.figures.emplace_back(Figure{static_cast<double>((card.*count).value_or(0))});
    rows.push_back(std::move(row));
}

std::vector<Row> timeRows(const Cards& cards) {
    std::vector<Row> rows;
    addTallies(rows, cards, &Scorecard::offScreen,
               {{}, translated("Time out of sight"), Measure::Time, {}, false, true});
    addCount(rows, cards, &Scorecard::held,
             {translated("Held by a bound"),
              translated("Time for which any bound or limit held the camera back"), Measure::Time});
    addTallies(rows, cards, &Scorecard::heldBy,
               {{}, translated("Time held by this one. Several can act at once"), Measure::Time, {}, true});
    return rows;
}

std::vector<Row> motionRows(const Cards& cards) {
    const QString leftOut = translated(" The jump of a snap or a cut is left out.");
    Row travel{translated("Eye travel"),
               translated("The length of the eye's path, in the game's units.") + leftOut, Measure::Length};
    Row speed{translated("Peak speed"), translated("The eye's longest move in one frame.") + leftOut,
              Measure::Length};
    Row acceleration{translated("Peak acceleration"),
                     translated("The greatest change in the eye's move from one frame to the next.") +
                         leftOut,
                     Measure::Length};
    const auto figureOf = [](const std::optional<Peak>& peak) {
        return peak ? std::optional(Figure{peak->value, peak->frame}) : std::nullopt;
    };
    for (const Scorecard& card : cards) {
        if (card.eye) {
            travel.figures.emplace_back(Figure{card.eye->travel});
            speed.figures.push_back(figureOf(card.eye->speed));
            acceleration.figures.push_back(figureOf(card.eye->acceleration));
        }
    }

    std::vector<Row> rows;
    if (travel.figures.size() == cards.size())
        rows = {travel, speed, acceleration};
    addCount(rows, cards, &Scorecard::snaps,
             {translated("Snaps"), translated("Frames on which the camera skipped its easing")});
    addCount(rows, cards, &Scorecard::cuts,
             {translated("Cuts"), translated("Frames on which another camera or viewpoint took over")});
    addCount(
        rows, cards, &Scorecard::problems,
        {translated("Problems"), translated("The findings of the Problems list that show on these frames")});
    addCount(rows, cards, &Scorecard::pops,
             {translated("Pops"),
              translated("Jumps of the eye that no snap, cut or quake explains"),
              Measure::Count,
              {},
              false,
              true});
    return rows;
}

QString amountText(double amount, Measure measure, const Recording& recording) {
    if (measure == Measure::Time)
        return translated("%1 s").arg(amount / Timebase(recording).rate(), 0, 'f', 2);
    if (measure == Measure::Count || (amount >= 1000 && amount < 1e12))
        return QString::number(amount, 'f', 0);
    return QString::number(amount, 'g', 4);
}

QString changeText(const Row& row, const Recording& recording) {
    const std::optional<Figure>& before = row.figures.front();
    const std::optional<Figure>& after = row.figures.back();
    if (!before || !after)
        return {};
    const double change = after->value - before->value;
    if (change == 0)
        return translated("same");
    return (change > 0 ? '+' : QChar(0x2212)) + amountText(std::abs(change), row.measure, recording);
}

QColor changeColour(const Row& row) {
    const std::optional<Figure>& before = row.figures.front();
    const std::optional<Figure>& after = row.figures.back();
    if (!before || !after || before->value == after->value)
        return theme::dim;
    if (!row.isFault)
        return theme::ink;
    return theme::colourOf({{}, after->value < before->value ? hue::green : hue::vermilion});
}

void showFigure(QTreeWidgetItem& item, int column, const Figure& figure, Measure measure,
                const Recording& recording) {
    item.setText(column, amountText(figure.value, measure, recording));
    if (measure == Measure::Time)
        item.setToolTip(column, translated("Frames: %1").arg(figure.value, 0, 'f', 0));
    if (!figure.frame)
        return;
    const std::int64_t number = recording.numberOf(*figure.frame);
    item.setText(column, translated("%1 at %2").arg(item.text(column)).arg(number));
    item.setToolTip(column, translated("Go to frame %1").arg(number));
    item.setForeground(column, theme::accent);
    item.setData(column, frameRole, *figure.frame);
}

void fill(QTreeWidget& table, const QStringList& titles, const std::vector<Row>& rows,
          const Recording& recording) {
    const int scrolled = table.verticalScrollBar()->value();
    const int columnCount = static_cast<int>(titles.size());
    table.clear();
    table.setColumnCount(columnCount);
    table.setHeaderLabels(titles);
    table.header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table.header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (const Row& row : rows) {
        auto* item = new QTreeWidgetItem(&table, {(row.isDetail ? "  " : "") + row.label});
        item->setToolTip(0, theme::plainToolTip(row.label + '\n' + row.help));
        if (row.isDetail)
            item->setForeground(0, theme::dim);
        int column = 1;
        for (const std::optional<Figure>& figure : row.figures) {
            if (figure)
                showFigure(*item, column, *figure, row.measure, recording);
            else
                item->setText(column, translated("none"));
            ++column;
        }
        if (column < columnCount) {
            item->setText(column, changeText(row, recording));
            item->setForeground(column, changeColour(row));
        }
        for (column = 1; column < columnCount; ++column) {
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
            table.headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    table.setVisible(!rows.empty());
    table.doItemsLayout();
    table.verticalScrollBar()->setValue(scrolled);
}

/// The table in columns that line up in a fixed font.
QString textOf(const QTreeWidget& table) {
    QList<const QTreeWidgetItem*> items{table.headerItem()};
    for (int row = 0; row < table.topLevelItemCount(); ++row)
        items.push_back(table.topLevelItem(row));
    QStringList lines(items.size());
    for (int column = 0; column < table.columnCount(); ++column) {
        qsizetype width = 0;
        for (const QTreeWidgetItem* item : items)
            width = std::max(width, item->text(column).size());
        for (qsizetype row = 0; row < items.size(); ++row) {
            const QString cell = items[row]->text(column);
            lines[row] += column == 0 ? cell.leftJustified(width) : cell.rightJustified(width + 2);
        }
    }
    return lines.join('\n') + '\n';
}

} // namespace

ScorecardPanel::ScorecardPanel(QWidget* parent)
    : QWidget(parent), m_rangeLabel(theme::plainLabel({}, "dim")),
      m_copy(new QPushButton(tr("Copy as Text"))),
      m_tables{
          makeTable("times", tr("How long subjects were out of sight, and the camera was held back")),
          makeTable("motion", tr("How the eye moved. Click a peak, or press Enter on it, to go there"))} {
    m_rangeLabel->setObjectName("scoredRange");
    m_rangeLabel->setWordWrap(true);
    m_rangeLabel->setAlignment(Qt::AlignTop);
    m_rangeLabel->setFixedWidth(112);
    m_rangeLabel->setToolTip(tr("The frames that are scored"));
    m_copy->setObjectName("copyScorecard");
    m_copy->setToolTip(tr("Copies the scorecard to the clipboard"));
    connect(m_copy, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(text()); });

    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(m_copy->text(), m_copy, &QPushButton::click);

    auto* side = new QVBoxLayout;
    side->setContentsMargins(8, 4, 2, 4);
    side->addWidget(m_rangeLabel, 1);
    side->addWidget(m_copy);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addLayout(side);
    for (QTreeWidget* table : m_tables)
        row->addWidget(table, 1);
    row->addStretch();
    refresh();
}

QTreeWidget* ScorecardPanel::makeTable(const char* name, const QString& toolTip) {
    auto* table = new QTreeWidget;
    table->setObjectName(name);
    table->setToolTip(toolTip);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setStyleSheet("QTreeView::item { padding: 0 3px; }");
    table->setSelectionBehavior(QAbstractItemView::SelectItems);
    table->setMaximumWidth(560);
    table->header()->setStretchLastSection(false);
    table->header()->setSectionsMovable(false);
    table->header()->setMaximumSectionSize(400);
    const auto choose = [this](const QTreeWidgetItem* item, int column) {
        if (const QVariant frame = item->data(column, frameRole); frame.isValid())
            Q_EMIT frameChosen(frame.toInt());
    };
    connect(table, &QTreeWidget::itemClicked, this, choose);
    connect(table, &QTreeWidget::itemActivated, this, choose);
    return table;
}

void ScorecardPanel::setSummaries(Entry after, Entry before) {
    m_entries.clear();
    if (after.summary && before.summary)
        m_entries.push_back(std::move(before));
    if (after.summary)
        m_entries.push_back(std::move(after));
    refresh();
}

void ScorecardPanel::setRange(std::optional<FrameRange> range) {
    if (std::exchange(m_range, range) != range)
        refresh();
}

void ScorecardPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        refresh();
}

QString ScorecardPanel::text() const {
    QString text = m_rangeLabel->text().replace('\n', ", ") + '\n';
    for (const QTreeWidget* table : m_tables) {
        if (table->topLevelItemCount() > 0)
            text += '\n' + textOf(*table);
    }
    return text;
}

void ScorecardPanel::refresh() {
    // Both runs are scored over the same frames, or one that faults early would look calmer.
    FrameRange frames = m_range.value_or(FrameRange{});
    for (const Entry& entry : m_entries)
        frames.last = std::min(frames.last, entry.summary->scores.frameCount() - 1);
    const bool hasFrames = !m_entries.empty() && frames.first <= frames.last;
    m_rangeLabel->setText(hasFrames ? describeRange(frames) : tr("No frames to score"));
    m_copy->setEnabled(hasFrames);
    if (!hasFrames) {
        for (QTreeWidget* table : m_tables) {
            table->clear();
            table->hide();
        }
        return;
    }

    Cards cards;
    QStringList titles;
    for (const Entry& entry : m_entries) {
        cards.push_back(entry.summary->scores.over(frames));
        titles.push_back(entry.title);
    }
    if (cards.size() > 1)
        titles.push_back(tr("Change"));
    const Recording& recording = *m_entries.back().summary->recording;
    fill(*m_tables[0], QStringList{tr("Time")} + titles, timeRows(cards), recording);
    fill(*m_tables[1], QStringList{tr("Motion")} + titles, motionRows(cards), recording);
}

QString ScorecardPanel::describeRange(FrameRange frames) const {
    const Recording& recording = *m_entries.back().summary->recording;
    const FrameIndex wanted = std::min(m_range.value_or(FrameRange{}).last, recording.frameCount - 1);
    const QString kind = frames.last < wanted ? tr("Until the rig stops")
                         : m_range            ? tr("Chosen range")
                                              : tr("Whole recording");
    return tr("%1\nframes %2 to %3\n%4")
        .arg(kind)
        .arg(recording.numberOf(frames.first))
        .arg(recording.numberOf(frames.last))
        .arg(amountText(frames.last - frames.first + 1, Measure::Time, recording));
}

} // namespace camscope
