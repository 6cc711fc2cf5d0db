#include "widgets/plots/event_model.h"

#include "core/model/run/event_legend.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <algorithm>
#include <numeric>

namespace camscope {

void EventModel::show(std::vector<const Event*> events, RecordingPtr recording) {
    beginResetModel();
    m_events = std::move(events);
    if (std::exchange(m_recording, std::move(recording)) != m_recording)
        m_timebase = m_recording ? Timebase(*m_recording) : Timebase();
    arrangeRows();
    endResetModel();
}

void EventModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    m_sortColumn = column;
    m_sortOrder = order;
    arrangeRows();
    endResetModel();
}

void EventModel::arrangeRows() {
    const auto sortBy = [&](Qt::SortOrder order, auto key) {
        std::ranges::stable_sort(m_events, [&](const Event* a, const Event* b) {
            return order == Qt::AscendingOrder ? key(*a) < key(*b) : key(*b) < key(*a);
        });
    };
    sortBy(m_sortColumn == Frames ? m_sortOrder : Qt::AscendingOrder,
           [](const Event& event) { return event.frames.first; });
    if (m_sortColumn == Kind)
        sortBy(m_sortOrder, [](const Event& event) { return nameOf(event.kind); });
    else if (m_sortColumn == Text)
        sortBy(m_sortOrder, [](const Event& event) { return std::string_view(event.text); });
    else if (m_sortColumn == Length)
        sortBy(m_sortOrder, [](const Event& event) { return event.frames.last - event.frames.first; });
    m_rowsInTime.resize(m_events.size());
    std::iota(m_rowsInTime.begin(), m_rowsInTime.end(), 0);
    std::ranges::stable_sort(m_rowsInTime, {}, [this](int row) { return eventAt(row).frames.first; });
}

int EventModel::rowAround(FrameIndex frame, int offset) const {
    const auto place = std::ranges::upper_bound(m_rowsInTime, frame, {},
                                                [this](int row) { return eventAt(row).frames.first; }) -
                       m_rowsInTime.begin() + offset;
    return place >= 0 && place < std::ssize(m_rowsInTime) ? m_rowsInTime[place] : -1;
}

double EventModel::secondsOf(const Event& event) const {
    return m_timebase.secondsAt(event.frames.last + 1) - m_timebase.secondsAt(event.frames.first);
}

QVariant EventModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (role == Qt::TextAlignmentRole)
        return QVariant::fromValue(Qt::AlignVCenter | Qt::AlignLeft);
    return role == Qt::DisplayRole
               ? QStringList{tr("Frame"), m_isBrief ? QString() : tr("Kind"), tr("What"), tr("For")}.value(
                     section)
               : QVariant();
}

QString EventModel::widestFrames() const {
    FrameIndex last = 0;
    for (const Event* event : m_events)
        last = std::max(last, event->frames.last);
    const qsizetype digits = std::max(numberText(0).size(), numberText(last).size());
    return QString(m_isBrief ? digits : 2 * digits + 1, '0');
}

int EventModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_events.size());
}

int EventModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : SectionCount;
}

QVariant EventModel::data(const QModelIndex& index, int role) const {
    const Event& event = eventAt(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return cellOf(event, index.column());
    case Qt::ToolTipRole:
        return theme::plainToolTip(toQt(nameOf(event.kind)) + '\n' + toQt(event.text));
    case Qt::ForegroundRole:
        return index.column() == Frames || index.column() == Length ? theme::dim : theme::ink;
    case Qt::DecorationRole:
        return index.column() == Kind ? QVariant(theme::colourOf(legendEntryOf(event.kind))) : QVariant();
    case Qt::BackgroundRole:
        return event.frames.contains(m_frame) ? QVariant(theme::translucent(theme::accent, 45)) : QVariant();
    default:
        return {};
    }
}

QString EventModel::cellOf(const Event& event, int column) const {
    if (column == Frames)
        return framesText(event.frames);
    if (column == Length)
        return event.frames.first == event.frames.last
                   ? QString()
                   : tr("%1 s").arg(secondsOf(event), 0, 'f', secondsOf(event) < 10 ? 2 : 0);
    if (column == Kind)
        return m_isBrief ? QString() : toQt(nameOf(event.kind));
    // Its text is only its length.
    return toQt(m_isBrief && event.kind == EventKind::Difference ? nameOf(event.kind) : event.text);
}

QString EventModel::numberText(FrameIndex row) const {
    return QString::number(m_recording ? m_recording->numberOf(row) : row);
}

QString EventModel::framesText(FrameRange frames) const {
    const QString first = numberText(frames.first);
    return m_isBrief || frames.first == frames.last ? first : first + u'–' + numberText(frames.last);
}

} // namespace camscope
