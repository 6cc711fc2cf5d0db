#pragma once

#include "core/base/platform/file.h"

#include <memory>
#include <vector>

namespace camscope::platform {

/// Part of a file or of shared memory, as a process has it in its address space.
struct MappedFile {
    std::string path;
    std::uint64_t fileId = 0;
    std::uint64_t offset = 0; ///< In the file.
    std::uint64_t start = 0;  ///< In the process.
    std::uint64_t size = 0;
};

/// Memory that another program shares. Each call is false unless all of the bytes are there.
class SharedMemory {
public:
    virtual ~SharedMemory() = default;
    virtual bool read(std::uint64_t offset, std::span<std::byte> bytes) const = 0;
    virtual bool write(std::uint64_t offset, std::span<const std::byte> bytes) const = 0;
};

/// Another program, which may end at any time.
class Process {
public:
    int id() const { return m_id; }

    /// The start of its program's name. Empty if it has ended.
    std::string programName() const;
    bool isAlive() const;
    bool isInFlatpak() const;

    /// Those whose path is wanted. Sets `error` if the process cannot be looked into.
    std::vector<MappedFile> mappedFiles(bool (*isWanted)(std::string_view path),
                                        std::error_code& error) const;

    /// The shared memory of that name, which needs no right to look into the process. Its size is left 0.
    /// `folder` is as sharedMemoryFolder() gives it.
    std::optional<MappedFile> findShared(const std::filesystem::path& folder, const std::string& name) const;

    /// Where it has shared memory of just that size. Only Windows needs this, as it keeps the names to
    /// itself.
    std::vector<MappedFile> namelessViews(std::uint64_t size) const;

    /// Null if it cannot be opened. If it has lost its name, the process must still have it open.
    std::unique_ptr<SharedMemory> open(const MappedFile& mapped) const;

    /// False unless all of the bytes are mapped. They take the right to trace the process, and throw
    /// std::system_error without it.
    bool read(std::uint64_t address, std::span<std::byte> bytes) const;
    bool write(std::uint64_t address, std::span<const std::byte> bytes) const;

private:
    friend class ProcessTable;
    Process(int id, std::filesystem::path folder) : m_id(id), m_folder(std::move(folder)) {}

    int m_id;
    std::filesystem::path m_folder;
};

/// What the system says of its processes.
class ProcessTable {
public:
    ProcessTable();

    /// Reads a folder that is laid out as Linux's /proc is. It is for tests.
    explicit ProcessTable(std::filesystem::path root) : m_root(std::move(root)) {}

    /// In ascending order.
    std::vector<int> ids() const;
    Process process(int id) const;

    /// Whether any process listens on this TCP port. Nothing connects to it.
    bool hasListenerOn(std::uint16_t port) const;

    /// The setting that limits who may trace whom, if the system has it.
    std::optional<std::string> ptraceScope() const;

private:
    std::filesystem::path m_root;
};

/// Starts `program` as a child that runs on after this process has ended. It shares neither our files, some
/// of which are locks, nor the terminal's Ctrl-C. Gives its process id, or throws std::system_error.
int launch(const std::filesystem::path& program);

} // namespace camscope::platform
