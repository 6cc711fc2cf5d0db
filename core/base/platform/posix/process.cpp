#include "core/base/platform/process.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <fcntl.h>
#include <spawn.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace camscope::platform {
namespace {

namespace fs = std::filesystem;

/// Files in /proc do not know their sizes, and many may not be read.
std::string readProcFile(const fs::path& path, std::error_code& error) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::string text;
    std::array<char, 16384> piece{};
    while (file) {
        const ssize_t count = ::read(file.number(), piece.data(), piece.size());
        if (count == 0)
            return text;
        if (count < 0)
            break;
        text.append(piece.data(), static_cast<std::size_t>(count));
    }
    error = lastError();
    return {};
}

std::string readProcFile(const fs::path& path) {
    std::error_code ignored;
    return readProcFile(path, ignored);
}

/// Takes a number and the character after it off `line`.
std::uint64_t takeNumber(std::string_view& line, int base) {
    std::uint64_t number = 0;
    const char* end = std::from_chars(line.data(), line.data() + line.size(), number, base).ptr;
    line.remove_prefix(std::min(static_cast<std::size_t>(end - line.data()) + 1, line.size()));
    return number;
}

class SharedFile final : public SharedMemory {
public:
    explicit SharedFile(File file) : m_file(std::move(file)) {}

    bool read(std::uint64_t offset, std::span<std::byte> bytes) const override {
        return m_file.readAt(offset, bytes) == bytes.size();
    }
    bool write(std::uint64_t offset, std::span<const std::byte> bytes) const override {
        return m_file.writeAt(offset, bytes) == bytes.size();
    }

private:
    File m_file;
};

bool movedAll(ssize_t result, std::size_t size) {
    if (result < 0 && errno != EFAULT)
        throw std::system_error(lastError());
    return std::cmp_equal(result, size);
}

iovec remoteBytes(std::uint64_t address, std::size_t size) {
    return {std::bit_cast<void*>(static_cast<std::uintptr_t>(address)), size};
}

} // namespace

std::string Process::programName() const {
    const std::string name = readProcFile(m_folder / "comm");
    return name.substr(0, name.find('\n'));
}

bool Process::isAlive() const {
    const std::string stat = readProcFile(m_folder / "stat");
    const std::size_t state = stat.rfind(") ");
    return state != std::string::npos && stat[state + 2] != 'Z' && stat[state + 2] != 'X';
}

bool Process::isInFlatpak() const {
    return readProcFile(m_folder / "cgroup").find("flatpak") != std::string::npos;
}

std::vector<MappedFile> Process::mappedFiles(bool (*isWanted)(std::string_view),
                                             std::error_code& error) const {
    const std::string maps = readProcFile(m_folder / "maps", error);
    std::vector<MappedFile> files;
    for (std::string_view rest = maps; !rest.empty();) {
        // A line is "start-end rw-s offset major:minor inode path".
        std::string_view line = takeUpTo(rest, "\n");
        MappedFile file;
        file.start = takeNumber(line, 16);
        file.size = takeNumber(line, 16) - file.start;
        takeUpTo(line, " ");
        file.offset = takeNumber(line, 16);
        takeUpTo(line, " ");
        file.fileId = takeNumber(line, 10);
        if (isWanted(trimmed(line))) {
            file.path = trimmed(line);
            files.push_back(std::move(file));
        }
    }
    return files;
}

std::optional<MappedFile> Process::findShared(const fs::path& folder, const std::string& name) const {
    const auto id = folder.empty() ? std::nullopt : fileId(folder / name);
    return id && isAlive() ? std::optional(MappedFile{.path = folder / name, .fileId = *id}) : std::nullopt;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): on Windows it needs the process.
std::vector<MappedFile> Process::namelessViews(std::uint64_t /*size*/) const {
    return {};
}

std::unique_ptr<SharedMemory> Process::open(const MappedFile& mapped) const {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator entry(m_folder / "fd", error), end; entry != end; entry.increment(error)) {
        if (std::error_code closed; fs::read_symlink(entry->path(), closed) == mapped.path)
            paths.push_back(entry->path());
    }
    paths.emplace_back(mapped.path);
    for (const fs::path& path : paths) {
        try {
            if (File file(path, File::Mode::Update); file.id() == mapped.fileId)
                return std::make_unique<SharedFile>(std::move(file));
        } catch (const std::system_error&) {
            continue;
        }
    }
    return nullptr;
}

bool Process::read(std::uint64_t address, std::span<std::byte> bytes) const {
    const iovec here{bytes.data(), bytes.size()};
    const iovec there = remoteBytes(address, bytes.size());
    return movedAll(::process_vm_readv(m_id, &here, 1, &there, 1, 0), bytes.size());
}

bool Process::write(std::uint64_t address, std::span<const std::byte> bytes) const {
    std::vector copy(bytes.begin(), bytes.end()); // An iovec cannot point at constant bytes.
    const iovec here{copy.data(), copy.size()};
    const iovec there = remoteBytes(address, bytes.size());
    return movedAll(::process_vm_writev(m_id, &here, 1, &there, 1, 0), bytes.size());
}

ProcessTable::ProcessTable() : m_root("/proc") {}

std::vector<int> ProcessTable::ids() const {
    std::vector<int> found;
    std::error_code error;
    for (fs::directory_iterator entry(m_root, error), end; entry != end; entry.increment(error)) {
        if (const auto id = parseNumber<int>(entry->path().filename().native()))
            found.push_back(*id);
    }
    std::ranges::sort(found);
    return found;
}

Process ProcessTable::process(int id) const {
    return {id, m_root / std::to_string(id)};
}

bool ProcessTable::hasListenerOn(std::uint16_t port) const {
    // A line of the table is "0: 0100007F:0929 00000000:0000 0A ...", where 0A is "listening".
    return readProcFile(m_root / "net/tcp").find(fmt::format(":{:04X} 00000000:0000 0A", port)) !=
           std::string::npos;
}

std::optional<std::string> ProcessTable::ptraceScope() const {
    std::error_code absent;
    const std::string text = readProcFile(m_root / "sys/kernel/yama/ptrace_scope", absent);
    return absent ? std::nullopt : std::optional(text.substr(0, text.find('\n')));
}

int launch(const fs::path& program) {
    posix_spawn_file_actions_t files{};
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    std::string name = program;
    const std::array<char*, 2> arguments{name.data(), nullptr};
    pid_t pid = 0;
    const int error = ::posix_spawn(&pid, name.c_str(), &files, &attributes, arguments.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    if (error != 0)
        throw std::system_error(error, std::generic_category());

    std::thread([pid] { ::waitpid(pid, nullptr, 0); }).detach();
    return pid;
}

} // namespace camscope::platform
