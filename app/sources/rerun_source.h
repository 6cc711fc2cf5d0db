#pragma once

#include "app/document/job_runner.h"
#include "app/document/source.h"

#include <QTimer>

#include <mutex>

namespace camscope {

/// A camera that something other than a rig works out from the inputs of another source. It runs again, in a
/// job, when those or its edits change.
class RerunSource : public Source {
    Q_OBJECT

public:
    /// Why its recording ends early or is out of date. Empty if it is neither.
    const QString& problem() const { return m_problem; }

    Source* origin() const override { return m_inputs.get(); }
    bool reruns() const override { return true; }
    void rerun(const EditList& edits, const std::optional<EditList>& ofVariantB) override;
    void setOpen(bool isOpen) override;

Q_SIGNALS:
    void ran();

protected:
    struct Outcome {
        RecordingPtr recording; ///< Null if no frame came of it.
        QString problem{};
        QString output{};
    };

    /// What runs, with all that it keeps from one run to the next. Only jobs use it, and they take turns.
    struct Engine {
        virtual ~Engine() = default;

        /// `like` is an earlier result, or null. An Error ends the engine.
        virtual Outcome run(const EditList& edits, const Recording* like, const Job& job) = 0;

        std::mutex mutex;
        RecordingPtr unedited;
        std::pair<EditList, RecordingPtr> variantB;
    };

    /// `title` is for the status bar. `inputs` may be null.
    RerunSource(JobRunner& jobs, QString title, SourcePtr inputs, EditList edits);

    /// Null if it may not run.
    virtual std::shared_ptr<Engine> makeEngine() const = 0;
    virtual void noteOutcome(const Outcome& outcome) = 0;

    /// Runs with a new engine.
    void restart();

    void setProblem(const QString& problem) { m_problem = problem; }
    const SourcePtr& inputs() const { return m_inputs; }
    const EditList& edits() const { return m_edits; }
    const std::shared_ptr<Engine>& engine() const { return m_engine; }
    bool isRunning() const { return m_running.isBusy(); }

private:
    void run();
    void finishRun(const Outcome& outcome, const RecordingPtr& unedited = {},
                   const RecordingPtr& ofVariantB = {});
    void followInputs();

    QString m_title;
    SourcePtr m_inputs;
    EditList m_edits;
    std::optional<EditList> m_variantB;
    std::shared_ptr<Engine> m_engine; ///< Null while the source is closed, as it may hold much memory.
    bool m_isOpen = false;
    bool m_hasNewerInputs = false;
    bool m_hasNewerEdits = false;
    QString m_problem;
    QTimer m_grace; ///< Runs while the job is young.
    JobSlot m_running;
};

} // namespace camscope
