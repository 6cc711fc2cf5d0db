#pragma once

#include "camscope/model/recording.h"
#include "core/model/camera/timebase.h"

#include <QWidget>

#include <optional>

class QComboBox;
class QLabel;
class QSpinBox;

namespace camscope {

class TakeChooser;

/// The timeline's header: playback buttons, the frame's numbers, the speed and the zoom buttons.
class TransportBar : public QWidget {
    Q_OBJECT

public:
    TransportBar(const QList<QAction*>& playActions, const QList<QAction*>& zoomActions,
                 QWidget* parent = nullptr);

    void setRecording(const Recording& recording);
    void setFrame(FrameIndex frame);
    /// While driving, `frame` is the last.
    void setDrivenFrame(FrameIndex frame);
    void setRange(std::optional<FrameRange> range);

    /// Moves `steps` along the list of speeds.
    void stepSpeed(int steps);

    /// Focuses the frame box.
    void askForFrame();

Q_SIGNALS:
    void frameEntered(camscope::FrameIndex frame);
    void speedChosen(double speed);
    void takeChosen(camscope::TakeIndex take);

private:
    QSpinBox* makeFrameBox(const char* name, const QString& toolTip);

    QSpinBox* m_frame;
    QSpinBox* m_ownFrame;
    QLabel* m_last;
    QLabel* m_title;
    QLabel* m_ownTitle;
    QLabel* m_time;
    QLabel* m_range;
    QComboBox* m_speed;
    TakeChooser* m_takes;
    FrameIndex m_ownOffset = 0;
    int m_ownStep = 1;
    Timebase m_timebase;
};

} // namespace camscope
