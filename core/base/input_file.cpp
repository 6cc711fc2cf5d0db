#include "core/base/input_file.h"

#include "camscope/base/error.h"

#include <algorithm>
#include <cerrno>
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
    : m_file(std::fopen(path.c_str(), "rbe")), m_progress(std::move(progress)) {
    if (!m_file)
        throw readError();
    std::error_code unknown;
    const auto size = std::filesystem::file_size(path, unknown);
    m_size = unknown ? 0 : size;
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
    std::string block(blockBytes, '\0');
    for (off_t at = 0; m_file;) {
        const ssize_t got = ::pread(::fileno(m_file.get()), block.data(), block.size(), at);
        if (got <= 0 || !look(std::string_view(block).substr(0, static_cast<std::size_t>(got))))
            return;
        at += got;
    }
}

bool InputFile::readMore() {
    if (!m_file || std::feof(m_file.get()) != 0)
        return false;
    if (m_progress)
        m_progress(m_size == 0 ? 0
                               : std::min(1.0, static_cast<double>(m_offset) / static_cast<double>(m_size)));

    m_buffer.erase(0, m_start);
    m_start = 0;
    const std::size_t kept = m_buffer.size();
    m_buffer.resize(kept + blockBytes);
    const std::size_t got = std::fread(&m_buffer[kept], 1, blockBytes, m_file.get());
    if (std::ferror(m_file.get()) != 0)
        throw readError();
    m_buffer.resize(kept + got);
    return got > 0;
}

} // namespace camscope
