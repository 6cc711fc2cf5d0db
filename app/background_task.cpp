#include "camscope/app/background_task.h"

namespace camscope {
namespace {

class Cancelled : public std::exception {};

} // namespace

void BackgroundTask::start(const QString& title, Work work) {
    cancel();
    Q_EMIT progressed(title, 0);
    m_threads.emplace_back(
        [this, title, work = std::move(work)](const std::stop_token& stop) { perform(stop, title, work); });
}

void BackgroundTask::cancel() {
    if (!m_threads.empty() && m_threads.back().request_stop())
        Q_EMIT ended();
}

void BackgroundTask::perform(const std::stop_token& stop, const QString& title, const Work& work) {
    int reportedPercent = 0;
    const Progress progress = [&](double share) {
        if (stop.stop_requested())
            throw Cancelled();
        const auto percent = static_cast<int>(100 * share);
        if (std::exchange(reportedPercent, percent) == percent)
            return;
        QMetaObject::invokeMethod(this, [this, stop, title, share] {
            if (!stop.stop_requested())
                Q_EMIT progressed(title, share);
        });
    };

    Sequel sequel;
    try {
        sequel = work(progress);
    } catch (const std::exception& error) {
        sequel = [this, message = QString::fromUtf8(error.what())] { Q_EMIT failed(message); };
    }
    QMetaObject::invokeMethod(this, [this, stop, sequel, thread = std::this_thread::get_id()] {
        const bool isWanted = !stop.stop_requested();
        m_threads.remove_if([&](const std::jthread& each) { return each.get_id() == thread; });
        if (isWanted) {
            Q_EMIT ended();
            sequel();
        }
    });
}

} // namespace camscope
