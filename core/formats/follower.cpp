#include "core/formats/follower.h"

#include "camscope/base/error.h"
#include "core/formats/demo.h"
#include "core/formats/foreign_formats.h"
#include "core/formats/open_file.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/data/takes.h"

#include <utility>

namespace camscope {
namespace {

namespace fs = std::filesystem;
using LastLine = TraceReader::LastLine;

/// A header is recognised by the rows under it, so a log with fewer is read again from its start.
constexpr std::size_t rowsToBeSure = 128;
constexpr std::size_t maxStartBytes = 4 * InputFile::maxLineBytes;

constexpr std::size_t fingerprintBytes = std::size_t{1} << 16U;
constexpr std::chrono::milliseconds silence(400);

std::size_t rowCountOf(const Recording& recording) {
    return recording.takes ? recording.takes->table().numbers.size()
                           : static_cast<std::size_t>(recording.frameCount);
}

} // namespace

Follower::Follower(std::string location, MappingChoice mapping)
    : m_location(std::move(location)), m_mapping(std::move(mapping)) {
    std::error_code absent;
    m_isPipe = m_location == InputFile::standardInput || fs::is_fifo(m_location, absent);
}

Opened Follower::open(const Progress& progress) {
    if (!m_isPipe)
        return readFileAgain(progress).opened;
    for (;;) {
        if (progress)
            progress(0);
        if (std::optional<Update> update = readPipe(progress))
            return std::move(update->opened);
    }
}

void Follower::remap(Mapping mapping) {
    const std::scoped_lock lock(m_mutex);
    m_newMapping = std::move(mapping);
}

bool Follower::takeNewMapping() {
    const std::scoped_lock lock(m_mutex);
    if (!m_newMapping)
        return false;
    m_mapping.given = std::exchange(m_newMapping, std::nullopt);
    m_bytesSeen = 0;
    if (m_reader)
        m_reader->remap(m_mapping);
    return true;
}

bool Follower::isDue() const {
    if (m_isPipe) {
        const std::scoped_lock lock(m_mutex);
        return m_file && (!m_file->hasEnded() || m_newMapping);
    }
    const std::optional<Stamp> now = stampNow();
    return now && (now != m_stamp || (m_lastLineDueAt && Clock::now() >= *m_lastLineDueAt));
}

std::optional<Follower::Update> Follower::read(const Progress& progress) {
    if (!isDue())
        return std::nullopt;
    return m_isPipe ? readPipe(progress) : readFileAgain(progress);
}

std::optional<Follower::Stamp> Follower::stampNow() const {
    std::error_code noSize;
    std::error_code noTime;
    const Stamp stamp{fs::last_write_time(m_location, noTime), fs::file_size(m_location, noSize)};
    return noSize || noTime || m_location.starts_with(demoPrefix) ? std::nullopt : std::optional(stamp);
}

/// The two ends of the file's first `size` bytes. They change if it is written anew.
std::string Follower::fingerprint(std::uint64_t size) const {
    const std::size_t count = std::min<std::uint64_t>(size, fingerprintBytes);
    return m_file->bytesAt(0, count) + m_file->bytesAt(size - count, count);
}

Follower::Update Follower::readFileAgain(const Progress& progress) {
    const std::optional<Stamp> before = std::exchange(m_stamp, stampNow());
    const bool isSilent = m_stamp == before;
    m_lastLineDueAt.reset();
    // A reader that throws is of no more use, so it is put back only at the end.
    std::unique_ptr<TraceReader> reader = std::move(m_reader);
    const bool isContinued = reader && m_stamp && before && (isSilent || m_stamp->size > before->size) &&
                             m_file->isAt(m_location) && fingerprint(m_bytesSeen) == m_fingerprint;
    const LastLine lastLine = isContinued && !isSilent ? LastLine::WaitFor : LastLine::Peek;

    Opened opened = readNamed(m_location, [&] {
        if (isContinued) {
            m_file->resume(progress);
            return reader->read(lastLine);
        }
        reader.reset();
        m_file = m_stamp ? std::make_unique<InputFile>(m_location, progress) : nullptr;
        if (!m_file || !isTrace(m_location, m_file->peek(512)))
            return Opened();
        refuseForeignFormat(m_location, m_file->peek(foreignSampleBytes));
        reader = std::make_unique<TraceReader>(*m_file, m_mapping);
        return reader->read(lastLine);
    });
    if (!reader) {
        m_outline.reset();
        return {openFrames(m_location, progress, m_mapping)};
    }

    Update update = finish(std::move(opened), isContinued);
    m_bytesSeen = m_file->offset();
    m_fingerprint = fingerprint(m_bytesSeen);
    if (reader->isWaiting() && lastLine == LastLine::WaitFor)
        m_lastLineDueAt = Clock::now() + silence;
    else if (reader->isWaiting())
        m_outline.reset();
    if (m_hasSureHeader)
        m_reader = std::move(reader);
    return update;
}

std::optional<Follower::Update> Follower::readPipe(const Progress& progress) {
    bool hasNews = false;
    const bool isContinued = !takeNewMapping() && m_reader != nullptr;
    Opened opened = readNamed(m_location, [&] {
        if (!m_file)
            m_file = std::make_unique<InputFile>(m_location);
        m_file->resume(progress);
        // The program at the other end would stall if nobody took its output.
        if (std::exchange(m_hasFailed, true)) {
            m_file->skip(UINT64_MAX);
            return Opened();
        }
        if (m_hasSureHeader && !m_reader)
            m_reader = std::make_unique<TraceReader>(*m_file, m_mapping);
        std::optional<Opened> read;
        if (!m_reader) {
            read = readStartOfPipe();
        } else if (!isContinued || !m_file->peek(1).empty() || m_file->hasEnded()) {
            read = m_reader->read(LastLine::WaitFor);
            if (m_file->hasEnded())
                read = m_reader->read();
        }
        m_hasFailed = false;
        hasNews = read.has_value();
        return std::move(read).value_or(Opened());
    });
    return hasNews ? std::optional(finish(std::move(opened), isContinued)) : std::nullopt;
}

/// Reads a copy of all that has come, and leaves that in the pipe's buffer.
std::optional<Opened> Follower::readStartOfPipe() {
    const bool isLog = isTrace(m_location, m_file->peek(512));
    const std::string_view bytes = m_file->peek(isLog ? maxStartBytes : SIZE_MAX);
    if (m_file->hasEnded() && (!isLog || bytes.empty()))
        return readFile(*m_file, m_location, m_mapping);
    if (m_file->hasEnded()) {
        refuseForeignFormat(m_location, bytes.substr(0, foreignSampleBytes));
        m_reader = std::make_unique<TraceReader>(*m_file, m_mapping);
        return m_reader->read();
    }
    if (!isLog || std::exchange(m_bytesSeen, bytes.size()) == bytes.size())
        return std::nullopt;
    try {
        InputFile copy = InputFile::ofBytes(std::string(bytes));
        Opened opened = TraceReader(copy, m_mapping).read(LastLine::WaitFor);
        m_hasSureHeader = bytes.size() == maxStartBytes;
        return opened;
    } catch (const Error&) {
        // Until there is a row, what is wrong may only be that the rest has not come yet.
        if (m_hasRows || bytes.size() == maxStartBytes)
            throw;
        return std::nullopt;
    }
}

Follower::Update Follower::finish(Opened opened, bool isContinued) {
    Recording& recording = opened.recording;
    if (opened.log) {
        logged::attachCamera(recording, logged::layoutOf(recording), m_logCamera);
        m_logCamera = recording.ownCamera;
    }
    m_hasRows = true;
    m_hasSureHeader = (m_isPipe && m_hasSureHeader) || rowCountOf(recording) >= rowsToBeSure;
    const Outline outline{recording.camera().id(), recording.firstNumber, recording.frameStep, recording.take,
                          recording.columns.size()};
    const bool isAlike = std::exchange(m_outline, outline) == outline;
    const bool onlyGrew = isContinued && isAlike && !recording.source.hasJoinedLines;
    return {std::move(opened), onlyGrew};
}

} // namespace camscope
