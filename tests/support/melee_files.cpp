#include "tests/support/melee_files.h"

#include "core/base/platform/utf8_locale.h"

#include "tests/support/support.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <archive.h>
#include <archive_entry.h>

namespace camscope::test {

std::filesystem::path meleeSample(std::string_view name) {
    return sourcePath("tests/data/melee") / name;
}

std::string withWord(std::string bytes, std::size_t offset, std::uint32_t word) {
    for (std::size_t i = 0; i < 4; ++i)
        bytes.at(offset + i) = static_cast<char>(word >> (24 - 8 * i));
    return bytes;
}

std::string isoOf(const NamedFiles& files, std::string_view id, const std::string& program) {
    constexpr std::size_t programAt = 0x3000;
    constexpr std::size_t tableAt = 0x4000;
    constexpr std::size_t alignment = 0x8000;
    std::string iso(2 * alignment, '\0');
    const auto put = [&](std::size_t at, std::size_t word) {
        iso = withWord(std::move(iso), at, static_cast<std::uint32_t>(word));
    };
    iso.replace(0, id.size(), id).replace(0x20, 9, "Test disc").replace(programAt, program.size(), program);
    put(0x04, std::size_t{'0'} << 24U | std::size_t{'1'} << 16U | 2U);
    put(0x1C, 0xC2339F3D);
    put(tableAt, 1U << 24U);
    put(tableAt + 8, files.size() + 1);
    std::string names;
    std::size_t entry = tableAt + 12;
    for (const auto& [name, bytes] : files) {
        put(entry, names.size());
        put(entry + 4, iso.size());
        put(entry + 8, bytes.size());
        entry += 12;
        names += name + '\0';
        iso += bytes + std::string(2 * alignment - bytes.size() % alignment, '\0');
    }
    put(0x420, programAt);
    put(0x424, tableAt);
    put(0x428, entry + names.size() - tableAt);
    return iso.replace(entry, names.size(), names);
}

std::string cisoOf(const std::string& iso) {
    constexpr std::size_t blockBytes = 0x8000;
    std::string ciso = std::string("CISO\0\x80", 6) + std::string(blockBytes - 6, '\0');
    for (std::size_t block = 0; block * blockBytes < iso.size(); ++block) {
        if (const std::string bytes = iso.substr(block * blockBytes, blockBytes);
            bytes.find_first_not_of('\0') != std::string::npos) {
            ciso[8 + block] = 1;
            ciso += bytes;
        }
    }
    return ciso;
}

bool convertDisc(const std::filesystem::path& from, const std::filesystem::path& to, const char* options) {
    // Debian keeps it among the games, which root's PATH leaves out.
    const QString game = QStandardPaths::findExecutable("dolphin-tool", {"/usr/games"});
    const QTemporaryDir user;
    return QProcess::execute(game.isEmpty() ? "dolphin-tool" : game,
                             QStringList{"convert", "-u", user.path(), "-i", from.c_str(), "-o", to.c_str()} +
                                 QString(options).split(' ')) == 0;
}

void writeArchive(const std::filesystem::path& path, const NamedFiles& files) {
    const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
    if (const std::string kind = path.extension().string();
        kind == ".zip" || path.stem().extension() == ".tar") {
        archive_write_set_format_filter_by_ext(writer.get(), path.c_str());
    } else {
        archive_write_set_format_raw(writer.get());
        archive_write_add_filter_by_name(writer.get(), kind == ".gz"   ? "gzip"
                                                       : kind == ".xz" ? "xz"
                                                                       : "zstd");
    }
    archive_write_open_filename(writer.get(), path.c_str());
    for (const auto& file : files) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_size(entry.get(), std::ssize(file.second));
        platform::withUtf8Locale([&] {
            archive_entry_set_pathname(entry.get(), file.first.c_str());
            archive_write_header(writer.get(), entry.get());
        });
        archive_write_data(writer.get(), file.second.data(), file.second.size());
    }
}

std::string runawayMatch(std::uint16_t stage) {
    ReplayBuilder match(stage);
    for (std::int32_t index = 0; index < 200; ++index) {
        const std::int32_t frame = index - 123;
        match.frameStart(frame).postFrame({.frame = frame});
        match.postFrame(
            {.frame = frame, .player = 1, .character = 1, .x = -static_cast<float>(std::min(index, 120))});
    }
    return match.gameEnd().bytes();
}

} // namespace camscope::test
