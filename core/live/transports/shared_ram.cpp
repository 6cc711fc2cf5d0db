#include "core/base/text.h"
#include "core/live/transports/connect.h"
#include "core/live/transports/socket.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

namespace camscope::live {
namespace {

namespace fs = std::filesystem;

/// An emulator that keeps its console's RAM at the start of a shared object.
struct Family {
    std::string_view name;
    Console console;
    std::string_view object;  ///< A number follows.
    std::string_view program; ///< Only a hint, for a process in which no RAM is found.
    std::string_view advice;
};

constexpr std::array<Family, 4> families{{
    {"Dolphin", Console::GameCube, "dolphin-emu.", "dolphin-emu", ""},
    {"Slippi", Console::GameCube, "dolphinmem.", "Slippi", ""},
    {"DuckStation", Console::Ps1, "duckstation_", "duckstation",
     ", with [Hacks] ExportSharedMemory turned on"},
    {"PCSX-Redux", Console::Ps1, "pcsx-redux-wram-", "pcsx-redux", ""},
}};

/// Where a process keeps a console's RAM.
struct Ram {
    const Family* family = nullptr;
    std::string path;        ///< As the process's maps give it.
    std::uint64_t inode = 0; ///< The next game's object has the same name.
    std::uint64_t start = 0;
    std::uint64_t size = 0; ///< 0 if it was found by its name alone.
};

/// Sets errno and gives nothing if it cannot be read. Files in /proc do not know their sizes.
std::optional<std::string> contentsOf(const fs::path& path) {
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
    return std::nullopt;
}

const Family* familyOfObject(std::string_view path) {
    path.remove_prefix(path.find_last_of("/:") + 1);
    if (constexpr std::string_view deleted = " (deleted)"; path.ends_with(deleted))
        path.remove_suffix(deleted.size());
    const auto* found = std::ranges::find_if(families, [&](const Family& family) {
        return path.starts_with(family.object) && parseNumber<unsigned>(path.substr(family.object.size()));
    });
    return found == families.end() ? nullptr : found;
}

/// Takes a number and the character after it off `line`.
std::uint64_t takeNumber(std::string_view& line, int base) {
    std::uint64_t number = 0;
    const char* end = std::from_chars(line.data(), line.data() + line.size(), number, base).ptr;
    line.remove_prefix(std::min(static_cast<std::size_t>(end - line.data()) + 1, line.size()));
    return number;
}

/// The largest view at offset 0. A line is "start-end rw-s offset major:minor inode path".
std::optional<Ram> ramInMaps(std::string_view maps) {
    std::optional<Ram> best;
    while (!maps.empty()) {
        std::string_view line = maps.substr(0, maps.find('\n'));
        maps.remove_prefix(std::min(line.size() + 1, maps.size()));
        const Family* family = familyOfObject(line);
        if (family == nullptr)
            continue;
        const std::uint64_t start = takeNumber(line, 16);
        const std::uint64_t size = takeNumber(line, 16) - start;
        line.remove_prefix(line.find(' ') + 1);
        const std::uint64_t offset = takeNumber(line, 16);
        line.remove_prefix(line.find(' ') + 1);
        const std::uint64_t inode = takeNumber(line, 10);
        if (offset == 0 && (!best || size > best->size))
            best = Ram{family, std::string(trimmed(line)), inode, start, size};
    }
    return best;
}

class Process {
public:
    Process(int pid, const Places& places)
        : m_pid(pid), m_proc(places.proc), m_folder(places.proc / std::to_string(pid)),
          m_sharedObjects(places.sharedObjects) {}

    int pid() const { return m_pid; }

    std::string title(const Family* family) const {
        return family != nullptr ? fmt::format("{} (pid {})", family->name, m_pid)
                                 : fmt::format("process {}", m_pid);
    }

    const Family* familyByProgram() const {
        const std::string program = contentsOf(m_folder / "comm").value_or("");
        const auto* found = std::ranges::find_if(
            families, [&](const Family& family) { return program.starts_with(family.program); });
        return found == families.end() ? nullptr : found;
    }

    bool isAlive() const {
        const std::string stat = contentsOf(m_folder / "stat").value_or("");
        const std::size_t state = stat.rfind(") ");
        return state != std::string::npos && stat[state + 2] != 'Z' && stat[state + 2] != 'X';
    }

    std::optional<Ram> findRam() const {
        if (auto ram = ramInMaps(contentsOf(m_folder / "maps").value_or("")))
            return ram;
        // An object that keeps its name needs no right to look into the process.
        for (const Family& family : families) {
            const fs::path path = m_sharedObjects / fmt::format("{}{}", family.object, m_pid);
            struct stat properties {};
            if (!m_sharedObjects.empty() && ::stat(path.c_str(), &properties) == 0 && isAlive())
                return Ram{&family, path.string(), properties.st_ino};
        }
        return std::nullopt;
    }

    Ram requireRam() const {
        if (auto ram = findRam())
            return *ram;
        if (!isAlive())
            throw TransportError(Condition::Unreachable, "that process is not running");
        if (!contentsOf(m_folder / "maps"))
            throw failure(errno);
        const Family* family = familyByProgram();
        if (family == nullptr) {
            throw TransportError(Condition::Unreachable,
                                 "that process shares no console's RAM. Start a game in it, if "
                                 "it is Dolphin, Slippi, DuckStation or PCSX-Redux");
        }
        throw TransportError(Condition::NoGame,
                             fmt::format("Start a game in {}{}", family->name, family->advice));
    }

    /// Through the process's own descriptor, since Dolphin deletes the name at once. It may fail.
    Descriptor open(const Ram& ram) const {
        std::vector<fs::path> paths;
        std::error_code error;
        for (fs::directory_iterator entry(m_folder / "fd", error), end; entry != end;
             entry.increment(error)) {
            if (std::error_code closed; fs::read_symlink(entry->path(), closed) == ram.path)
                paths.push_back(entry->path());
        }
        paths.emplace_back(ram.path);
        for (const fs::path& path : paths) {
            Descriptor file(::open(path.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK));
            if (struct stat properties{};
                file && ::fstat(file.number(), &properties) == 0 && properties.st_ino == ram.inode)
                return file;
        }
        return Descriptor();
    }

    TransportError failure(int error) const {
        if (error != EPERM && error != EACCES)
            return {Condition::Unreachable, "its memory cannot be read: " + causeOf(error)};
        const std::string scope = contentsOf(m_proc / "sys/kernel/yama/ptrace_scope").value_or("not set");
        const bool isFlatpak =
            contentsOf(m_folder / "cgroup").value_or("").find("flatpak") != std::string::npos;
        return {Condition::Unusable,
                fmt::format("its memory cannot be read: {} (ptrace_scope is {}{}). Run the emulator as the "
                            "same user, or start it with Start an Emulator in the Attach dialog, or attach "
                            "to its GDB server; as a last resort, run setcap cap_sys_ptrace=eip on camscope",
                            causeOf(error), printable(scope.substr(0, scope.find('\n'))),
                            isFlatpak ? ", and it runs in a Flatpak sandbox" : "")};
    }

private:
    int m_pid;
    fs::path m_proc;
    fs::path m_folder;
    fs::path m_sharedObjects;
};

/// The object is read rather than mapped. A mapping would raise SIGBUS if the object shrank, and would make
/// this process look like an emulator.
class SharedRamTransport final : public Transport {
public:
    explicit SharedRamTransport(Process process)
        : m_process(std::move(process)), m_ram(m_process.requireRam()), m_object(m_process.open(m_ram)) {}

    const Family& family() const { return *m_ram.family; }
    std::string name() const override { return m_process.title(m_ram.family) + ", shared RAM"; }

    /// The object stays readable, and frozen, after the emulator has let go of it.
    Game check() override {
        if (m_process.requireRam().inode != m_ram.inode)
            throw TransportError(Condition::NoGame, "the game has ended");
        return {};
    }

    void read(std::span<MemoryBlock* const> blocks) override {
        for (MemoryBlock* block : blocks)
            block->isRead = transfer(block->address, block->bytes, ::preadv, ::process_vm_readv);
    }

    bool write(Address address, std::span<const std::uint8_t> bytes) override {
        std::vector copy(bytes.begin(), bytes.end());
        return transfer(address, copy, ::pwritev, ::process_vm_writev);
    }

private:
    template <class ByObject, class ByProcess>
    bool transfer(Address address, std::span<std::uint8_t> bytes, ByObject byObject, ByProcess byProcess) {
        const auto offset = ramOffset(family().console, address, bytes.size());
        if (!offset)
            return false;
        const iovec here{bytes.data(), bytes.size()};
        if (m_object)
            return byObject(m_object.number(), &here, 1, *offset) == std::ssize(bytes);
        if (m_ram.size == 0)
            throw m_process.failure(EACCES);
        if (*offset + bytes.size() > m_ram.size)
            return false;
        const iovec there{std::bit_cast<void*>(static_cast<std::uintptr_t>(m_ram.start + *offset)),
                          bytes.size()};
        const ssize_t count = byProcess(m_process.pid(), &here, 1, &there, 1, 0);
        if (count < 0 && errno != EFAULT)
            throw m_process.failure(errno);
        return count == std::ssize(bytes);
    }

    Process m_process;
    Ram m_ram;
    Descriptor m_object; ///< Without it the process's memory is used, which takes the right to trace it.
};

} // namespace

std::vector<EmulatorProcess> findEmulatorProcesses(const Places& places, const std::stop_token& stop) {
    std::vector<int> pids = places.processes;
    if (places.everyProcess) {
        pids.clear();
        std::error_code error;
        for (fs::directory_iterator entry(places.proc, error), end; entry != end; entry.increment(error)) {
            if (const auto pid = parseNumber<int>(entry->path().filename().native()))
                pids.push_back(*pid);
        }
        std::ranges::sort(pids);
    }
    std::vector<EmulatorProcess> found;
    for (const int pid : pids) {
        if (stop.stop_requested())
            throw Stopped();
        const Process process(pid, places);
        const auto ram = process.findRam();
        if (const Family* family = ram ? ram->family : process.familyByProgram();
            family != nullptr && process.isAlive())
            found.push_back({pid, process.title(family), family->console});
    }
    return found;
}

std::unique_ptr<Transport> connectToSharedRam(int pid, const Places& places, Console console) {
    auto transport = std::make_unique<SharedRamTransport>(Process(pid, places));
    if (const Family& family = transport->family(); family.console != console) {
        throw TransportError(Condition::Unusable,
                             fmt::format("{} runs {} games, and the profile is for {}", family.name,
                                         nameOf(family.console), nameOf(console)));
    }
    return transport;
}

} // namespace camscope::live
