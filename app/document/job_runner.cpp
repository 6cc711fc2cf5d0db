#include "app/document/job_runner.h"

namespace camscope {
namespace {

class Cancelled : public std::exception {};

} // namespace

void JobSlot::start(const QString& title, Work work, OnFailure onFailure) {
    cancel();
    if (!onFailure)
        onFailure = [this](const QString& message) { Q_EMIT m_runner.failed(message); };
    m_runner.m_threads.emplace_back([this, runner = &m_runner, job = makeJob(m_stop.emplace().get_token()),
                                     work = std::move(work), onFailure = std::move(onFailure)] {
        Continuation outcome;
        try {
            outcome = work(job);
        } catch (const std::bad_alloc&) {
            outcome = [onFailure] { onFailure(tr("There is not enough memory")); };
        } catch (const std::exception& error) {
            outcome = [onFailure, message = QString::fromUtf8(error.what())] { onFailure(message); };
        }
        job.post([this, outcome = std::move(outcome)] {
            cancel(); // Frees the slot, so that the outcome may start another job.
            outcome();
        });
        QMetaObject::invokeMethod(runner, [runner, id = std::this_thread::get_id()] {
            runner->m_threads.remove_if([&](const std::jthread& thread) { return thread.get_id() == id; });
        });
    });
    m_title = title;
    m_share = 0;
    if (!title.isEmpty()) {
        m_runner.m_titled.push_back(this);
        Q_EMIT m_runner.statusChanged();
    }
}

Job JobSlot::makeJob(const std::stop_token& stop) {
    // The token is read on the window's thread too, which is what keeps a destroyed slot from being called.
    const auto post = [runner = &m_runner, stop](Continuation continuation) {
        QMetaObject::invokeMethod(runner, [stop, continuation = std::move(continuation)] {
            if (!stop.stop_requested())
                continuation();
        });
    };
    const auto progress = [this, stop, post, reported = std::make_shared<std::atomic<int>>(0)](double share) {
        if (stop.stop_requested())
            throw Cancelled();
        if (const auto percent = static_cast<int>(100 * share); reported->exchange(percent) == percent)
            return;
        post([this, share] {
            m_share = share;
            Q_EMIT progressed(share);
            Q_EMIT m_runner.statusChanged();
        });
    };
    return {stop, progress, post};
}

void JobSlot::cancel() {
    if (!m_stop)
        return;
    m_stop->request_stop();
    m_stop.reset();
    if (std::erase(m_runner.m_titled, this) > 0)
        Q_EMIT m_runner.statusChanged();
}

void JobSlot::cancelForUser() {
    cancel();
    Q_EMIT cancelledByUser();
}

} // namespace camscope
