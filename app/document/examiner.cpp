#include "app/document/examiner.h"

#include <QElapsedTimer>

namespace camscope {
namespace {

constexpr int minPauseMs = 40;

} // namespace

Examiner::Examiner(std::function<std::optional<Inquiry>()> ask) : m_ask(std::move(ask)) {
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &Examiner::examineNow);
    connect(&m_task, &BackgroundTask::failed, this, &Examiner::failed);
    connect(&m_task, &BackgroundTask::ended, this, [this] { m_isAtWork = false; });
}

void Examiner::examineSoon() {
    m_isDue = true;
    if (!m_isAtWork && !m_pause.isActive())
        m_pause.start(minPauseMs);
}

void Examiner::interrupt() {
    m_task.cancel();
    m_pause.stop();
}

void Examiner::forget() {
    interrupt();
    m_findings = {};
    Q_EMIT findingsChanged();
}

void Examiner::examineNow() {
    m_isDue = false;
    std::optional<Inquiry> inquiry = m_ask();
    if (!inquiry)
        return;
    QElapsedTimer clock;
    clock.start();
    m_task.startQuietly(
        [this, clock, inquiry = std::move(*inquiry), earlier = m_findings](const std::stop_token& stop) {
            return [this, clock, findings = examine(inquiry, earlier, stop)] {
                m_findings = findings;
                if (m_isDue)
                    m_pause.start(std::max(minPauseMs, static_cast<int>(clock.elapsed())));
                Q_EMIT findingsChanged();
            };
        });
    m_isAtWork = true;
}

} // namespace camscope
