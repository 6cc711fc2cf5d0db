#include "core/base/input_file.h"

#include "camscope/base/error.h"

#include <algorithm>

namespace camscope {
namespace {

constexpr std::size_t blockBytes = std::size_t{1} << 18U;

template <class Step>
auto reading(Step step) {
    try {
        return step();
    } catch (const std::system_error& failure) {
        throw Error("cannot be read: " + failure.code().message());
    }
}

platform::File openToRead(const std::filesystem::path& path) {
    using platform::File;
    return reading([&] {
        return path == InputFile::standardInput ? File::standardInput() : File(path, File::Mode::Read);
    });
}

} // namespace

InputFile::InputFile(const std::filesystem::path& path, Progress progress)
    : m_file(openToRead(path)), m_progress(std::move(progress)), m_size(m_file ? m_file->size() : 0) {}

InputFile InputFile::ofBytes(std::string bytes) {
    InputFile file;
    file.m_buffer = std::move(bytes);
    return file;
}

InputFile InputFile::ofReader(Reader reader) {
    InputFile file;
    file.m_reader = std::move(reader);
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
    bytes.resize(m_file ? m_file->readAt(offset, std::as_writable_bytes(std::span(bytes))) : 0);
    return bytes;
}

bool InputFile::isAt(const std::filesystem::path& path) const {
    return m_file && m_file->isAt(path);
}

bool InputFile::awaitBytes() const {
    constexpr std::chrono::milliseconds timeout(2);
    return !m_pauseAt ||
           (m_file && std::chrono::steady_clock::now() < *m_pauseAt && m_file->awaitInput(timeout));
}

bool InputFile::readMore() {
    if ((!m_file && !m_reader) || m_hasEnded || !awaitBytes())
        return false;
    if (m_progress)
        m_progress(m_size == 0 ? 0
                               : std::min(1.0, static_cast<double>(m_offset) / static_cast<double>(m_size)));

    m_buffer.erase(0, m_start);
    m_start = 0;
    const std::size_t kept = m_buffer.size();
    m_buffer.resize(kept + blockBytes);
    const std::span<char> room = std::span(m_buffer).subspan(kept);
    const std::size_t got = reading([&] { return m_file ? m_file->read(room) : m_reader(room); });
    m_buffer.resize(kept + got);
    m_hasEnded = got == 0;
    return got > 0;
}

} // namespace camscope
