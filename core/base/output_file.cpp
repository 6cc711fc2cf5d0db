#include "core/base/output_file.h"

#include "camscope/base/error.h"

#include <fmt/core.h>

#include <cerrno>
#include <fcntl.h>
#include <random>
#include <sys/stat.h>
#include <unistd.h>

namespace camscope {
namespace {

namespace fs = std::filesystem;

Error writeError() {
    return Error("cannot be written: " + std::generic_category().message(errno));
}

fs::path folderOf(const fs::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

/// -1 where the file system has no such files, or there is no way to name one later.
int openNameless(const fs::path& folder) {
    if (::access("/proc/self/fd", X_OK) != 0)
        return -1;
    return ::open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
}

/// Makes a rename last through a power cut. Not every folder allows it, and the file is whole either way.
void syncFolder(const fs::path& folder) {
    if (const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); descriptor >= 0) {
        ::fsync(descriptor);
        ::close(descriptor);
    }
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
        m_descriptor = openNameless(folderOf(m_target));
        m_isNameless = m_descriptor >= 0;
        if (!m_isNameless)
            m_descriptor = ::open(m_temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (m_descriptor >= 0 && fs::exists(status))
            ::fchmod(m_descriptor, static_cast<mode_t>(status.permissions()));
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
    if (!m_target.empty() && ::fsync(m_descriptor) != 0)
        throw writeError();
    if (!m_temporary.empty())
        giveName();
}

void OutputFile::giveName() {
    // A link cannot replace a file, so even a nameless one goes by way of the temporary name.
    const std::string self = fmt::format("/proc/self/fd/{}", m_descriptor);
    if (m_isNameless &&
        ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, m_temporary.c_str(), AT_SYMLINK_FOLLOW) != 0)
        throw writeError();
    m_isNameless = false;
    if (std::rename(m_temporary.c_str(), m_target.c_str()) != 0)
        throw writeError();
    m_temporary.clear();
    syncFolder(folderOf(m_target));
}

} // namespace camscope
