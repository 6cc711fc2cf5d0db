#pragma once

#include "core/base/input_file.h"

#include <QObject>

#include <list>
#include <thread>

namespace camscope {

/// Runs one long job at a time off the window's thread. Starting another cancels the last.
class BackgroundTask : public QObject {
    Q_OBJECT

public:
    /// What to do on the window's thread once the work is done.
    using Continuation = std::function<void()>;

    /// Calling the Progress lets the work be cancelled. Whatever it throws is reported by failed().
    using Work = std::function<Continuation(const Progress&)>;

    void start(const QString& title, Work work);

    /// For work that reports no progress, and is told to stop by a token.
    void startQuietly(std::function<Continuation(const std::stop_token&)> work);
    void cancel();
    bool isBusy() const { return !m_threads.empty(); }

Q_SIGNALS:
    void progressed(const QString& title, double share);
    void failed(const QString& message);

    /// However it ended.
    void ended();

private:
    Progress progressOf(const std::stop_token& stop, const QString& title);
    void perform(const std::stop_token& stop,
                 const std::function<Continuation(const std::stop_token&)>& work);

    std::list<std::jthread> m_threads; ///< The last may be at work. The others are winding down.
};

} // namespace camscope
