#pragma once

#include "app/document/file_stamp.h"
#include "app/sources/rerun_source.h"
#include "core/program/program.h"

namespace camscope {

class Document;

/// How to run a user's program as a rig.
struct ProgramRequest {
    ProgramCommand command;
    std::chrono::milliseconds timeout = program::defaultTimeout;
    EditList edits{};
    Tunables tunables{}; ///< Those that `edits` name.
};

/// A user's program on the inputs of another source. It also runs again when a file of its command changes.
class ProgramSource : public RerunSource {
    Q_OBJECT

public:
    /// Adds it as A once a frame has come of it. If `inputs` has a camera of its own, that becomes B.
    static std::shared_ptr<ProgramSource> addTo(Document& document, ProgramRequest request,
                                                const SourcePtr& inputs);

    ProgramSource(JobRunner& jobs, ProgramRequest request, const SourcePtr& inputs);

    /// Results that a session has kept. Nothing runs until runAs() is called.
    ProgramSource(JobRunner& jobs, const RecordingPtr& results, std::string location);

    const ProgramCommand& command() const { return m_request.command; }
    bool isAllowedToRun() const { return m_isAllowed; }

    /// The end of its standard error in the last run.
    const QString& output() const { return m_output; }

    /// Only for the user's own choice.
    void runAs(ProgramCommand command);

    std::string location() const override { return m_location; }
    Rerun rerunner() const override;
    void setOpen(bool isOpen) override;

protected:
    std::shared_ptr<Engine> makeEngine() const override;
    void noteOutcome(const Outcome& outcome) override;

private:
    struct Runner;

    std::vector<FileStamp> stampFiles() const;
    void followFiles();

    ProgramRequest m_request;
    std::string m_location;
    bool m_isAllowed = true;
    QString m_output;
    std::vector<FileStamp> m_ranStamps;
    std::vector<FileStamp> m_seenStamps;
    QTimer m_poll;
};

} // namespace camscope
