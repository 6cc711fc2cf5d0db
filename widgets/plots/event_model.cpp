#include "widgets/plots/event_model.h"

#include "widgets/common/theme.h"

#include <algorithm>

namespace camscope {
namespace {

QColor cursorTint() {
    return {theme::accent.red(), theme::accent.green(), theme::accent.blue(), 45};
}

/// Only events that may be bugs get a strong colour.
QColor inkOf(EventKind kind) {
    if (kind == EventKind::Difference)
        return theme::colourOf({{}, hue::vermilion});
    return kind == EventKind::Pop ? theme::warning : theme::ink;
}

} // namespace

void EventModel::show(std::vector<const Event*> events, RecordingPtr recording) {
    beginResetModel();
    m_events = std::move(events);
    m_recording = std::move(recording);
    endResetModel();
}

int EventModel::latestRow() const {
    const auto later = std::ranges::upper_bound(m_events, m_frame, {},
                                                [](const Event* event) { return event->frames.first; });
    return static_cast<int>(later - m_events.begin()) - 1;
}

QString EventModel::widestFrames() const {
    FrameIndex last = 0;
    for (const Event* event : m_events)
        last = std::max(last, event->frames.last);
    const qsizetype digits = std::max(numberText(0).size(), numberText(last).size());
    return QString(2 * digits + 1, '0');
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
        if (index.column() == Frames)
            return framesText(event.frames);
        return toQt(index.column() == Kind ? nameOf(event.kind) : event.text);
    case Qt::ToolTipRole:
        return theme::plainToolTip(toQt(event.text));
    case Qt::ForegroundRole:
        return index.column() == Kind     ? inkOf(event.kind)
               : index.column() == Frames ? theme::dim
                                          : theme::ink;
    case Qt::BackgroundRole:
        return event.frames.contains(m_frame) ? QVariant(cursorTint()) : QVariant();
    default:
        return {};
    }
}

QString EventModel::numberText(FrameIndex row) const {
    return QString::number(m_recording ? m_recording->numberOf(row) : row);
}

QString EventModel::framesText(FrameRange frames) const {
    const QString first = numberText(frames.first);
    return frames.first == frames.last ? first : first + u'–' + numberText(frames.last);
}

} // namespace camscope
