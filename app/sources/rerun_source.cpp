#include "app/sources/rerun_source.h"

namespace camscope {
namespace {

/// A newer edit ends an older run, but gives it this long, or nothing would show while a slider is dragged.
constexpr std::chrono::milliseconds runGrace(120);

} // namespace

RerunSource::RerunSource(JobRunner& jobs, QString title, SourcePtr inputs, EditList edits)
    : m_title(std::move(title)), m_inputs(std::move(inputs)), m_edits(std::move(edits)), m_running(jobs) {
    m_grace.setSingleShot(true);
    connect(&m_grace, &QTimer::timeout, this, [this] {
        if (m_hasNewerEdits)
            run();
    });
    if (m_inputs)
        connect(m_inputs.get(), &Source::recordingChanged, this, &RerunSource::followInputs);
    connect(&m_running, &JobSlot::cancelledByUser, this, [this] {
        m_hasNewerEdits = false;
        finishRun({nullptr, tr("The run was cancelled, so this camera is out of date until the next edit.")});
    });
}

void RerunSource::setOpen(bool isOpen) {
    if (std::exchange(m_isOpen, isOpen) != isOpen)
        restart();
}

void RerunSource::restart() {
    m_running.cancel();
    m_hasNewerInputs = false;
    m_engine = m_isOpen ? makeEngine() : nullptr;
    run();
}

void RerunSource::rerun(const EditList& edits, const std::optional<EditList>& ofVariantB) {
    if (edits == m_edits && ofVariantB == m_variantB)
        return;
    m_edits = edits;
    m_variantB = ofVariantB;
    m_hasNewerEdits = true;
    if (!m_running.isBusy() || !m_grace.isActive())
        run();
}

void RerunSource::followInputs() {
    // Starting over at once would never let a run finish on inputs that keep growing.
    m_hasNewerInputs = true;
    if (!m_running.isBusy())
        restart();
}

void RerunSource::run() {
    m_hasNewerEdits = false;
    if (!m_engine)
        return;
    const auto work = [this, engine = m_engine, edits = m_edits, variantB = m_variantB,
                       like = recording()](const Job& job) {
        const std::scoped_lock lock(engine->mutex);
        const auto runWith = [&](const EditList& these) {
            return engine->run(these, like ? like.get() : engine->unedited.get(), job);
        };
        if (!engine->unedited && !edits.empty())
            engine->unedited = runWith({}).recording;
        if (variantB && (!engine->variantB.second || engine->variantB.first != *variantB))
            engine->variantB = {*variantB, runWith(*variantB).recording};
        // This comes last, as a guest is inspected in the run that it made last.
        const Outcome outcome = runWith(edits);
        if (edits.empty())
            engine->unedited = outcome.recording;
        return
            [this, outcome, unedited = engine->unedited,
             other = variantB ? engine->variantB.second : nullptr] { finishRun(outcome, unedited, other); };
    };
    m_grace.start(runGrace);
    m_running.start(m_title, work, [this](const QString& message) {
        m_engine = makeEngine();
        finishRun({nullptr, message});
    });
}

void RerunSource::finishRun(const Outcome& outcome, const RecordingPtr& unedited,
                            const RecordingPtr& ofVariantB) {
    m_problem = outcome.problem;
    noteOutcome(outcome);
    if (outcome.recording) {
        CameraTrack track = CameraTrack::observed(outcome.recording);
        track.unedited = unedited;
        track.ofVariantB = ofVariantB;
        setData({outcome.recording, {track}});
    } else if (recording()) {
        Q_EMIT stateChanged();
    }
    if (m_hasNewerInputs)
        restart();
    else if (m_hasNewerEdits)
        run();
    Q_EMIT ran();
}

} // namespace camscope
