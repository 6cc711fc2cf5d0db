#pragma once

#include "app/document/job_runner.h"
#include "app/document/source.h"
#include "core/formats/follower.h"
#include "core/formats/take_choice.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace camscope {

/// A file as it was read once. Making one works through all of its frames, so that is for a job.
struct FileReading {
    std::string location;
    std::shared_ptr<Follower> follower; ///< Null unless it is to be read again when it changes.
    SourceData data;
    std::optional<LogPreview> log; ///< Its columns, if it names no rig.
    bool needsMapping = false;     ///< The user is still to be asked for its columns or its convention.
    bool isReplay = false;
    MappingChoice givenMapping;

    FileReading(std::string from, std::shared_ptr<Follower> following, Opened opened,
                MappingChoice given = {});

    /// It reads by `given`, or else by the mapping that the user last chose for the file's header.
    static std::shared_ptr<Follower> makeFollower(const std::string& location, const MappingChoice& given);

    /// A file with no cameras to choose from passes over `take.camera`.
    static FileReading of(const std::string& location, const MappingChoice& given = {},
                          const Progress& progress = {}, TakeChoice take = {});
};

/// A replay, trace, log, pipe or demo, or one recording of a session file. It follows its file as that grows
/// or changes, and stays as it was if reading fails.
class FileSource : public Source {
    Q_OBJECT

public:
    FileSource(JobRunner& jobs, FileReading reading);

    const FileReading& reading() const { return m_reading; }
    std::string location() const override { return m_reading.location; }
    bool isIrreplaceable() const override { return m_isOutdated || isPipe(); }
    void showTake(TakeIndex take) override;
    void setOpen(bool isOpen) override;

    /// Whether to ask the user where its camera is. It says so only once.
    bool takeMappingRequest() { return std::exchange(m_reading.needsMapping, false); }

    /// Remembers `mapping` for every log with this header, and reads the file again by it.
    void remap(const Mapping& mapping);

private:
    bool isPipe() const { return m_reading.follower && m_reading.follower->isPipe(); }
    void follow();
    void followGameSetting();
    void adopt(FileReading reading, Change change);

    JobRunner& m_jobs;
    FileReading m_reading;
    bool m_isOpen = false;
    bool m_isOutdated = false; ///< The file now has another rig, and another source follows it.
    bool m_hasFailed = false;
    QFileSystemWatcher m_watcher;
    QTimer m_poll; ///< Sees what the watcher misses: a file that is replaced, or one on a network drive.
    JobSlot m_following; ///< Never cancelled, since the follower would lose its place.
    JobSlot m_remapping;
};

} // namespace camscope
