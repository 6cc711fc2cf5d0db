#pragma once

#include "camscope/base/progress.h"

#include <QObject>

#include <list>
#include <thread>

namespace camscope {

class JobSlot;

/// What to do next, on the window's thread.
using Continuation = std::function<void()>;

/// What a job's work is given, for use on its own thread.
struct Job {
    std::stop_token stop;
    Progress progress;                      ///< Throws once the job is cancelled.
    std::function<void(Continuation)> post; ///< Hands over a partial result, unless the job is cancelled.
};

/// Owns every thread that works for a document, and knows which long jobs are under way.
/// It must outlive its slots. Its destructor waits for cancelled jobs to wind down.
class JobRunner : public QObject {
    Q_OBJECT

public:
    /// The newest job that has a title, or null.
    JobSlot* newestTitled() const { return m_titled.empty() ? nullptr : m_titled.back(); }

Q_SIGNALS:
    /// A job with a title has started, got further or ended.
    void statusChanged();

    /// A job threw, and had no handler of its own.
    void failed(const QString& message);

private:
    friend JobSlot;

    std::vector<JobSlot*> m_titled;
    std::list<std::jthread> m_threads;
};

/// One purpose that jobs are run for, such as saving. The newest job wins: starting one cancels the last,
/// and nothing more is heard of a cancelled job. Destroying the slot cancels too, and does not wait, so work
/// must own all that it reads. Its continuations may use the slot's owner.
class JobSlot : public QObject {
    Q_OBJECT

public:
    using Work = std::function<Continuation(const Job&)>;
    using OnFailure = std::function<void(const QString& message)>;

    explicit JobSlot(JobRunner& runner) : m_runner(runner) {}
    ~JobSlot() override { cancel(); }

    /// With a `title`, the user sees the job and may cancel it.
    void start(const QString& title, Work work, OnFailure onFailure = {});
    void cancel();
    void cancelForUser();

    bool isBusy() const { return m_stop.has_value(); }
    const QString& title() const { return m_title; }
    double share() const { return m_share; }

Q_SIGNALS:
    void progressed(double share);
    void cancelledByUser();

private:
    Job makeJob(const std::stop_token& stop);

    JobRunner& m_runner;
    std::optional<std::stop_source> m_stop;
    QString m_title;
    double m_share = 0;
};

} // namespace camscope
