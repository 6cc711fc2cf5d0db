#include "core/base/platform/process.h"

#include "core/base/platform/windows/win32.h"

#include <algorithm>
#include <cstring>
#include <iphlpapi.h>
#include <tlhelp32.h>

namespace camscope::platform {
namespace {

Descriptor openProcess(int id, DWORD access) {
    return owned(::OpenProcess(access, FALSE, static_cast<DWORD>(id)));
}

Descriptor openMapping(const std::string& name, DWORD access) {
    return owned(::OpenFileMappingW(access, FALSE, std::filesystem::path(name).c_str()));
}

/// It is opened anew for each call. Holding it would keep it alive after its game, and the emulator's next
/// game would then be given the old memory.
class NamedMapping final : public SharedMemory {
public:
    explicit NamedMapping(std::string name) : m_name(std::move(name)) {}

    bool read(std::uint64_t offset, std::span<std::byte> bytes) const override {
        return use(FILE_MAP_READ, offset, bytes.size(),
                   [&](std::byte* there) { std::memcpy(bytes.data(), there, bytes.size()); });
    }
    bool write(std::uint64_t offset, std::span<const std::byte> bytes) const override {
        return use(FILE_MAP_WRITE, offset, bytes.size(),
                   [&](std::byte* there) { std::memcpy(there, bytes.data(), bytes.size()); });
    }

private:
    template <class Copy>
    bool use(DWORD access, std::uint64_t offset, std::size_t size, Copy copy) const {
        constexpr std::uint64_t granularity = 0x10000;
        const Descriptor mapping = openMapping(m_name, access);
        const std::uint64_t start = offset / granularity * granularity;
        void* view = mapping ? ::MapViewOfFile(handleOf(mapping), access, static_cast<DWORD>(start >> 32U),
                                               static_cast<DWORD>(start), offset - start + size)
                             : nullptr;
        if (view == nullptr)
            return false;
        copy(static_cast<std::byte*>(view) + (offset - start));
        ::UnmapViewOfFile(view);
        return true;
    }

    std::string m_name;
};

template <class Transfer, class Byte>
bool transferMemory(int id, DWORD access, Transfer transfer, std::uint64_t address, std::span<Byte> bytes) {
    const Descriptor process = openProcess(id, access);
    if (!process)
        throw std::system_error(lastError());
    return transfer(handleOf(process), std::bit_cast<void*>(address), bytes.data(), bytes.size(), nullptr) !=
           FALSE;
}

} // namespace

std::string Process::programName() const {
    const Descriptor process = openProcess(m_id, PROCESS_QUERY_LIMITED_INFORMATION);
    std::wstring path(1024, L'\0');
    auto size = static_cast<DWORD>(path.size());
    if (!process || ::QueryFullProcessImageNameW(handleOf(process), 0, path.data(), &size) == FALSE)
        return {};
    path.resize(size);
    return toUtf8(path.substr(path.rfind(L'\\') + 1));
}

bool Process::isAlive() const {
    const Descriptor process = openProcess(m_id, SYNCHRONIZE);
    return process ? ::WaitForSingleObject(handleOf(process), 0) == WAIT_TIMEOUT
                   : ::GetLastError() == ERROR_ACCESS_DENIED;
}

bool Process::isInFlatpak() const {
    return false;
}

/// Windows does not tell the names of another process's views.
std::vector<MappedFile> Process::mappedFiles(bool (* /*isWanted*/)(std::string_view),
                                             std::error_code& error) const {
    if (!openProcess(m_id, PROCESS_QUERY_INFORMATION | PROCESS_VM_READ))
        error = lastError();
    return {};
}

std::optional<MappedFile> Process::findShared(const std::filesystem::path& /*folder*/,
                                              const std::string& name) const {
    return openMapping(name, FILE_MAP_READ) && isAlive() ? std::optional(MappedFile{.path = name})
                                                         : std::nullopt;
}

std::vector<MappedFile> Process::namelessViews(std::uint64_t size) const {
    const Descriptor process = openProcess(m_id, PROCESS_QUERY_INFORMATION);
    std::vector<MappedFile> views;
    MEMORY_BASIC_INFORMATION region{};
    for (std::uint64_t at = 0; process && ::VirtualQueryEx(handleOf(process), std::bit_cast<void*>(at),
                                                           &region, sizeof region) != 0;
         at += region.RegionSize) {
        if (region.Type == MEM_MAPPED && region.State == MEM_COMMIT && region.RegionSize == size)
            views.push_back({.path = {}, .fileId = at, .start = at, .size = size});
    }
    return views;
}

std::unique_ptr<SharedMemory> Process::open(const MappedFile& mapped) const {
    return mapped.path.empty() ? nullptr : std::make_unique<NamedMapping>(mapped.path);
}

bool Process::read(std::uint64_t address, std::span<std::byte> bytes) const {
    return transferMemory(m_id, PROCESS_VM_READ, ::ReadProcessMemory, address, bytes);
}

bool Process::write(std::uint64_t address, std::span<const std::byte> bytes) const {
    return transferMemory(m_id, PROCESS_VM_WRITE | PROCESS_VM_OPERATION | PROCESS_QUERY_INFORMATION,
                          ::WriteProcessMemory, address, bytes);
}

ProcessTable::ProcessTable() = default;

std::vector<int> ProcessTable::ids() const {
    const Descriptor snapshot = owned(::CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
    PROCESSENTRY32W entry{};
    entry.dwSize = sizeof entry;
    std::vector<int> found;
    for (BOOL isThere = ::Process32FirstW(handleOf(snapshot), &entry); isThere != FALSE;
         isThere = ::Process32NextW(handleOf(snapshot), &entry))
        found.push_back(static_cast<int>(entry.th32ProcessID));
    std::ranges::sort(found);
    return found;
}

Process ProcessTable::process(int id) const {
    return {id, m_root};
}

bool ProcessTable::hasListenerOn(std::uint16_t port) const {
    constexpr ULONG ipv4 = 2;
    std::vector<MIB_TCPROW> room(4096);
    auto size = static_cast<DWORD>(room.size() * sizeof(MIB_TCPROW));
    if (::GetExtendedTcpTable(room.data(), &size, FALSE, ipv4, TCP_TABLE_BASIC_LISTENER, 0) != NO_ERROR)
        return false;
    const auto* table = reinterpret_cast<const MIB_TCPTABLE*>(room.data());
    return std::ranges::any_of(std::span(&table->table[0], table->dwNumEntries), [&](const MIB_TCPROW& row) {
        return __builtin_bswap16(static_cast<std::uint16_t>(row.dwLocalPort)) == port;
    });
}

std::optional<std::string> ProcessTable::ptraceScope() const {
    return std::nullopt;
}

int launch(const std::filesystem::path& program) {
    STARTUPINFOW start{};
    start.cb = sizeof start;
    PROCESS_INFORMATION started{};
    requireSuccess(::CreateProcessW(program.c_str(), nullptr, nullptr, nullptr, FALSE,
                                    DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP, nullptr, nullptr, &start,
                                    &started));
    ::CloseHandle(started.hThread);
    ::CloseHandle(started.hProcess);
    return static_cast<int>(started.dwProcessId);
}

} // namespace camscope::platform
