#include "camscope/formats/output_file.h"

#include "camscope/model/error.h"

#include <fmt/core.h>

#include <cerrno>
#include <fcntl.h>
#include <random>
#include <unistd.h>
#include <utility>

namespace camscope {
namespace {

namespace fs = std::filesystem;

Error writeError() {
    return Error("cannot be written: " + std::generic_category().message(errno));
}

} // namespace

OutputFile::OutputFile(const fs::path& path) {
    std::error_code absent;
    const fs::file_status status = fs::status(path, absent);
    if (path == "-") {
        m_descriptor = ::dup(STDOUT_FILENO);
    } else if (fs::exists(status) && !fs::is_regular_file(status)) {
        m_descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
        // Renaming would replace a link and ignore a read-only file's protection, so both are seen to here.
        if (fs::exists(status) && ::access(path.c_str(), W_OK) != 0)
            throw writeError();
        m_target = fs::exists(status) ? fs::canonical(path) : path;
        m_temporary = m_target.parent_path() / fmt::format(".camscope-{:08x}.part", std::random_device()());
        m_descriptor = ::open(m_temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (m_descriptor >= 0 && fs::exists(status))
            fs::permissions(m_temporary, status.permissions(), absent);
    }
    if (m_descriptor < 0)
        throw writeError();
}

OutputFile::~OutputFile() {
    if (m_descriptor >= 0)
        ::close(m_descriptor);
    if (!m_temporary.empty())
        ::unlink(m_temporary.c_str());
}

void OutputFile::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(m_descriptor, bytes.data(), bytes.size());
        if (written >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(written));
        else if (errno != EINTR)
            throw writeError();
    }
}

void OutputFile::commit() {
    if (m_temporary.empty())
        return;
    if (::fsync(m_descriptor) != 0 || ::close(std::exchange(m_descriptor, -1)) != 0 ||
        std::rename(m_temporary.c_str(), m_target.c_str()) != 0)
        throw writeError();
    m_temporary.clear();
}

} // namespace camscope
