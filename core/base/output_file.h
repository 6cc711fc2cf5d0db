#pragma once

#include <filesystem>
#include <string_view>

namespace camscope {

/// A file that appears whole or not at all. It gets its name from commit().
/// "-" is standard output, and a device or a pipe is written directly. Failures are thrown as Errors.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes) const;

    /// Waits until the disk has the file under its name. Later writes add to it there.
    void commit();

private:
    void giveName();

    int m_descriptor = -1;
    std::filesystem::path m_target;    ///< Empty when writing directly.
    std::filesystem::path m_temporary; ///< Empty when writing directly, and once committed.
    bool m_isNameless = false; ///< It is not yet at `m_temporary`, so a killed process leaves nothing.
};

} // namespace camscope
