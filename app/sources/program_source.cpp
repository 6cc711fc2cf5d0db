#include "app/sources/program_source.h"

#include "app/document/document.h"
#include "camscope/base/error.h"
#include "core/model/camera/logged_camera.h"
#include "core/program/command.h"
#include "widgets/common/qt_text.h"

namespace camscope {
namespace {

constexpr std::chrono::milliseconds programPollInterval(100);

/// Edits name fields by their places, and the inputs come first.
void requireSameInputs(const Tunables& earlier, const Recording& inputs) {
    const auto isSame = [](const Tunable& a, const Tunable& b) {
        return a.name == b.name && a.defaultValue.type() == b.defaultValue.type();
    };
    if (earlier && (inputs.tunables->size() < earlier->size() ||
                    !std::equal(earlier->begin(), earlier->end(), inputs.tunables->begin(), isSame)))
        throw Error("the program's inputs now have other columns; close its source, and run it anew");
}

} // namespace

struct ProgramSource::Runner : Engine {
    Outcome run(const EditList& edits, const Recording* like, const Job& job) override {
        if (!program) {
            program.emplace(request.command, *source, request.tunables, request.timeout, job.progress);
            requireSameInputs(request.tunables, program->inputs());
        }
        program::Result result = program->run(edits, job.progress, like);
        return {std::make_shared<const Recording>(std::move(result.recording)),
                result.fault ? toQt(result.fault->message) : QString(), toQt(result.errors)};
    }

    ProgramRequest request;
    RecordingPtr source;
    std::optional<program::Program> program;
};

std::shared_ptr<ProgramSource> ProgramSource::addTo(Document& document, ProgramRequest request,
                                                    const SourcePtr& inputs) {
    const EditList edits = request.edits;
    auto source = std::make_shared<ProgramSource>(document.jobs(), std::move(request), inputs);
    const auto choose = [program = source.get(), inputs = inputs.get(), edits](Contents& contents) {
        contents.a = {program, true};
        contents.tuningOf(program) = Tuning::of(edits);
        if (contents.b && contents.b->source != inputs)
            return;
        const bool hasCamera = contents.has(inputs) &&
                               (canSimulate(*inputs->recording()) || logged::hasCamera(*inputs->recording()));
        contents.b = hasCamera ? std::optional(TrackId{inputs, true}) : std::nullopt;
        contents.resetComparison(*inputs->recording());
    };
    document.add({source, tr("Run a Program"), choose});
    return source;
}

ProgramSource::ProgramSource(JobRunner& jobs, ProgramRequest request, const SourcePtr& inputs)
    : RerunSource(jobs, tr("Running the program"), inputs, request.edits), m_request(std::move(request)) {
    connect(&m_poll, &QTimer::timeout, this, &ProgramSource::followFiles);
}

ProgramSource::ProgramSource(JobRunner& jobs, const RecordingPtr& results, std::string location)
    : ProgramSource(jobs,
                    {results->source.program.value_or(ProgramCommand()), program::defaultTimeout,
                     results->script, results->tunables},
                    nullptr) {
    m_location = std::move(location);
    m_isAllowed = false;
    setData({results, {CameraTrack::observed(results)}});
}

void ProgramSource::runAs(ProgramCommand command) {
    m_request.command = std::move(command);
    m_isAllowed = true;
    m_ranStamps = stampFiles();
    setProblem({});
    restart();
}

void ProgramSource::setOpen(bool isOpen) {
    if (m_isAllowed)
        m_ranStamps = stampFiles();
    RerunSource::setOpen(isOpen);
    if (isOpen)
        m_poll.start(programPollInterval);
    else
        m_poll.stop();
}

std::shared_ptr<RerunSource::Engine> ProgramSource::makeEngine() const {
    if (!m_isAllowed)
        return nullptr;
    const auto runner = std::make_shared<Runner>();
    runner->request = m_request;
    runner->source = inputs() ? inputs()->recording() : recording();
    return runner;
}

void ProgramSource::noteOutcome(const Outcome& outcome) {
    m_output = outcome.recording ? outcome.output : outcome.problem;
    if (outcome.recording)
        m_request.tunables = outcome.recording->tunables;
    // Until it has a recording it is in no list, and it waits for its file to be mended.
    if (!recording())
        Q_EMIT problemReported(outcome.recording ? QString() : outcome.problem);
}

Rerun ProgramSource::rerunner() const {
    const auto runner = std::static_pointer_cast<Runner>(makeEngine());
    if (!runner)
        return {};
    return [runner](const EditList& edits, FrameIndex frames, const Progress& progress) {
        const std::scoped_lock lock(runner->mutex);
        const ProgramRequest& request = runner->request;
        if (!runner->program)
            runner->program.emplace(request.command, *runner->source, request.tunables, request.timeout,
                                    progress);
        return runner->program->runWhole(edits, frames, progress);
    };
}

std::vector<FileStamp> ProgramSource::stampFiles() const {
    std::vector<FileStamp> stamps;
    try {
        for (const std::filesystem::path& file : program::filesNamedBy(m_request.command))
            stamps.push_back(FileStamp::of(toQt(file.string())));
    } catch (const Error&) {
        return {}; // Its run says what is wrong with the command.
    }
    return stamps;
}

/// A file that is being written is left until it has looked the same twice.
void ProgramSource::followFiles() {
    if (!m_isAllowed)
        return;
    const std::vector<FileStamp> before = std::exchange(m_seenStamps, stampFiles());
    if (before == m_seenStamps && m_seenStamps != m_ranStamps) {
        m_ranStamps = m_seenStamps;
        restart();
    }
}

} // namespace camscope
