#include "app/document/files.h"

#include "app/document/autosave.h"
#include "app/document/background_task.h"
#include "app/window/recent_files.h"
#include "camscope/base/error.h"
#include "core/analysis/compare/all_takes.h"
#include "core/formats/demo.h"
#include "core/model/data/frame_numbers.h"

#include <QFile>
#include <QSettings>

namespace camscope {
namespace {

QString mappingKey(const std::string& header) {
    return "mappings/" + QString::fromStdString(header);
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

constexpr int idlePollMs = 500;
constexpr int busyPollMs = 10;

OpenFile read(const std::string& location, const Progress& progress, const MappingChoice& mapping,
              TakeChoice take = {}) {
    const auto follower = std::make_shared<Follower>(location, mapping);
    Opened opened = follower->open(progress);
    if (cameraNames(opened.recording).empty())
        take.camera.reset();
    const TakeIndex index = within(location, [&] { return findTake(opened.recording, take); });
    opened.recording = withTake(std::move(opened.recording), index);
    return {location, follower, std::move(opened)};
}

/// A user who is on the last take goes on to each new one. Any other stays where it is, while it is there.
Recording withSameTake(Recording fresh, const Recording& old) {
    if (!fresh.takes || old.take.camera >= fresh.takes->cameras().size())
        return fresh;
    const std::size_t last = fresh.takes->cameras()[old.take.camera].takes.size() - 1;
    return withTake(
        std::move(fresh),
        {old.take.camera, old.take.take + 1 == takeCountOf(old) ? last : std::min(old.take.take, last)});
}

void noteRecent(const std::string& location) {
    const QString path = QFile::decodeName(location.c_str());
    if (!path.isEmpty() && location != InputFile::standardInput && !location.starts_with(demoPrefix) &&
        !path.startsWith(Autosave::folder()))
        recent_files::add(path);
}

/// A session's recordings are not watched, since saving changes the file.
std::vector<OpenFile> unpack(const std::string& location, const Session& session) {
    std::vector<OpenFile> files;
    files.reserve(session.recordings.size());
    for (const RecordingPtr& recording : session.recordings)
        files.emplace_back(location, nullptr, Opened{*recording});
    return files;
}

Arrival arrivalOf(Opened& opened, const FileArguments& arguments, std::optional<std::int64_t> frame) {
    Arrival arrival{
        .session = opened.session, .guest = opened.guest, .isTakeChosen = arguments.take != TakeChoice()};
    if (const auto& session = opened.session) {
        arrival.work = {session->tuning, session->bookmarks};
        arrival.frame = session->cursor;
        arrival.comparison = session->comparison;
        arrival.sessionPath = QFile::decodeName(arguments.file.c_str());
    }
    for (const Edit& edit : arguments.edits.resolve(opened.recording))
        arrival.work.tuning.current().edits.push_back({edit});
    if (frame)
        arrival.frame = rowOf(opened.recording, *frame);
    return arrival;
}

} // namespace

Files::Files(BackgroundTask& task) : m_task(task) {
    // Polling sees what a watcher misses: a file that is replaced, or one on a network drive.
    connect(&m_watch, &QTimer::timeout, this, &Files::reloadIfChanged);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &Files::reloadIfChanged);
    connect(&m_reading, &BackgroundTask::failed, this, &Files::failed);
    m_watch.start(idlePollMs);
}

void Files::open(const FileArguments& arguments, const std::string& other,
                 std::optional<std::int64_t> frame) {
    guarded([=, this] { startOpening(arguments, other, frame); });
}

void Files::startOpening(const FileArguments& arguments, const std::string& other,
                         std::optional<std::int64_t> frame) {
    m_hasUnguardedWork = false;
    const MappingChoice mapping{arguments.mapping.given, rememberedMapping};
    m_task.start(tr("Opening"), [=, this](const Progress& progress) {
        const auto follower = std::make_shared<Follower>(arguments.file, mapping);
        Opened first = follower->open(progress);
        const TakeIndex take =
            within(arguments.file, [&] { return findTake(first.recording, arguments.take); });
        first.recording = withTake(std::move(first.recording), take);
        Arrival arrival = within(arguments.file, [&] { return arrivalOf(first, arguments, frame); });
        std::vector<OpenFile> files =
            arrival.session ? unpack(arguments.file, *arrival.session)
                            : std::vector<OpenFile>{{arguments.file, follower, std::move(first)}};
        if (!other.empty()) {
            files.push_back(read(other, progress, mapping, arguments.take));
            if (arrival.comparison)
                arrival.comparison->second = SideChoice{files.size() - 1, true};
        }
        const auto land = [=, this] {
            m_mapping = mapping;
            noteRecent(arguments.file);
            noteRecent(other);
            show(files, arrival);
            askForMappingFrom(0);
        };
        return [this, land] {
            if (m_hasUnguardedWork)
                guarded(land);
            else
                land();
        };
    });
}

void Files::show(std::vector<OpenFile> files, const Arrival& arrival) {
    m_files = std::move(files);
    watchFiles();
    Q_EMIT opened(arrival);
}

void Files::openSecond(const std::string& location) {
    m_task.start(tr("Opening"), [this, location, mapping = m_mapping](const Progress& progress) {
        return [this, location, second = read(location, progress, mapping)] {
            m_files = {m_files.front(), second};
            noteRecent(location);
            watchFiles();
            Q_EMIT secondOpened();
            askForMappingFrom(1);
        };
    });
}

void Files::remap(std::size_t file, const Mapping& mapping) {
    if (const auto& log = m_files.at(file).log)
        QSettings().setValue(mappingKey(log->key), QString::fromStdString(toText(mapping)));
    m_mapping.given.reset();
    if (file > 0) {
        openSecond(m_files[file].location);
        return;
    }
    FileArguments arguments;
    arguments.file = m_files.front().location;
    open(arguments, m_files.size() > 1 ? m_files.back().location : std::string());
}

void Files::askForMappingFrom(std::size_t first) {
    for (std::size_t file = first; file < m_files.size(); ++file) {
        if (m_files[file].needsMapping) {
            Q_EMIT mappingNeeded(file);
            return;
        }
    }
}

void Files::showTake(std::size_t file, TakeIndex take) {
    const RecordingPtr chosen = m_files.at(file).whole;
    for (OpenFile& each : m_files) {
        const auto own = each.whole == chosen ? take : counterpartOf(*chosen, take, *each.whole);
        if (own && each.whole->takes && *own != each.whole->take)
            each = each.showing(*own);
    }
    Q_EMIT reloaded();
}

void Files::watchFiles() {
    if (!m_watcher.files().isEmpty())
        m_watcher.removePaths(m_watcher.files());
    for (const OpenFile& file : m_files) {
        if (const QString path = QFile::decodeName(file.location.c_str());
            file.follower && QFile::exists(path))
            m_watcher.addPath(path);
    }
    m_watch.start(busyPollMs);
}

void Files::reloadIfChanged() {
    if (m_isPaused || m_task.isBusy() || m_reading.isBusy())
        return;
    std::vector<OpenFile> due;
    std::ranges::copy_if(m_files, std::back_inserter(due),
                         [](const OpenFile& file) { return file.follower && file.follower->isDue(); });
    m_watch.start(due.empty() ? idlePollMs : busyPollMs);
    if (due.empty())
        return;
    m_reading.startQuietly([this, due](const std::stop_token&) {
        std::vector<std::pair<OpenFile, bool>> fresh;
        for (const OpenFile& file : due) {
            if (auto update = file.follower->read()) {
                Recording& recording = update->opened.recording =
                    withSameTake(std::move(update->opened.recording), *file.whole);
                const bool onlyGrew = update->onlyGrew && recording.take == file.whole->take;
                // Weighing it anew would run the rig from the start. The comparison takes its place anyway.
                if (onlyGrew && file.whole->source.evidence)
                    recording.source.evidence = Property{"Check", "see Compare"};
                fresh.emplace_back(OpenFile(file.location, file.follower, std::move(update->opened)),
                                   onlyGrew);
            }
        }
        return [this, fresh] {
            for (const auto& [file, onlyGrew] : fresh) {
                // A guest or a game may have taken the file's place meanwhile, or the user chosen another
                // take.
                const auto old = std::ranges::find(m_files, file.follower, &OpenFile::follower);
                if (old == m_files.end())
                    continue;
                const bool isSameTake = old->whole->take == file.whole->take;
                *old = file;
                if (onlyGrew && isSameTake)
                    Q_EMIT grew(static_cast<std::size_t>(old - m_files.begin()));
                else
                    Q_EMIT reloaded();
            }
        };
    });
}

} // namespace camscope
