#pragma once

#include "core/model/camera/timebase.h"
#include "core/model/run/event.h"

#include <QAbstractTableModel>

namespace camscope {

/// Events, a row each, in frame order until they are sorted.
class EventModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Section : std::uint8_t { Frames, Kind, Text, Length, SectionCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// `events` must last until the next call. Frames are shown by the numbers of `recording`, which may be
    /// null.
    void show(std::vector<const Event*> events, RecordingPtr recording);

    /// Marks the rows that hold `frame`. No signal says so, so the caller repaints its view.
    void setFrame(FrameIndex frame) { m_frame = frame; }

    /// For a narrow list: only an event's first frame, and only the colour of its kind.
    void setBrief(bool isBrief) { m_isBrief = isBrief; }
    bool isBrief() const { return m_isBrief; }

    const Event& eventAt(int row) const { return *m_events[static_cast<std::size_t>(row)]; }

    /// The row of the last event to start on the cursor's frame or before it; -1 if there is none.
    int latestRow() const { return rowAround(m_frame, -1); }

    /// The row of the nearest event that starts after the cursor's frame, or before it; -1 if there is none.
    int neighbourRow(bool isLater) const {
        return isLater ? rowAround(m_frame, 0) : rowAround(m_frame - 1, -1);
    }
    int earliestRow() const { return rowAround(-1, 0); }

    /// As long as the longest text under Frames.
    QString widestFrames() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    /// The row of the event that is `offset` places in time from the first to start after `frame`.
    int rowAround(FrameIndex frame, int offset) const;
    void arrangeRows();
    double secondsOf(const Event& event) const;
    QString cellOf(const Event& event, int column) const;
    QString numberText(FrameIndex row) const;
    QString framesText(FrameRange frames) const;

    std::vector<const Event*> m_events;
    std::vector<int> m_rowsInTime; ///< The rows, in the order of their first frames.
    int m_sortColumn = Frames;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    RecordingPtr m_recording;
    Timebase m_timebase;
    FrameIndex m_frame = 0;
    bool m_isBrief = false;
};

} // namespace camscope
