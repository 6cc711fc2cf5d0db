#include "app/document/background_task.h"

namespace camscope {
namespace {

class Cancelled : public std::exception {};

} // namespace

void BackgroundTask::start(const QString& title, Work work) {
    startQuietly([this, title, work = std::move(work)](const std::stop_token& stop) {
        return work(progressOf(stop, title));
    });
    Q_EMIT progressed(title, 0);
}

void BackgroundTask::startQuietly(std::function<Continuation(const std::stop_token&)> work) {
    cancel();
    m_threads.emplace_back(
        [this, work = std::move(work)](const std::stop_token& stop) { perform(stop, work); });
}

void BackgroundTask::cancel() {
    if (!m_threads.empty() && m_threads.back().request_stop())
        Q_EMIT ended();
}

Progress BackgroundTask::progressOf(const std::stop_token& stop, const QString& title) {
    return [this, stop, title, reportedPercent = std::make_shared<std::atomic<int>>(0)](double share) {
        if (stop.stop_requested())
            throw Cancelled();
        const auto percent = static_cast<int>(100 * share);
        if (reportedPercent->exchange(percent) == percent)
            return;
        QMetaObject::invokeMethod(this, [this, stop, title, share] {
            if (!stop.stop_requested())
                Q_EMIT progressed(title, share);
        });
    };
}

void BackgroundTask::perform(const std::stop_token& stop,
                             const std::function<Continuation(const std::stop_token&)>& work) {
    Continuation continuation;
    try {
        continuation = work(stop);
    } catch (const std::exception& error) {
        continuation = [this, message = QString::fromUtf8(error.what())] { Q_EMIT failed(message); };
    }
    QMetaObject::invokeMethod(this, [this, stop, continuation, thread = std::this_thread::get_id()] {
        const bool isWanted = !stop.stop_requested();
        m_threads.remove_if([&](const std::jthread& each) { return each.get_id() == thread; });
        if (isWanted) {
            Q_EMIT ended();
            continuation();
        }
    });
}

} // namespace camscope
