#include "app/sources/live_source.h"

#include "camscope/model/simulate.h"
#include "widgets/common/qt_text.h"

namespace camscope {
namespace {

constexpr std::chrono::milliseconds samplerPollInterval(33);

bool hasInvalidState(const Recording& recording, FrameIndex from) {
    return std::ranges::any_of(recording.columns, [&](const Column& column) {
        const Field& field = recording.schema().require(column.name());
        return !column.isInput() &&
               !std::ranges::all_of(column.cells().subspan(from), [&](std::uint32_t bits) {
                   return field.accepts({column.type(), bits});
               });
    });
}

} // namespace

std::shared_ptr<LiveSource> LiveSource::addTo(Document& document, live::SamplerOptions options) {
    auto source = std::make_shared<LiveSource>(document.jobs(), std::move(options));
    const auto choose = [game = source.get()](Contents& contents) {
        contents.a = {game, true};
        contents.b = game->tracks().size() > 1 ? std::optional(TrackId{game, false}) : std::nullopt;
        contents.resetComparison(*game->recording());
    };
    document.add({source, tr("Attach"), choose, maxFrameCount});
    return source;
}

LiveSource::LiveSource(JobRunner& jobs, live::SamplerOptions options)
    : m_journal(Autosave::reserve(tr("%1 (live)").arg(toQt(options.profile->name)))), m_leaving(jobs) {
    options.sessionFile = m_journal->path().toStdString();
    m_sampler = std::make_shared<live::Sampler>(std::move(options));
    connect(&m_timer, &QTimer::timeout, this, &LiveSource::poll);
    m_timer.start(samplerPollInterval);
}

LiveSource::~LiveSource() {
    // Closing a source, or leaving one attached, comes only after the user has saved it or given it up.
    if (m_journal && (!m_isOpen || m_sampler))
        m_journal->discard();
    leave();
}

void LiveSource::poll() {
    // The status first, so that the snapshot of a sampler that has finished is its last.
    const live::Status status = m_sampler->status();
    if (const RecordingPtr snapshot = m_sampler->snapshot(); snapshot && snapshot != recording()) {
        // Sifting all of the state for each snapshot is left until there is something to sift out.
        m_hasInvalidState =
            m_hasInvalidState || hasInvalidState(*snapshot, recording() ? recording()->frameCount : 0);
        SourceData data{snapshot, {CameraTrack::observed(snapshot, m_hasInvalidState)}};
        if (canSimulate(*snapshot))
            data.tracks.push_back(CameraTrack::simulated(snapshot));
        setData(std::move(data), Change::Grew);
    }
    Q_EMIT polled(status);
    if (status.condition != live::Condition::Finished)
        return;
    leave();
    Q_EMIT problemReported({});
    Q_EMIT stateChanged();
    if (!recording())
        Q_EMIT gaveUp();
}

void LiveSource::setOpen(bool isOpen) {
    m_isOpen = isOpen;
    if (!isOpen)
        leave();
}

void LiveSource::leave() {
    m_timer.stop();
    if (!m_sampler)
        return;
    // Leaving a game can take seconds. The job holds the journal, so that a discarded one goes only after the
    // sampler's last write to it.
    m_leaving.start({}, [journal = m_journal, sampler = std::move(m_sampler)](const Job&) {
        sampler->finish();
        return [] {};
    });
}

void LiveSource::noteStored(const RecordingPtr& stored) {
    if (stored == recording() && !m_sampler && m_journal)
        std::exchange(m_journal, nullptr)->discard();
}

void LiveSource::write(const EditRequest& request, const FrameSnapshot& shown) {
    if (std::exchange(m_gesture, request.gesture) != request.gesture)
        m_overwritten.clear();
    for (const Edit& edit : request.edits) {
        if (std::ranges::count(m_overwritten, edit.field, &Edit::field) == 0)
            m_overwritten.push_back({edit.field, shown.after.get(shown.camera().schema()[edit.field]), {}});
    }
    poke(request.edits);
}

void LiveSource::cancelWrite(Gesture gesture) {
    if (m_sampler && gesture == m_gesture)
        poke(std::exchange(m_overwritten, {}));
}

void LiveSource::poke(const EditList& edits) {
    if (!m_sampler->status().writesAllowed) {
        Q_EMIT problemReported(
            tr("Nothing was written: the game is attached read-only. Tick Allow writes to change it."));
        return;
    }
    for (const Edit& edit : edits)
        m_sampler->poke(recording()->schema()[edit.field].name, edit.value,
                        m_pokeMode ? m_pokeMode() : live::PokeMode::Once);
}

} // namespace camscope
