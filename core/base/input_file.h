#pragma once

#include "camscope/base/progress.h"
#include "core/base/platform/file.h"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace camscope {

/// Reads a file or a pipe front to back through a small buffer. Failures are thrown as Errors.
class InputFile {
public:
    static constexpr std::size_t maxLineBytes = std::size_t{1} << 20U;

    static constexpr std::string_view standardInput = "-";

    explicit InputFile(const std::filesystem::path& path, Progress progress = {});

    /// Reads from memory instead.
    static InputFile ofBytes(std::string bytes);

    /// Fills as much of its argument as it can, and says how much. 0 is the end.
    using Reader = std::function<std::size_t(std::span<char>)>;

    /// Reads what `reader` gives instead, as if from a pipe.
    static InputFile ofReader(Reader reader);

    /// The next `count` bytes, or all that are left. The view lasts until the next call.
    std::string_view peek(std::size_t count);

    /// Moves on by `count` bytes, or to the end.
    void skip(std::uint64_t count);

    /// Passes the whole file to `look` piece by piece, until it returns false. The read position does not
    /// move. For a pipe it does nothing.
    void lookOver(const std::function<bool(std::string_view)>& look) const;

    /// Looks for more after the end was met, since a file may have grown. From now on a pipe is read only for
    /// a moment, and seems to end when it has no more just then.
    void resume(Progress progress = {});

    /// Whether the true end was met, rather than a pause in a pipe.
    bool hasEnded() const { return m_hasEnded; }

    /// Up to `count` bytes from `offset`. The place does not move. A pipe gives nothing.
    std::string bytesAt(std::uint64_t offset, std::size_t count) const;

    /// Whether `path` still leads to this very file, and not to one that replaced it.
    bool isAt(const std::filesystem::path& path) const;

    std::uint64_t offset() const { return m_offset; }

    /// 0 if it is not known.
    std::uint64_t size() const { return m_size; }

private:
    InputFile() = default;
    std::string_view buffered() const { return std::string_view(m_buffer).substr(m_start); }
    bool awaitBytes() const;
    bool readMore();

    std::optional<platform::File> m_file; ///< None when reading from memory or from `m_reader`.
    Reader m_reader;
    Progress m_progress;
    std::string m_buffer;
    std::size_t m_start = 0;
    std::uint64_t m_offset = 0;
    std::uint64_t m_size = 0;
    bool m_hasEnded = false;
    std::optional<std::chrono::steady_clock::time_point> m_pauseAt; ///< Only for a pipe that is followed.
};

} // namespace camscope
