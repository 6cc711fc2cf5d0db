#pragma once

#include "camscope/model/recording.h"
#include "core/model/camera/timebase.h"
#include "widgets/common/edit_request.h"
#include "widgets/timeline/edit_bars.h"
#include "widgets/timeline/event_marks.h"
#include "widgets/timeline/lane_rows.h"
#include "widgets/timeline/ruler.h"
#include "widgets/timeline/time_axis.h"

#include <QAbstractScrollArea>

namespace camscope {

/// A ruler over the lanes. Drag to scrub, Shift-drag or right-drag to select a range, turn the wheel to zoom.
class Timeline : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit Timeline(QWidget* parent = nullptr);

    /// Keeps the zoom, unless everything was in view.
    void setRun(const Run& run);

    /// While driving, in place of the run: the lanes of what has been recorded, of which `frame` is the last.
    void setDrive(const std::vector<Lane>& lanes, FrameIndex frame);

    /// In the order of their first frames.
    void setEvents(EventList events);

    /// Lanes to show above the run's own, in place of the last ones of that `topic`.
    void setExtraLanes(std::vector<Lane> own, const QString& topic = {});
    /// The bars of the row of edits. With null there is no such row.
    void setEdits(const Schema& schema, const std::vector<ListedEdit>* edits, FrameIndex frameCount);
    void setChosenEdit(std::optional<std::size_t> edit);
    void setBookmarks(std::vector<Bookmark> bookmarks);
    void setFrame(FrameIndex frame);
    void setRange(std::optional<FrameRange> range);
    void setSelection(std::optional<GroupId> selection);

    /// Zooms in by `factor` about the cursor.
    void zoom(double factor);
    void zoomAt(double factor, double x);
    void zoomToAll();
    void scrollTo(double firstFrame);

    /// What it is zoomed in on; nothing while everything is in view.
    std::optional<FrameRange> zoomedFrames() const;
    void zoomTo(FrameRange frames);

    const TimeAxis& axis() const { return m_axis; }

    /// Where `owner`'s row is in the viewport; null if it has none.
    QRect rowRect(GroupId owner) const;
    QRect editRect(std::size_t edit) const;

    /// Tall enough for the ruler and the rows, within reason.
    QSize sizeHint() const override;

Q_SIGNALS:
    void axisChanged(const camscope::TimeAxis& axis);
    void scrubbed(camscope::FrameIndex frame);
    void rangeChosen(std::optional<camscope::FrameRange> range);
    void picked(std::optional<camscope::GroupId> owner);
    void menuRequested(QPoint globalPosition);
    void editChosen(std::size_t edit);
    void editMoved(std::size_t edit, camscope::FrameRange frames, camscope::Gesture gesture);
    void editDropped();
    void gestureCancelled(camscope::Gesture gesture);

protected:
    bool event(QEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Scrub, RightClick, Range, Pan, Edit };

    struct EditDrag {
        EditBars::Hit hit;
        FrameRange frames;
        Gesture gesture{};
    };

    /// With the row of events, which does not scroll either.
    int rulerHeight() const { return m_ruler.height() + EventMarks::height; }
    std::vector<const Event*> eventsAt(QPoint point) const;
    int rowsHeight() const;
    int rowsTop() const;
    int editsHeight() const;
    std::optional<EditBars::Hit> editAt(QPoint point) const;
    const Bookmark* bookmarkAt(QPoint point) const;
    QString toolTipAt(QPoint point) const;
    const LaneRow* rowAt(int y) const;
    QString titleOf(const LaneRow& row) const;
    QRect spanRect(FrameRange frames) const;

    void viewChanged();
    void paintBackdrop();
    void paintBookmarks(QPainter& painter) const;
    void paintTitles(QPainter& painter) const;

    RecordingPtr m_recording;
    Ruler m_ruler;
    EventMarks m_events;
    std::vector<LaneRow> m_rows;
    std::map<QString, std::vector<Lane>> m_extraLanes;
    std::size_t m_extraRowCount = 0;
    std::optional<EditBars> m_edits; ///< Between the ruler and the other rows.
    std::optional<std::size_t> m_chosenEdit;
    EditDrag m_editDrag;
    std::vector<Bookmark> m_bookmarks;
    FrameIndex m_computed = 0;
    bool m_hasFault = false;
    FrameIndex m_frame = 0;
    std::optional<FrameRange> m_range;
    std::optional<GroupId> m_selection;
    TimeAxis m_axis;
    QPixmap m_backdrop; ///< All that does not change as the cursor moves. Null when stale.
    Drag m_drag = Drag::None;
    QPoint m_pressedAt;
    FrameIndex m_pressedFrame = 0;
    bool m_isSyncingScrollBars = false;
};

} // namespace camscope
