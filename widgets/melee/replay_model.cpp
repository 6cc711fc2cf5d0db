#include "widgets/melee/replay_model.h"

#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QPalette>

#include <algorithm>

namespace camscope {
namespace {

std::int64_t changeIn(const ReplayRow& row) {
    return row.latest().frames - row.before.frames;
}

bool comesBefore(const ReplayRow& a, const ReplayRow& b, int column) {
    switch (column) {
    case ReplayModel::Stage:
        return a.stage < b.stage;
    case ReplayModel::Fighters:
        return a.fighters < b.fighters;
    case ReplayModel::Before:
        return a.before.frames < b.before.frames;
    case ReplayModel::After:
        return a.latest().frames < b.latest().frames;
    case ReplayModel::Change:
        return changeIn(a) < changeIn(b);
    case ReplayModel::Worst:
        return b.latest()
            .worst.value_or(OffScreenSpell())
            .isWorseThan(a.latest().worst.value_or(OffScreenSpell()));
    default:
        return a.file < b.file;
    }
}

QString joined(const std::vector<std::string>& texts, const QString& separator) {
    QStringList list;
    for (const std::string& text : texts)
        list << toQt(text);
    return list.join(separator);
}

QString spellText(const OffScreenSpell& spell) {
    const QString text =
        ReplayModel::tr("%1 off screen for %2 frames").arg(toQt(spell.who), QString::number(spell.frames));
    return spell.addedFrames == 0 ? text : text + ReplayModel::tr(", %1 of them new").arg(spell.addedFrames);
}

QString cellText(const ReplayRow& row, int column) {
    if (column == ReplayModel::File)
        return QFileInfo(toQt(row.file)).fileName();
    if (!row.error.empty())
        return column == ReplayModel::Worst ? ReplayModel::tr("Not scored: %1").arg(toQt(row.error))
                                            : QString();
    const QString mark = row.hasStandInStage ? "≈" : "";
    switch (column) {
    case ReplayModel::Stage:
        return toQt(row.stage);
    case ReplayModel::Fighters:
        return joined(row.fighters, ", ");
    case ReplayModel::Before:
        return mark + QString::number(row.before.frames);
    case ReplayModel::After:
        return mark + QString::number(row.latest().frames);
    case ReplayModel::Change:
        return row.after ? (changeIn(row) > 0 ? "+" : "") + QString::number(changeIn(row)) : QString();
    default:
        const auto& worst = row.latest().worst;
        return worst ? spellText(*worst) : QString();
    }
}

bool isFigure(int column) {
    return column >= ReplayModel::Before && column <= ReplayModel::Change;
}

} // namespace

void ReplayModel::setRows(std::vector<ReplayRow> rows) {
    beginResetModel();
    m_rows = std::move(rows);
    arrange();
    endResetModel();
}

void ReplayModel::setFilter(std::string stage, std::string fighter) {
    beginResetModel();
    m_stage = std::move(stage);
    m_fighter = std::move(fighter);
    arrange();
    endResetModel();
}

void ReplayModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    m_sortColumn = column;
    m_sortOrder = order;
    arrange();
    endResetModel();
}

void ReplayModel::arrange() {
    m_shown.clear();
    for (const ReplayRow& row : m_rows) {
        if ((m_stage.empty() || row.stage == m_stage) &&
            (m_fighter.empty() || std::ranges::count(row.fighters, m_fighter) > 0))
            m_shown.push_back(&row);
    }
    std::ranges::stable_sort(m_shown, [&](const ReplayRow* a, const ReplayRow* b) {
        return m_sortOrder == Qt::AscendingOrder ? comesBefore(*a, *b, m_sortColumn)
                                                 : comesBefore(*b, *a, m_sortColumn);
    });
}

int ReplayModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

int ReplayModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ReplayModel::data(const QModelIndex& index, int role) const {
    const ReplayRow& row = *m_shown.at(index.row());
    const int column = index.column();
    if (role == Qt::DisplayRole)
        return cellText(row, column);
    if (role == Qt::TextAlignmentRole && isFigure(column))
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    if (role == Qt::ForegroundRole && column == Worst && row.error.empty())
        return QGuiApplication::palette().link();
    if (role == Qt::ToolTipRole) {
        const QString text = column == File ? toQt(row.file) : cellText(row, column);
        return theme::plainToolTip((text + '\n' + joined(row.warnings, "\n")).trimmed());
    }
    return {};
}

QVariant ReplayModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::DisplayRole)
        return QStringList{tr("Replay"), tr("Stage"),  tr("Fighters"),    tr("Before"),
                           tr("After"),  tr("Change"), tr("Worst moment")}
            .value(section);
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>((isFigure(section) ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    if (role == Qt::ToolTipRole && isFigure(section))
        return tr("Frames on which a fighter is off screen, without KOs, respawns and entrances. ≈ marks a "
                  "stage whose bounds are a guess");
    return {};
}

} // namespace camscope
