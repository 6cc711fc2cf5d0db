#pragma once

#include "core/model/run/event.h"

#include <QAbstractTableModel>

namespace camscope {

/// Events in frame order, a row each.
class EventModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Section : std::uint8_t { Frames, Kind, Text, SectionCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// `events` must last until the next call. Frames are shown by the numbers of `recording`, which may be
    /// null.
    void show(std::vector<const Event*> events, RecordingPtr recording);

    /// Marks the rows that hold `frame`. No signal says so, so the caller repaints its view.
    void setFrame(FrameIndex frame) { m_frame = frame; }

    const Event& eventAt(int row) const { return *m_events[static_cast<std::size_t>(row)]; }

    /// The last row that starts on the cursor's frame or before it; -1 if there is none.
    int latestRow() const;

    /// As long as the longest text under Frames.
    QString widestFrames() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    QString numberText(FrameIndex row) const;
    QString framesText(FrameRange frames) const;

    std::vector<const Event*> m_events;
    RecordingPtr m_recording;
    FrameIndex m_frame = 0;
};

} // namespace camscope
