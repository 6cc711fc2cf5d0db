#pragma once

#include "core/base/platform/descriptor.h"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace camscope::platform {

/// An open file, pipe or device, with no buffer. Child processes do not inherit it. Unless a function says
/// otherwise, it throws std::system_error when it fails.
class File {
public:
    enum class Mode : std::uint8_t {
        Read,
        Write,  ///< To something that exists, such as a device.
        Update, ///< Read and write. Opening does not wait for a pipe's other end.
        Append,
        Create, ///< Fails if the name is taken.
    };

    File(const std::filesystem::path& path, Mode mode);

    static File standardInput();
    static File standardOutput();

    /// A new file in `folder` that has no name until link(), so that a killed process leaves nothing behind.
    /// Nothing if the system or the folder does not allow that.
    static std::optional<File> createNameless(const std::filesystem::path& folder);
    void link(const std::filesystem::path& name) const;

    /// Gives the number of bytes read, which for a pipe is what it holds just now. 0 is the end of the file.
    std::size_t read(std::span<char> bytes) const;
    void write(std::string_view bytes) const;

    /// False if read() would still block after `timeout`.
    bool awaitInput(std::chrono::milliseconds timeout) const noexcept;

    /// These leave the file's position alone, and give the number of bytes moved: 0 on failure, as for a
    /// pipe.
    std::size_t readAt(std::uint64_t offset, std::span<std::byte> bytes) const noexcept;
    std::size_t writeAt(std::uint64_t offset, std::span<const std::byte> bytes) const noexcept;

    /// In bytes. 0 unless it is a regular file.
    std::uint64_t size() const;

    /// False on failure.
    [[nodiscard]] bool truncate(std::uint64_t size) const noexcept;

    /// Waits until the disk has what was written.
    void sync() const;

    /// Does nothing on a file system that has no permissions.
    void setPermissions(std::filesystem::perms permissions) const noexcept;

    /// Tells the file from any other on its file system, even from a later one of the same name.
    std::uint64_t id() const;

    /// Whether `path` leads to this very file, and not to one that has replaced it.
    bool isAt(const std::filesystem::path& path) const;

private:
    explicit File(Descriptor descriptor);

    Descriptor m_descriptor;
};

/// File::id() of what is at `path`, if anything is.
std::optional<std::uint64_t> fileId(const std::filesystem::path& path);

/// Why this process may not write the file at `path`, if it may not.
std::error_code checkWritable(const std::filesystem::path& path);

/// Gives the file `from` the name `to` in one step, in place of any file that has it.
void replaceFile(const std::filesystem::path& from, const std::filesystem::path& to);

/// Makes a rename in `folder` last through a power cut, where the folder allows it.
void syncFolder(const std::filesystem::path& folder) noexcept;

} // namespace camscope::platform
