#include "core/base/platform/file.h"

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace camscope::platform {
namespace {

namespace fs = std::filesystem;

constexpr mode_t newFilePermissions = 0666;

int flagsOf(File::Mode mode) {
    constexpr std::array flags{O_RDONLY, O_WRONLY, O_RDWR | O_NONBLOCK, O_WRONLY | O_APPEND,
                               O_WRONLY | O_CREAT | O_EXCL};
    return flags.at(static_cast<std::size_t>(mode)) | O_CLOEXEC;
}

void requireSuccess(int result) {
    if (result != 0)
        throw std::system_error(lastError());
}

struct stat statusOf(const Descriptor& descriptor) {
    struct stat status {};
    requireSuccess(::fstat(descriptor.number(), &status));
    return status;
}

} // namespace

File::File(Descriptor descriptor) : m_descriptor(std::move(descriptor)) {
    if (!m_descriptor)
        throw std::system_error(lastError());
}

File::File(const fs::path& path, Mode mode)
    : File(Descriptor(::open(path.c_str(), flagsOf(mode), newFilePermissions))) {}

File File::standardInput() {
    return File(Descriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)));
}

File File::standardOutput() {
    return File(Descriptor(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)));
}

std::optional<File> File::createNameless(const fs::path& folder) {
    // link() finds the file through /proc.
    if (::access("/proc/self/fd", X_OK) != 0)
        return std::nullopt;
    Descriptor descriptor(::open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, newFilePermissions));
    return descriptor ? std::optional(File(std::move(descriptor))) : std::nullopt;
}

void File::link(const fs::path& name) const {
    const std::string self = "/proc/self/fd/" + std::to_string(m_descriptor.number());
    requireSuccess(::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW));
}

std::size_t File::read(std::span<char> bytes) const {
    while (true) {
        if (const ssize_t count = ::read(m_descriptor.number(), bytes.data(), bytes.size()); count >= 0)
            return static_cast<std::size_t>(count);
        if (errno != EINTR)
            throw std::system_error(lastError());
    }
}

bool File::awaitInput(std::chrono::milliseconds timeout) const noexcept {
    pollfd wanted{m_descriptor.number(), POLLIN, 0};
    return ::poll(&wanted, 1, static_cast<int>(timeout.count())) > 0;
}

void File::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::write(m_descriptor.number(), bytes.data(), bytes.size());
        if (count >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(count));
        else if (errno != EINTR)
            throw std::system_error(lastError());
    }
}

std::size_t File::readAt(std::uint64_t offset, std::span<std::byte> bytes) const noexcept {
    const ssize_t count =
        ::pread(m_descriptor.number(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    return count < 0 ? 0 : static_cast<std::size_t>(count);
}

std::size_t File::writeAt(std::uint64_t offset, std::span<const std::byte> bytes) const noexcept {
    const ssize_t count =
        ::pwrite(m_descriptor.number(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    return count < 0 ? 0 : static_cast<std::size_t>(count);
}

std::uint64_t File::size() const {
    const struct stat status = statusOf(m_descriptor);
    return S_ISREG(status.st_mode) ? static_cast<std::uint64_t>(status.st_size) : 0;
}

bool File::truncate(std::uint64_t size) const noexcept {
    return ::ftruncate(m_descriptor.number(), static_cast<off_t>(size)) == 0;
}

void File::sync() const {
    requireSuccess(::fsync(m_descriptor.number()));
}

void File::setPermissions(fs::perms permissions) const noexcept {
    ::fchmod(m_descriptor.number(), static_cast<mode_t>(permissions));
}

std::uint64_t File::id() const {
    return statusOf(m_descriptor).st_ino;
}

bool File::isAt(const fs::path& path) const {
    const struct stat own = statusOf(m_descriptor);
    struct stat named {};
    return ::stat(path.c_str(), &named) == 0 && own.st_dev == named.st_dev && own.st_ino == named.st_ino;
}

std::optional<std::uint64_t> fileId(const fs::path& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 ? std::optional<std::uint64_t>(status.st_ino) : std::nullopt;
}

std::error_code checkWritable(const fs::path& path) {
    return ::access(path.c_str(), W_OK) == 0 ? std::error_code() : lastError();
}

void replaceFile(const fs::path& from, const fs::path& to) {
    fs::rename(from, to);
}

void syncFolder(const fs::path& folder) noexcept {
    if (const Descriptor opened(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)); opened)
        ::fsync(opened.number());
}

} // namespace camscope::platform
