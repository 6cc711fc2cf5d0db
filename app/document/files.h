#pragma once

#include "app/document/background_task.h"
#include "app/document/document.h"
#include "app/document/open_file.h"
#include "app/launch/arguments.h"
#include "core/formats/session/session.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace camscope {

/// What comes with newly opened files.
struct Arrival {
    Work work{};
    std::optional<FrameIndex> frame{};
    std::optional<SavedComparison> comparison{};
    std::shared_ptr<const Session> session{}; ///< If they came from a session file,
    QString sessionPath{};                    ///< and where that is.
    std::shared_ptr<const Profile> guest{};   ///< To be run on the first file's inputs.
    bool isTakeChosen = false;                ///< The user asked for one take or camera.
};

/// The one or two files that the window has open. It reads them in the background, and again when they change
/// on disk. A reading that fails leaves what was open as it was.
class Files : public QObject {
    Q_OBJECT

public:
    /// Failures are reported by `task`.
    explicit Files(BackgroundTask& task);

    const std::vector<OpenFile>& list() const { return m_files; }

    /// `guard` is given each step that would replace what is open, and may put it off or drop it.
    using Guard = std::function<void(std::function<void()>)>;
    void guardWith(Guard guard) { m_guard = std::move(guard); }
    void noteWorkChanged() { m_hasUnguardedWork = true; }
    void guarded(std::function<void()> replace) const { m_guard(std::move(replace)); }

    /// `frame` is by the first file's own numbers.
    void open(const FileArguments& arguments, const std::string& other = {},
              std::optional<std::int64_t> frame = {});

    /// Shows what has no file of its own, in place of all that was open.
    void show(std::vector<OpenFile> files, const Arrival& arrival);

    /// Tells nobody: it is for whoever adds to what is open, and shows that itself.
    void setList(std::vector<OpenFile> files) { m_files = std::move(files); }

    /// Opens `location` as the second file.
    void openSecond(const std::string& location);

    /// Remembers `mapping` for every log with this file's header, and opens the file again by it.
    void remap(std::size_t file, const Mapping& mapping);

    /// The first file is only inputs for something else, so it needs no camera.
    void waiveMapping() { m_files.front().needsMapping = false; }

    /// Shows that take of `file`, and in the other files the take that it is compared with.
    void showTake(std::size_t file, TakeIndex take);

    /// Changes on disk wait while this is set.
    void setPaused(bool paused) { m_isPaused = paused; }

Q_SIGNALS:
    void opened(const camscope::Arrival& arrival);
    void secondOpened();
    void reloaded();

    /// `file` has more frames, and is otherwise as it was.
    void grew(std::size_t file);
    void failed(const QString& message);

    /// The file is open, but no camera was found among its columns.
    void mappingNeeded(std::size_t file);

private:
    void startOpening(const FileArguments& arguments, const std::string& other,
                      std::optional<std::int64_t> frame);
    void reloadIfChanged();
    void watchFiles();
    void askForMappingFrom(std::size_t first);

    BackgroundTask& m_task;
    std::vector<OpenFile> m_files;
    MappingChoice m_mapping;
    Guard m_guard;
    QFileSystemWatcher m_watcher;
    QTimer m_watch;
    BackgroundTask m_reading; ///< Apart from `m_task`, so that it is never cancelled half-way through a line.
    bool m_hasUnguardedWork = false; ///< It was done while a file was being read.
    bool m_isPaused = false;
};

} // namespace camscope
