#pragma once

#include "core/base/platform/file.h"

namespace camscope {

/// A file that appears whole or not at all. It gets its name from commit(). It keeps the permissions of a
/// file that it replaces, and a symbolic link is written through.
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
    platform::File open(const std::filesystem::path& path);
    void giveName();

    std::filesystem::path m_target;    ///< Empty when writing directly.
    std::filesystem::path m_temporary; ///< Empty when writing directly, and once committed.
    bool m_isNameless = false; ///< It is not yet at `m_temporary`, so a killed process leaves nothing.
    platform::File m_file;     ///< Last, since open() sets the others.
};

/// A hidden, random name in `folder`.
std::filesystem::path temporaryIn(const std::filesystem::path& folder);

} // namespace camscope
