#pragma once

#include "widgets/plots/curves.h"
#include "widgets/timeline/time_axis.h"

#include <QAbstractScrollArea>
#include <QIcon>

class QToolButton;

namespace camscope {

/// Plots of a recording's quantities, one over another on the timeline's axis.
class PlotPanel : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit PlotPanel(QWidget* parent = nullptr);

    /// Either may be null. The second's frame is the first's plus `offset`.
    void setRecordings(RecordingPtr first, RecordingPtr second = {}, FrameIndex offset = 0);

    /// How far apart the two are. They show from the next setRecordings() on.
    void setMeasures(std::vector<Column> measures) { m_measures = std::move(measures); }

    /// The first recording as it would be without its edits, or null.
    void setGhost(RecordingPtr ghost);

    /// Costs nothing if `axis` is as it was.
    void setAxis(const TimeAxis& axis);
    void setFrame(FrameIndex frame);

    /// A name that the recordings lack keeps its place, since the next file may have it.
    void setPlotNames(const QStringList& names);
    QStringList plotNames() const;
    void addPlot(const QString& name);
    void removePlot(const QString& name);

    /// Where the curves of `name` are in the viewport; null if it is not plotted.
    QRect plotRect(const QString& name) const;

    /// What is written beside the pointer on that plot: the frame's number, and then each side's value.
    QStringList readout(const QString& name) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

Q_SIGNALS:
    void scrubbed(camscope::FrameIndex frame);
    void zoomRequested(double factor, double x);
    void scrollRequested(double firstFrame);
    void plotsChanged();

protected:
    void changeEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Plot {
        QString name;
        std::optional<std::vector<Curve>> curves{}; ///< Made when the plot is first drawn.
    };

    int rowHeight() const;
    QRect rowRect(std::size_t row) const;
    QRect removeRect(std::size_t row) const;
    std::optional<std::size_t> rowAt(QPoint point) const;
    std::optional<std::size_t> rowOf(const QString& name) const;
    std::vector<Curve> makeCurves(const QString& name) const;

    void offerNames();
    void viewChanged();
    void paintBackdrop();
    void paintPlot(QPainter& painter, Plot& plot, const QRect& row) const;
    void paintScale(QPainter& painter, const Extent& scale, const QRect& area, const QRect& name) const;
    void paintCursor(QPainter& painter) const;
    void paintHover(QPainter& painter, QPoint pointer) const;
    void paintReadout(QPainter& painter, const Plot& plot, int x) const;

    RecordingPtr m_first;
    RecordingPtr m_second;
    RecordingPtr m_ghost;
    std::vector<Column> m_measures;
    FrameIndex m_offset = 0;
    std::vector<Plot> m_plots;
    TimeAxis m_axis;
    FrameIndex m_frame = 0;
    QPixmap m_backdrop; ///< The curves and their names, cached while only the cursor moves. Null when stale.
    std::optional<QPoint> m_pointer;
    bool m_isScrubbing = false;
    QIcon m_removeIcon;
    QToolButton* m_addButton;
};

} // namespace camscope
