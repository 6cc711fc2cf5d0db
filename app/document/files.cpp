#include "app/document/files.h"

#include "app/document/autosave.h"
#include "app/document/background_task.h"
#include "app/window/recent_files.h"
#include "camscope/base/error.h"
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

OpenFile read(const std::string& location, const Progress& progress, const MappingChoice& mapping) {
    const FileStamp stamp = FileStamp::of(location);
    return {location, stamp, openFrames(location, progress, mapping)};
}

void noteRecent(const std::string& location) {
    const QString path = QFile::decodeName(location.c_str());
    if (!path.isEmpty() && !location.starts_with(demoPrefix) && !path.startsWith(Autosave::folder()))
        recent_files::add(path);
}

/// A session's recordings are not watched, since saving changes the file.
std::vector<OpenFile> unpack(const std::string& location, const Session& session) {
    std::vector<OpenFile> files;
    files.reserve(session.recordings.size());
    for (const RecordingPtr& recording : session.recordings)
        files.emplace_back(location, FileStamp(), Opened{*recording});
    return files;
}

Arrival arrivalOf(Opened& opened, const FileArguments& arguments, std::optional<std::int64_t> frame) {
    Arrival arrival{.session = opened.session, .guest = opened.guest};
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
    m_watch.start(500);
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
        const FileStamp stamp = FileStamp::of(arguments.file);
        Opened first = openFrames(arguments.file, progress, mapping);
        Arrival arrival = within(arguments.file, [&] { return arrivalOf(first, arguments, frame); });
        std::vector<OpenFile> files = arrival.session
                                          ? unpack(arguments.file, *arrival.session)
                                          : std::vector<OpenFile>{{arguments.file, stamp, std::move(first)}};
        if (!other.empty()) {
            files.push_back(read(other, progress, mapping));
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
    Q_EMIT opened(arrival);
}

void Files::openSecond(const std::string& location) {
    m_task.start(tr("Opening"), [this, location, mapping = m_mapping](const Progress& progress) {
        return [this, location, second = read(location, progress, mapping)] {
            m_files = {m_files.front(), second};
            noteRecent(location);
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

void Files::reloadIfChanged() {
    if (m_isPaused || m_task.isBusy())
        return;
    const auto changed = std::ranges::find_if(m_files, [](const OpenFile& file) {
        const FileStamp now = FileStamp::of(file.location);
        return file.stamp.modified.isValid() && now.modified.isValid() && now != file.stamp;
    });
    if (changed == m_files.end())
        return;
    // The stamp is taken even if the reading fails, so that a broken file is reported once.
    changed->stamp = FileStamp::of(changed->location);
    m_task.start(tr("Reloading"), [this, place = changed - m_files.begin(), location = changed->location,
                                   mapping = m_mapping](const Progress& progress) {
        return [this, place, file = read(location, progress, mapping)] {
            // A guest or a game may have taken the file's place meanwhile.
            if (place >= std::ssize(m_files) || m_files[place].location != file.location)
                return;
            m_files[place] = file;
            Q_EMIT reloaded();
        };
    });
}

} // namespace camscope
