#include "app/sources/file_source.h"

#include "app/sources/game_setting.h"
#include "camscope/base/error.h"
#include "camscope/model/simulate.h"
#include "core/analysis/score/evidence.h"
#include "core/model/camera/camera_parts.h"
#include "widgets/common/qt_text.h"

#include <QFile>
#include <QSettings>

namespace camscope {
namespace {

constexpr std::chrono::milliseconds idlePoll(500);
constexpr std::chrono::milliseconds busyPoll(10);

QString mappingKey(const std::string& header) {
    return "mappings/" + toQt(header);
}

std::optional<Mapping> rememberedMapping(const std::string& header) {
    const QVariant text = QSettings().value(mappingKey(header));
    if (!text.isValid())
        return std::nullopt;
    try {
        return parseMapping(text.toString().toStdString());
    } catch (const Error&) {
        return std::nullopt; // Damaged settings must not keep a log from opening. The user is asked again.
    }
}

SourceData dataOf(Recording recording) {
    const auto shared = std::make_shared<const Recording>(std::move(recording));
    return {shared, CameraTrack::allOf(shared)};
}

/// A user who is on the last take goes on to each new one. Any other stays where it is, while it is there.
Recording withSameTake(Recording fresh, const Recording& old) {
    if (!fresh.takes || old.take.camera >= fresh.takes->cameras().size())
        return fresh;
    const std::size_t last = fresh.takes->cameras()[old.take.camera].takes.size() - 1;
    const bool wasLast = old.take.take + 1 == takeCountOf(old);
    return withTake(std::move(fresh), {old.take.camera, wasLast ? last : std::min(old.take.take, last)});
}

} // namespace

FileReading::FileReading(std::string from, std::shared_ptr<Follower> following, Opened opened,
                         MappingChoice given)
    : location(std::move(from)), log(opened.log),
      needsMapping(
          (opened.needsMapping() && !std::ranges::all_of(opened.recording.columns, &Column::isInput)) ||
          (log && awaitsConvention(log->found))),
      isReplay(opened.replay != nullptr), givenMapping(std::move(given)) {
    // A session file is not followed, since saving changes it.
    if (!opened.session)
        follower = std::move(following);
    GameSetting::instance().applyTo(opened);
    SourceInfo& source = opened.recording.source;
    if (canSimulate(opened.recording) && !source.evidence && !opened.recording.playsBack())
        source.evidence = evidenceFor(opened);
    data = dataOf(std::move(opened.recording));
}

std::shared_ptr<Follower> FileReading::makeFollower(const std::string& location, const MappingChoice& given) {
    return std::make_shared<Follower>(location,
                                      MappingChoice{given.given, rememberedMapping, given.convention});
}

FileReading FileReading::of(const std::string& location, const MappingChoice& given, const Progress& progress,
                            TakeChoice take) {
    const std::shared_ptr<Follower> follower = makeFollower(location, given);
    Opened opened = follower->open(progress);
    if (cameraNames(opened.recording).empty())
        take.camera.reset();
    const TakeIndex index = within(location, [&] { return findTake(opened.recording, take); });
    opened.recording = withTake(std::move(opened.recording), index);
    return {location, follower, std::move(opened), given};
}

FileSource::FileSource(JobRunner& jobs, FileReading reading)
    : m_jobs(jobs), m_reading(std::move(reading)), m_following(jobs), m_remapping(jobs) {
    setData(m_reading.data);
    connect(&m_poll, &QTimer::timeout, this, &FileSource::follow);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &FileSource::follow);
    connect(&GameSetting::instance(), &GameSetting::changed, this, &FileSource::followGameSetting);
    if (const QString path = toQt(m_reading.location); m_reading.follower && QFile::exists(path))
        m_watcher.addPath(path);
}

void FileSource::setOpen(bool isOpen) {
    m_isOpen = isOpen;
    m_poll.start(busyPoll);
}

void FileSource::showTake(TakeIndex take) {
    setData(dataOf(withTake(*recording(), take)));
}

void FileSource::remap(const Mapping& mapping) {
    if (m_reading.log)
        QSettings().setValue(mappingKey(m_reading.log->key), toQt(toText(mapping)));
    if (isPipe()) {
        m_reading.follower->remap(mapping);
        follow();
        return;
    }
    m_remapping.start(tr("Opening"), [this, mapping, location = location()](const Job& job) {
        FileReading reading = FileReading::of(location, {mapping}, job.progress);
        reading.needsMapping = false;
        reading.givenMapping = {};
        return [this, reading] {
            Q_EMIT superseded(std::make_shared<FileSource>(m_jobs, reading), tr("Map Columns"));
        };
    });
}

void FileSource::followGameSetting() {
    if (!m_reading.isReplay || !m_reading.follower || isPipe())
        return;
    m_remapping.start(tr("Opening"), [this, location = location()](const Job& job) {
        return [this, reading = FileReading::of(location, {}, job.progress)] {
            adopt(reading, Change::Replaced);
        };
    });
}

void FileSource::follow() {
    // A pipe is read even while it is closed, or the program that writes to it would stall.
    if (!m_reading.follower || !(m_isOpen || isPipe())) {
        m_poll.stop();
        return;
    }
    const bool isDue = m_following.isBusy() || m_reading.follower->isDue();
    m_poll.start(isDue ? busyPoll : idlePoll);
    if (!isDue || m_following.isBusy())
        return;
    const auto read = [this, last = m_reading, shown = recording()](const Job& job) -> Continuation {
        std::optional<Follower::Update> update = last.follower->read(job.progress);
        if (!update)
            return [] {};
        Recording& fresh = update->opened.recording =
            withSameTake(std::move(update->opened.recording), *shown);
        const bool grew = update->onlyGrew && fresh.take == shown->take;
        // Checking it anew would run the rig from the start. The comparison takes its place anyway.
        if (grew && shown->source.evidence)
            fresh.source.evidence = Property{"Check", "see Compare"};
        return [=, this,
                reading = FileReading(last.location, last.follower, std::move(update->opened),
                                      last.givenMapping)]() mutable {
            if (recording() != shown) // The user has chosen another take meanwhile.
                reading.data = dataOf(withSameTake(*reading.data.recording, *recording()));
            adopt(reading, grew && recording() == shown ? Change::Grew : Change::Replaced);
        };
    };
    m_following.start({}, read, [this](const QString& message) {
        m_hasFailed = true;
        Q_EMIT problemReported(message);
    });
}

void FileSource::adopt(FileReading reading, Change change) {
    if (std::exchange(m_hasFailed, false))
        Q_EMIT problemReported({});
    reading.needsMapping = false;
    if (reading.data.recording->camera().info().name == recording()->camera().info().name) {
        m_reading = std::move(reading);
        setData(m_reading.data, change);
        return;
    }
    Recording earlier = *recording();
    earlier.source.name += " (earlier)";
    m_isOutdated = true;
    m_reading.follower.reset();
    setData(dataOf(std::move(earlier)));
    const QString label = tr("Reload %1").arg(toQt(reading.data.recording->source.name));
    Q_EMIT superseded(std::make_shared<FileSource>(m_jobs, std::move(reading)), label);
}

} // namespace camscope
