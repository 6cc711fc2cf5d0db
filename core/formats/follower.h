#pragma once

#include "camscope/model/rig.h"
#include "core/formats/log/trace_reader.h"

#include <chrono>
#include <mutex>

namespace camscope {

/// Keeps up with a file that is still being written, or with a pipe. Of a log that has only grown, it reads
/// only what is new. For one thread at a time. Failures are Errors that begin with the location.
class Follower {
public:
    Follower(std::string location, MappingChoice mapping);

    /// The first reading. From a pipe, it waits for a row.
    Opened open(const Progress& progress = {});

    /// Whether read() may have news. It costs next to nothing.
    bool isDue() const;

    struct Update {
        Opened opened;
        bool onlyGrew = false; ///< The last reading's frames are all as they were, and so is its rig.
    };

    /// Nothing if nothing has changed. A file that fails is not due again until it changes.
    std::optional<Update> read(const Progress& progress = {});

    /// It can be read only once, so what came through it exists nowhere else.
    bool isPipe() const { return m_isPipe; }

    /// For a pipe, which cannot be read again: the next read() names its columns by `mapping`. Any thread may
    /// call it.
    void remap(Mapping mapping);

private:
    using Clock = std::chrono::steady_clock;

    /// How a file looks from outside.
    struct Stamp {
        std::filesystem::file_time_type modified{};
        std::uintmax_t size = 0;

        friend bool operator==(const Stamp&, const Stamp&) = default;
    };

    /// What must stay the same if a reading is to count as the last one with more frames.
    struct Outline {
        CameraId camera{};
        std::int64_t firstNumber = 0;
        std::int64_t frameStep = 1;
        TakeIndex take{};
        std::size_t columnCount = 0;

        friend bool operator==(const Outline&, const Outline&) = default;
    };

    std::optional<Stamp> stampNow() const;
    std::string fingerprint(std::uint64_t size) const;
    Update readFileAgain(const Progress& progress);
    std::optional<Update> readPipe(const Progress& progress);
    bool takeNewMapping();
    std::optional<Opened> readStartOfPipe();
    Update finish(Opened opened, bool isContinued);

    std::string m_location;
    MappingChoice m_mapping;
    bool m_isPipe = false;
    std::unique_ptr<InputFile> m_file;
    std::unique_ptr<TraceReader> m_reader; ///< Null unless there is a log to go on with.
    std::optional<Stamp> m_stamp;
    std::uint64_t m_bytesSeen = 0;
    std::string m_fingerprint; ///< Of those bytes.
    std::optional<Clock::time_point>
        m_lastLineDueAt;              ///< A line with no end counts once the writer falls silent.
    std::optional<Outline> m_outline; ///< Of the last reading, unless its last row may yet change.
    std::shared_ptr<const CameraModel> m_logCamera;
    mutable std::mutex m_mutex; ///< Guards the next.
    std::optional<Mapping> m_newMapping;
    bool m_hasRows = false;
    bool m_hasSureHeader = false;
    bool m_hasFailed = false;
};

} // namespace camscope
