#pragma once

#include "camscope/model/frames.h"

#include <QElapsedTimer>
#include <QTimer>

namespace camscope {

class Document;

/// Moves a document's cursor at the recording's own speed, so slow drawing drops frames.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(Document& document);

    bool isPlaying() const { return m_timer.isActive(); }
    void setPlaying(bool playing);
    void setSpeed(double speed) { m_speed = speed; }

    /// Loops over the document's range, or over all of it if there is none.
    void setLooping(bool looping) { m_isLooping = looping; }

    /// Moves on by as many frames as take `seconds` at the speed that is set.
    void advance(double seconds);

Q_SIGNALS:
    void playingChanged(bool playing);

private:
    FrameRange span() const;

    Document& m_document;
    QTimer m_timer;
    QElapsedTimer m_clock;
    double m_speed = 1;
    double m_secondsShown = 0; ///< How long the cursor's frame has been on screen.
    bool m_isLooping = false;
};

} // namespace camscope
