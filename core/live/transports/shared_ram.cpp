#include "core/base/text.h"
#include "core/live/transports/connect.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace camscope::live {
namespace {

namespace fs = std::filesystem;

/// An emulator that keeps its console's RAM at the start of a shared object.
struct Family {
    std::string_view name;
    Console console;
    std::string_view object;  ///< The start of the object's name, which a number follows.
    std::string_view program; ///< Only a hint, for a process in which no RAM is found.
    std::string_view advice;
};

constexpr std::array<Family, 5> allFamilies{{
    {"Dolphin", Console::GameCube, "dolphin-emu.", platform::isWindows ? "Dolphin" : "dolphin-emu", ""},
    {"Slippi", Console::GameCube, "dolphinmem.", "Slippi", ""},
    {"DuckStation", Console::Ps1, "duckstation_", "duckstation",
     ", with [Hacks] ExportSharedMemory turned on"},
    {"PCSX-Redux", Console::Ps1, "pcsx-redux-wram-", "pcsx-redux", ""},
    {"PCSX2", Console::Ps2, "pcsx2_", "pcsx2", ""},
}};

/// Only on Windows is PCSX2 known to keep its RAM so.
constexpr std::span families = std::span(allFamilies).first(platform::isWindows ? 5 : 4);

/// Where a process keeps a console's RAM.
struct Ram {
    const Family* family = nullptr;
    platform::MappedFile object; ///< Its size is 0 if it was found by its name alone.
};

const Family* familyOfObject(std::string_view path) {
    path.remove_prefix(path.find_last_of("/:") + 1);
    if (constexpr std::string_view deleted = " (deleted)"; path.ends_with(deleted))
        path.remove_suffix(deleted.size());
    const auto found = std::ranges::find_if(families, [&](const Family& family) {
        return path.starts_with(family.object) && parseNumber<unsigned>(path.substr(family.object.size()));
    });
    return found == families.end() ? nullptr : &*found;
}

/// Looks for a console's RAM in one process.
class RamFinder {
public:
    RamFinder(int pid, const Places& places)
        : m_table(places.processTable), m_process(m_table.process(pid)),
          m_sharedObjects(places.sharedObjects) {}

    const platform::Process& process() const { return m_process; }

    std::string title(const Family& family) const {
        return fmt::format("{} (pid {})", family.name, m_process.id());
    }

    const Family* familyByProgram() const {
        const std::string program = m_process.programName();
        const auto found = std::ranges::find_if(
            families, [&](const Family& family) { return program.starts_with(family.program); });
        return found == families.end() ? nullptr : &*found;
    }

    /// Sets `error` if the process cannot be looked into, though the RAM may still be found.
    std::optional<Ram> findRam(std::error_code& error) const {
        const auto isRamObject = [](std::string_view path) { return familyOfObject(path) != nullptr; };
        std::optional<Ram> largest;
        for (const platform::MappedFile& view : m_process.mappedFiles(isRamObject, error)) {
            if (view.offset == 0 && (!largest || view.size > largest->object.size))
                largest = Ram{familyOfObject(view.path), view};
        }
        if (largest)
            return largest;
        for (const Family& family : families) {
            if (auto object =
                    m_process.findShared(m_sharedObjects, fmt::format("{}{}", family.object, m_process.id())))
                return Ram{&family, std::move(*object)};
        }
        return scanForDisc();
    }

    /// Slippi's RAM has no name on Windows. It is the view of its size that starts with a game's id.
    std::optional<Ram> scanForDisc() const {
        constexpr std::uint64_t viewSize = 32U << 20U;
        const Family* family = platform::isWindows ? familyByProgram() : nullptr;
        if (family == nullptr || family->console != Console::GameCube)
            return std::nullopt;
        const auto isOfId = [](char c) { return isDigit(c) || isLetter(c); };
        for (const platform::MappedFile& view : m_process.namelessViews(viewSize)) {
            std::array<char, 6> id{};
            try {
                if (m_process.read(view.start, std::as_writable_bytes(std::span(id))) &&
                    std::ranges::all_of(id, isOfId))
                    return Ram{family, view};
            } catch (const std::system_error&) {
                break;
            }
        }
        return std::nullopt;
    }

    Ram requireRam() const {
        std::error_code error;
        if (auto ram = findRam(error))
            return *ram;
        if (!m_process.isAlive())
            throw TransportError(Condition::Unreachable, "that process is not running");
        if (error)
            throw failure(error);
        const Family* family = familyByProgram();
        if (family == nullptr) {
            throw TransportError(Condition::Unreachable,
                                 "that process shares no console's RAM. Start a game in it, if "
                                 "it is Dolphin, Slippi, DuckStation or PCSX-Redux");
        }
        throw TransportError(Condition::NoGame,
                             fmt::format("Start a game in {}{}", family->name, family->advice));
    }

    TransportError failure(std::error_code error) const {
        if (!platform::isDenial(error))
            return {Condition::Unreachable, "its memory cannot be read: " + error.message()};
        if (platform::isWindows) {
            return {Condition::Unusable,
                    "its memory cannot be read, as it runs as another user or as an administrator. "
                    "Run both programs the same way, or attach to its GDB server"};
        }
        return {Condition::Unusable,
                fmt::format("its memory cannot be read: {} (ptrace_scope is {}{}). Run the emulator as the "
                            "same user, or start it with Start an Emulator in the Attach dialog, or attach "
                            "to its GDB server; as a last resort, run setcap cap_sys_ptrace=eip on camscope",
                            error.message(), printable(m_table.ptraceScope().value_or("not set")),
                            m_process.isInFlatpak() ? ", and it runs in a Flatpak sandbox" : "")};
    }

private:
    platform::ProcessTable m_table;
    platform::Process m_process;
    fs::path m_sharedObjects;
};

/// On Linux the object is read rather than mapped. A mapping would raise SIGBUS if the object shrank, and
/// would make this process look like an emulator.
class SharedRamTransport final : public Transport {
public:
    explicit SharedRamTransport(RamFinder finder)
        : m_finder(std::move(finder)), m_ram(m_finder.requireRam()),
          m_object(m_finder.process().open(m_ram.object)) {}

    const Family& family() const { return *m_ram.family; }
    std::string name() const override { return m_finder.title(family()) + ", shared RAM"; }

    /// The object stays readable, and frozen, after the emulator has let go of it. The next game's object has
    /// the same name, so they are told apart by id.
    Game check() override {
        if (m_finder.requireRam().object.fileId != m_ram.object.fileId)
            throw TransportError(Condition::NoGame, "the game has ended");
        if (family().console != Console::GameCube && isBlank())
            throw TransportError(Condition::NoGame, fmt::format("Start a game in {}", family().name));
        return {};
    }

    void read(std::span<MemoryBlock* const> blocks) override {
        for (MemoryBlock* block : blocks) {
            block->isRead = transfer(block->address, std::as_writable_bytes(std::span(block->bytes)),
                                     &platform::SharedMemory::read, &platform::Process::read);
        }
    }

    bool write(Address address, std::span<const std::uint8_t> bytes) override {
        return transfer(address, std::as_bytes(bytes), &platform::SharedMemory::write,
                        &platform::Process::write);
    }

private:
    /// The PlayStations' emulators share their memory from their start, and it stays zero until something
    /// boots.
    bool isBlank() {
        const Region ram = infoOf(family().console).ram();
        MemoryBlock block{ram.start, std::vector<std::uint8_t>(0x10000)};
        for (; block.address - ram.start < ram.size; block.address += 0x10000) {
            read(std::array{&block});
            if (!block.isRead || std::ranges::any_of(block.bytes, std::identity()))
                return false;
        }
        return true;
    }

    template <class Bytes, class ByObject, class ByProcess>
    bool transfer(Address address, Bytes bytes, ByObject byObject, ByProcess byProcess) {
        const auto offset = ramOffset(family().console, address, bytes.size());
        if (!offset)
            return false;
        if (m_object)
            return std::invoke(byObject, *m_object, *offset, bytes);
        if (m_ram.object.size == 0)
            throw m_finder.failure(std::make_error_code(std::errc::permission_denied));
        try {
            return *offset + bytes.size() <= m_ram.object.size &&
                   std::invoke(byProcess, m_finder.process(), m_ram.object.start + *offset, bytes);
        } catch (const std::system_error& failure) {
            throw m_finder.failure(failure.code());
        }
    }

    RamFinder m_finder;
    Ram m_ram;
    /// Without it the process's memory is used, which takes the right to trace the process.
    std::unique_ptr<platform::SharedMemory> m_object;
};

} // namespace

std::vector<EmulatorProcess> findEmulatorProcesses(const Places& places, const std::stop_token& stop) {
    std::vector<EmulatorProcess> found;
    for (const int pid : places.everyProcess ? places.processTable.ids() : places.processes) {
        if (stop.stop_requested())
            throw Stopped();
        const RamFinder finder(pid, places);
        std::error_code ignored;
        const auto ram = finder.findRam(ignored);
        if (const Family* family = ram ? ram->family : finder.familyByProgram();
            family != nullptr && finder.process().isAlive())
            found.push_back({pid, finder.title(*family), family->console});
    }
    return found;
}

std::unique_ptr<Transport> connectToSharedRam(int pid, const Places& places, Console console) {
    auto transport = std::make_unique<SharedRamTransport>(RamFinder(pid, places));
    if (const Family& family = transport->family(); family.console != console) {
        throw TransportError(Condition::Unusable,
                             fmt::format("{} runs {} games, and the profile is for {}", family.name,
                                         nameOf(family.console), nameOf(console)));
    }
    return transport;
}

} // namespace camscope::live
