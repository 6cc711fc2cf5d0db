#include "core/live/sampler.h"

#include "core/base/text.h"
#include "core/formats/session/writer.h"
#include "core/live/discovery.h"
#include "core/live/live_recorder.h"
#include "core/live/pokes.h"

#include <fmt/format.h>

#include <condition_variable>
#include <thread>

namespace camscope::live {
namespace {

using namespace std::chrono_literals;

constexpr auto retryInterval = 200ms;
constexpr auto saveInterval = 250ms;

std::optional<Address> fixedCounterAddress(const Profile& profile, const SymbolLookup& symbols) {
    return profile.frameCounter ? profile.frameCounter->address.linked(symbols).constant() : std::nullopt;
}

} // namespace

class Sampler::Worker {
public:
    Worker(SamplerOptions options, const SymbolLookup& symbols)
        : map(options.profile, symbols), pokes(map), m_options(std::move(options)),
          m_counterAddress(fixedCounterAddress(map.profile(), symbols)),
          m_continuity(map.profile().frameCounter.value_or(FrameCounter{}).type,
                       map.profile().frameCounter.value_or(FrameCounter{}).isClock),
          m_recorder(m_options.profile, m_options.frameLimit) {
        m_status.message = "Connecting to " + printable(toText(m_options.target));
        if (!m_options.sessionFile.empty())
            m_file = std::make_unique<SessionAppender>(m_options.sessionFile);
        m_thread = std::jthread([this](const std::stop_token& stop) { run(stop); });
    }

    Status status() const {
        const std::scoped_lock lock(m_mutex);
        Status status = m_status;
        status.counts = m_recorder.counts();
        pokes.describe(status);
        return status;
    }

    RecordingPtr snapshot() {
        const std::scoped_lock lock(m_mutex);
        return m_recorder.snapshot();
    }

    void detach() { m_thread.request_stop(); }

    void awaitEnd() {
        std::unique_lock lock(m_mutex);
        m_ended.wait(lock, [this] { return m_status.condition == Condition::Finished; });
    }

    guest::FieldMap map;
    Pokes pokes;

private:
    void run(const std::stop_token& stop) {
        std::string ending;
        // A slow disk must not cost frames.
        std::jthread saver;
        try {
            if (m_file)
                saver = std::jthread([this](const std::stop_token& saverStop) { keepSaving(saverStop); });
            while (!m_recorder.isFull())
                sampleOrReport(stop);
            ending = "The recording is complete";
        } catch (const Stopped&) {
            ending = "Detached";
        } catch (const std::exception& error) {
            ending = fmt::format("Sampling has stopped: {}", error.what());
        }
        m_link.reset();
        saver = {};
        save(true);

        const std::scoped_lock lock(m_mutex);
        m_status.condition = Condition::Finished;
        m_status.message = ending;
        m_ended.notify_all();
    }

    void sampleOrReport(const std::stop_token& stop) {
        if (stop.stop_requested())
            throw Stopped();
        try {
            sample(m_link ? *m_link : open(stop));
        } catch (const TransportError& failure) {
            {
                const std::scoped_lock lock(m_mutex);
                m_status.condition = failure.condition();
                m_status.message = fmt::format("{}: {}", printable(toText(m_options.target)), failure.what());
            }
            m_hasFailed = true;
            if (failure.link() == TransportError::Link::Lost)
                m_link.reset();
            if (!map.profile().frameCounter)
                m_continuity.interrupt();
            rest(retryInterval, stop);
        }
    }

    Link& open(const std::stop_token& stop) {
        const Target target = m_options.target.kind == Target::Kind::Auto
                                  ? chooseTarget(m_options.places, m_options.profile, stop)
                                  : m_options.target;
        auto transport = connect(target, m_options.places, map.profile().console, stop);
        // From now on no other emulator's frames may join the recording.
        m_options.target = target;
        return m_link.emplace(std::move(transport), map, m_counterAddress, stop);
    }

    void sample(Link& link) {
        const std::optional<Reading> frame = link.advance();
        const auto succession = frame ? m_continuity.follow(frame->counter, frame->time) : std::nullopt;
        if (frame || m_hasFailed || link.condition() != m_shown) {
            const std::scoped_lock lock(m_mutex);
            show(link);
            if (frame && succession)
                m_recorder.add(*frame, *succession);
        }
        pokes.serve(link, succession.has_value(), [this](std::size_t field, Value value) {
            const std::scoped_lock lock(m_mutex);
            m_recorder.noteWrite(field, value);
        });
        link.resume();
    }

    void show(const Link& link) {
        m_hasFailed = false;
        m_status.condition = m_shown = link.condition();
        m_status.message = link.message();
        m_status.emulator = link.name();
        m_status.method = link.method();
        m_status.mismatch = link.recognition().isStarting ? "" : link.recognition().mismatch;
        if (m_shown == Condition::Sampling || m_shown == Condition::NotPresent) {
            m_recorder.setSampling({m_status.emulator,
                                    std::string(trimmed(link.game().id + ' ' + link.game().title)),
                                    link.method().value_or(Method::Timed), m_status.mismatch});
        }
    }

    void keepSaving(const std::stop_token& stop) {
        std::mutex unshared;
        std::unique_lock lock(unshared);
        std::condition_variable_any never;
        while (!never.wait_for(lock, stop, saveInterval, [&] { return stop.stop_requested(); }))
            save(false);
    }

    void save(bool isLast) {
        if (!m_file)
            return;
        std::string problem;
        try {
            if (RecordingPtr recording = snapshot(); recording != m_saved) {
                m_file->append(*recording);
                m_saved = std::move(recording);
            }
            if (isLast)
                m_file->finish();
        } catch (const std::exception& error) {
            problem = error.what();
        }
        const std::scoped_lock lock(m_mutex);
        m_status.fileProblem = problem;
    }

    // Used only by the sampling thread.
    SamplerOptions m_options;
    std::optional<Address> m_counterAddress;
    Continuity m_continuity;
    std::optional<Link> m_link;
    Condition m_shown = Condition::Connecting;
    bool m_hasFailed = true; ///< The status does not come from the link.

    // Used only by the saving thread while that runs.
    std::unique_ptr<SessionAppender> m_file;
    RecordingPtr m_saved;

    mutable std::mutex m_mutex; ///< Never held while waiting for the game or the disk.
    std::condition_variable m_ended;
    Status m_status;
    LiveRecorder m_recorder;

    std::jthread m_thread;
};

Sampler::Sampler(SamplerOptions options) {
    const SymbolLookup symbols = guest::symbolsForAttaching(*options.profile, options.files);
    m_worker = std::make_unique<Worker>(std::move(options), symbols);
}

Sampler::~Sampler() = default;

Status Sampler::status() const {
    return m_worker->status();
}

RecordingPtr Sampler::snapshot() const {
    return m_worker->snapshot();
}

void Sampler::allowWrites(bool allowed) {
    m_worker->pokes.allow(allowed);
}

std::optional<std::string> Sampler::whyUnwritable(std::string_view field, Value value) const {
    return m_worker->pokes.whyUnwritable(field, value);
}

void Sampler::poke(std::string_view field, Value value, PokeMode mode) {
    m_worker->pokes.request(field, value, mode);
}

void Sampler::releaseHeld() {
    m_worker->pokes.releaseHeld();
}

void Sampler::detach() {
    m_worker->detach();
}

void Sampler::finish() {
    m_worker->detach();
    m_worker->awaitEnd();
}

} // namespace camscope::live
