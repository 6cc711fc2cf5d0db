#include "core/base/output_file.h"

#include "camscope/base/error.h"

#include <fmt/format.h>

#include <random>

namespace camscope {
namespace {

namespace fs = std::filesystem;
using platform::File;

template <class Step>
auto writing(Step step) {
    try {
        return step();
    } catch (const std::system_error& failure) {
        throw Error("cannot be written: " + failure.code().message());
    }
}

fs::path folderOf(const fs::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

/// Unlike fs::canonical(), it also follows a link to a file that does not exist yet.
fs::path followLinks(fs::path path) {
    constexpr int maxLinks = 40;
    for (int count = 0; fs::is_symlink(path); ++count) {
        if (count == maxLinks)
            throw std::system_error(std::make_error_code(std::errc::too_many_symbolic_link_levels));
        path = path.parent_path() / fs::read_symlink(path);
    }
    return path;
}

} // namespace

OutputFile::OutputFile(const fs::path& path) : m_file(writing([&] { return open(path); })) {}

OutputFile::~OutputFile() {
    if (std::error_code absent; !m_temporary.empty())
        fs::remove(m_temporary, absent);
}

File OutputFile::open(const fs::path& path) {
    if (path == "-")
        return File::standardOutput();
    std::error_code absent;
    const fs::file_status old = fs::status(path, absent);
    if (fs::exists(old) && !fs::is_regular_file(old))
        return {path, File::Mode::Write};

    // A rename would ignore a read-only file's protection, replace a link, and lose the old permissions.
    if (const std::error_code refusal = platform::checkWritable(path); refusal && fs::exists(old))
        throw std::system_error(refusal);
    m_target = fs::exists(old) ? fs::canonical(path) : followLinks(path);
    m_temporary = temporaryIn(m_target.parent_path());
    std::optional<File> nameless = File::createNameless(folderOf(m_target));
    m_isNameless = nameless.has_value();
    File file = nameless ? std::move(*nameless) : File(m_temporary, File::Mode::Create);
    if (fs::exists(old))
        file.setPermissions(old.permissions());
    return file;
}

void OutputFile::write(std::string_view bytes) const {
    writing([&] { m_file.write(bytes); });
}

void OutputFile::commit() {
    writing([&] {
        if (!m_target.empty())
            m_file.sync();
        if (!m_temporary.empty())
            giveName();
    });
}

void OutputFile::giveName() {
    // A link cannot replace a file, so even a nameless one goes by way of the temporary name.
    if (m_isNameless)
        m_file.link(m_temporary);
    m_isNameless = false;
    platform::replaceFile(m_temporary, m_target);
    m_temporary.clear();
    platform::syncFolder(folderOf(m_target));
}

fs::path temporaryIn(const fs::path& folder) {
    return folder / fmt::format(".camscope-{:08x}.part", std::random_device()());
}

} // namespace camscope
