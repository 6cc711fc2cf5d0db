#pragma once

#include <filesystem>

namespace camscope {

/// A hidden folder for files that are not whole yet. It is removed with all that is left in it. Failures are
/// thrown as Errors.
class ScratchFolder {
public:
    explicit ScratchFolder(const std::filesystem::path& parent);
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return m_path; }

private:
    std::filesystem::path m_path;
};

} // namespace camscope
