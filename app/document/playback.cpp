#include "app/document/playback.h"

#include "app/document/document.h"

namespace camscope {

Playback::Playback(Document& document) : m_document(document) {
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.setInterval(4);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        // Not by restart(), whose whole milliseconds would run slow.
        const double seconds = static_cast<double>(m_clock.nsecsElapsed()) / 1e9;
        m_clock.start();
        advance(seconds);
    });
    connect(&document.active(), &ActiveRun::restarted, this, [this](Opening opening) {
        if (opening == Opening::Fresh)
            setPlaying(false);
    });
}

void Playback::setPlaying(bool playing) {
    if (playing == isPlaying())
        return;
    if (playing) {
        if (m_document.view().cursor() >= span().last)
            m_document.view().setCursor(span().first);
        m_secondsShown = 0;
        m_clock.start();
        m_timer.start();
    } else {
        m_timer.stop();
    }
    Q_EMIT playingChanged(playing);
}

void Playback::advance(double seconds) {
    const Timebase& timebase = m_document.run().timebase();
    const double now = timebase.secondsAt(m_document.view().cursor()) + m_secondsShown + seconds * m_speed;
    const FrameIndex next = timebase.frameAt(now);
    m_secondsShown = std::max(0.0, now - timebase.secondsAt(next));

    const FrameRange within = span();
    if (m_isLooping) {
        const bool isInside = within.contains(m_document.view().cursor());
        m_document.view().setCursor(
            within.first + (isInside ? (next - within.first) % (within.last - within.first + 1) : 0));
        return;
    }
    m_document.view().setCursor(next);
    if (next >= within.last)
        setPlaying(false);
}

FrameRange Playback::span() const {
    const FrameRange all{0, m_document.recording().frameCount - 1};
    return m_isLooping ? m_document.view().range().value_or(all) : all;
}

} // namespace camscope
