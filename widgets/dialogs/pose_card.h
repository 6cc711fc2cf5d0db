#pragma once

#include "core/model/camera/pose.h"
#include "core/model/camera/timebase.h"

#include <QAbstractButton>
#include <QElapsedTimer>
#include <QPolygonF>

namespace camscope {

/// A choice that plays a logged camera over and over: its view of a plain ground, and its path from above.
class PoseCard : public QAbstractButton {
    Q_OBJECT

public:
    explicit PoseCard(const QString& title, QWidget* parent = nullptr);

    /// Disables the card if the poses have no direction. Its accessible description says how level they are.
    void play(PoseColumns poses, Timebase timebase, FrameIndex frameCount);

    QSize sizeHint() const override { return {220, 190}; }

Q_SIGNALS:
    void doubleClicked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* /*event*/) override { Q_EMIT doubleClicked(); }

private:
    Point upright(Point vector) const;
    QString describe(const std::vector<Pose>& samples) const;
    void paintView(QPainter& painter, const QRectF& area, const Pose& pose) const;
    void paintMap(QPainter& painter, const QRectF& area, const Pose& pose) const;

    std::optional<PoseColumns> m_poses;
    Timebase m_timebase;
    FrameIndex m_frameCount = 0;
    Axes m_axes;
    QPolygonF m_path; ///< From above.
    double m_ground = 0;
    double m_tile = 1;
    QElapsedTimer m_clock;
};

} // namespace camscope
