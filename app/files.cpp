#include "camscope/app/files.h"

#include "camscope/app/background_task.h"
#include "camscope/app/commands/frame_numbers.h"
#include "camscope/app/recent_files.h"
#include "camscope/formats/demo.h"
#include "camscope/model/error.h"

#include <QFile>

namespace camscope {
namespace {

OpenFile read(const std::string& location, const Progress& progress) {
    const FileStamp stamp = FileStamp::of(location);
    return {location, stamp, openFrames(location, progress)};
}

void noteRecent(const OpenFile& file) {
    if (!file.location.starts_with(demoPrefix))
        recent_files::add(QFile::decodeName(file.location.c_str()));
}

} // namespace

Files::Files(BackgroundTask& task) : m_task(task) {
    // Polling sees what a watcher misses: a file that is replaced, or one on a network drive.
    connect(&m_watch, &QTimer::timeout, this, &Files::reloadIfChanged);
    m_watch.start(500);
}

void Files::open(const Arguments& arguments, const std::string& other, std::optional<std::int64_t> frame) {
    m_task.start(tr("Opening"), [=, this](const Progress& progress) {
        const FileStamp stamp = FileStamp::of(arguments.file);
        Opened first = openFrames(arguments.file, progress);
        const auto [edits, row] = within(arguments.file, [&] {
            return std::pair(arguments.edits.resolve(first.recording),
                             frame ? std::optional(rowOf(first.recording, *frame)) : std::nullopt);
        });
        std::vector<OpenFile> files{{arguments.file, stamp, std::move(first)}};
        if (!other.empty())
            files.push_back(read(other, progress));
        return [this, files, edits = edits, row = row] {
            m_files = files;
            std::ranges::for_each(m_files, noteRecent);
            Q_EMIT opened(edits, row);
        };
    });
}

void Files::openSecond(const std::string& location) {
    m_task.start(tr("Opening"), [this, location](const Progress& progress) {
        return [this, second = read(location, progress)] {
            m_files = {m_files.front(), second};
            noteRecent(second);
            Q_EMIT secondOpened();
        };
    });
}

void Files::reloadIfChanged() {
    if (m_isPaused || m_task.isBusy())
        return;
    for (std::size_t i = 0; i < m_files.size(); ++i) {
        // The stamp is taken even if the reading fails, so that a broken file is reported once.
        const FileStamp stamp = FileStamp::of(m_files[i].location);
        if (!stamp.modified.isValid() || std::exchange(m_files[i].stamp, stamp) == stamp)
            continue;
        m_task.start(tr("Reloading"), [this, i, location = m_files[i].location](const Progress& progress) {
            return [this, i, file = read(location, progress)] {
                m_files[i] = file;
                Q_EMIT reloaded();
            };
        });
        return;
    }
}

} // namespace camscope
