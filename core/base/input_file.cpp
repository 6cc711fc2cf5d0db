#include "core/base/input_file.h"

#include "camscope/base/error.h"

#include <algorithm>
#include <cerrno>
#include <poll.h>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

namespace camscope {
namespace {

constexpr std::size_t blockBytes = std::size_t{1} << 18U;

Error readError() {
    return Error("cannot be read: " + std::generic_category().message(errno));
}

} // namespace

InputFile::InputFile(const std::filesystem::path& path, Progress progress)
    : m_file(path == standardInput ? ::fdopen(::dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rbe")),
      m_progress(std::move(progress)) {
    if (!m_file)
        throw readError();
    if (struct stat status{}; ::fstat(::fileno(m_file.get()), &status) == 0 && S_ISREG(status.st_mode))
        m_size = static_cast<std::uint64_t>(status.st_size);
}

InputFile InputFile::ofBytes(std::string bytes) {
    InputFile file;
    file.m_buffer = std::move(bytes);
    return file;
}

std::string_view InputFile::peek(std::size_t count) {
    while (buffered().size() < count && readMore()) {
    }
    return buffered().substr(0, count);
}

void InputFile::skip(std::uint64_t count) {
    while (count > 0 && (!buffered().empty() || readMore())) {
        const std::size_t taken = std::min<std::uint64_t>(count, buffered().size());
        m_start += taken;
        m_offset += taken;
        count -= taken;
    }
}

void InputFile::lookOver(const std::function<bool(std::string_view)>& look) const {
    std::uint64_t at = 0;
    for (std::string block; !(block = bytesAt(at, blockBytes)).empty() && look(block);)
        at += block.size();
}

void InputFile::resume(Progress progress) {
    constexpr std::chrono::milliseconds moment(25);
    m_progress = std::move(progress);
    if (m_size > 0)
        m_hasEnded = false;
    else
        m_pauseAt = std::chrono::steady_clock::now() + moment;
}

std::string InputFile::bytesAt(std::uint64_t offset, std::size_t count) const {
    std::string bytes(count, '\0');
    const ssize_t got =
        m_file ? ::pread(::fileno(m_file.get()), bytes.data(), count, static_cast<off_t>(offset)) : 0;
    bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
    return bytes;
}

bool InputFile::isAt(const std::filesystem::path& path) const {
    struct stat open {};
    struct stat named {};
    return m_file && ::fstat(::fileno(m_file.get()), &open) == 0 && ::stat(path.c_str(), &named) == 0 &&
           open.st_dev == named.st_dev && open.st_ino == named.st_ino;
}

bool InputFile::awaitBytes() const {
    constexpr int patienceMs = 2;
    pollfd wanted{::fileno(m_file.get()), POLLIN, 0};
    return !m_pauseAt ||
           (std::chrono::steady_clock::now() < *m_pauseAt && ::poll(&wanted, 1, patienceMs) > 0);
}

bool InputFile::readMore() {
    if (!m_file || m_hasEnded || !awaitBytes())
        return false;
    if (m_progress)
        m_progress(m_size == 0 ? 0
                               : std::min(1.0, static_cast<double>(m_offset) / static_cast<double>(m_size)));

    m_buffer.erase(0, m_start);
    m_start = 0;
    const std::size_t kept = m_buffer.size();
    m_buffer.resize(kept + blockBytes);
    // Not fread(), which would wait for a pipe to fill the whole block.
    ssize_t got = 0;
    do
        got = ::read(::fileno(m_file.get()), &m_buffer[kept], blockBytes);
    while (got < 0 && errno == EINTR);
    if (got < 0)
        throw readError();
    m_buffer.resize(kept + static_cast<std::size_t>(got));
    m_hasEnded = got == 0;
    return got > 0;
}

} // namespace camscope
