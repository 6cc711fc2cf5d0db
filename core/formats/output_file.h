#pragma once

#include <filesystem>
#include <string_view>

namespace camscope {

/// A file that appears whole or not at all. It is written under another name and renamed by commit().
/// "-" is standard output, and a device or a pipe is written directly. Failures are thrown as Errors.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes) const;
    void commit();

private:
    int m_descriptor = -1;
    std::filesystem::path m_target;
    std::filesystem::path m_temporary; ///< Empty when writing directly, and once committed.
};

} // namespace camscope
