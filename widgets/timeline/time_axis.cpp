#include "widgets/timeline/time_axis.h"

#include <algorithm>
#include <cmath>

namespace camscope {

void TimeAxis::reset(FrameIndex frameCount) {
    m_frameCount = std::max(frameCount, 1);
    m_first = 0;
    m_span = m_frameCount;
}

void TimeAxis::setFrameCount(FrameIndex frameCount) {
    if (m_span >= std::min(m_frameCount, frameCount)) {
        reset(frameCount);
        return;
    }
    m_frameCount = frameCount;
    scrollTo(m_first);
}

void TimeAxis::setPixels(int left, int width) {
    m_left = left;
    m_width = std::max(width, 1);
}

FrameIndex TimeAxis::frameAt(double x) const {
    const double frame = std::floor(m_first + (x - m_left) * m_span / m_width);
    return static_cast<FrameIndex>(std::clamp<double>(frame, 0, m_frameCount - 1));
}

void TimeAxis::zoom(double factor, double x) {
    constexpr FrameIndex fewestFrames = 12;
    const double share = std::clamp((x - m_left) / m_width, 0.0, 1.0);
    const double anchor = m_first + share * m_span;
    m_span = std::clamp<double>(m_span / factor, std::min(fewestFrames, m_frameCount), m_frameCount);
    scrollTo(anchor - share * m_span);
}

void TimeAxis::scrollTo(double firstFrame) {
    m_first = std::clamp(firstFrame, 0.0, m_frameCount - m_span);
}

bool TimeAxis::reveal(FrameIndex frame) {
    if (frame + 1 > m_first && frame < m_first + m_span)
        return false;
    scrollTo(frame - m_span * (frame < m_first ? 0.8 : 0.2));
    return true;
}

FrameIndex TimeAxis::tickStep(int pixels) const {
    for (FrameIndex decade = 1; decade < maxFrameCount; decade *= 10) {
        for (const FrameIndex step : {decade, 2 * decade, 5 * decade}) {
            if (step * (m_width / m_span) >= pixels)
                return step;
        }
    }
    return maxFrameCount;
}

QString clockText(double seconds, int decimals) {
    const double scale = std::pow(10, decimals);
    const double shown = std::floor(seconds * scale + 1e-6) / scale;
    return QString::asprintf("%.0f:%0*.*f", std::floor(shown / 60), decimals > 0 ? decimals + 3 : 2, decimals,
                             std::fmod(shown, 60));
}

double roundSeconds(double least) {
    for (const double step : {0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0}) {
        if (step >= least)
            return step;
    }
    return 60 * std::ceil(least / 60);
}

} // namespace camscope
