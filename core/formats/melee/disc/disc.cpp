#include "core/formats/melee/disc/disc.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/melee/byte_view.h"
#include "core/formats/melee/disc/image.h"
#include "core/formats/melee/fighter_file.h"
#include "core/formats/melee/stages.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace camscope::melee {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t discHeaderBytes = 0x440;

std::string keyOf(std::string_view name) {
    std::string key(name);
    std::ranges::transform(key, key.begin(), lowerCase);
    return key;
}

void requireGameFileSize(std::uint64_t size) {
    if (size > Disc::maxFileBytes)
        throw Error(
            fmt::format("it is past the limit of {} MiB for a game's file", Disc::maxFileBytes >> 20U));
}

class ImageDisc final : public Disc {
public:
    explicit ImageDisc(InputFile file) : m_image(openDiscImage(std::move(file))) {
        const std::string bytes = m_image->read(0, discHeaderBytes);
        const ByteView header(bytes);
        m_programOffset = header.u32(0x420);
        try {
            within("the file table at " + offsetText(header.u32(0x424)), [&] {
                requireGameFileSize(header.u32(0x428));
                readTable(ByteView(m_image->read(header.u32(0x424), header.u32(0x428))));
            });
        } catch (const Error&) {
            identify(bytes); // If it is another game's, say that instead.
            throw;
        }
        identify(bytes);
    }

    bool has(std::string_view name) const override { return m_files.contains(keyOf(name)); }

    std::string read(std::string_view name) override {
        const Extent file = m_files.at(keyOf(name));
        requireGameFileSize(file.size);
        return m_image->read(file.offset, file.size);
    }

    fs::path locationOf(const fs::path& disc, std::string_view name) const override { return disc / name; }

private:
    struct Extent {
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
    };

    void readTable(ByteView table) {
        constexpr std::uint64_t entryBytes = 12;
        constexpr std::uint32_t maxEntries = 100'000;
        const std::uint32_t count = table.u32(8);
        if (count > maxEntries)
            throw Error(fmt::format("it is past the limit of {} entries", maxEntries));
        std::uint32_t nextInRoot = 1;
        for (std::uint32_t i = 1; i < count; ++i) {
            const std::uint64_t at = i * entryBytes;
            const std::string_view name = table.text(count * entryBytes + (table.u32(at) & 0xFFFFFFU));
            const Extent file{table.u32(at + 4), table.u32(at + 8)};
            const bool isFolder = table.u8(at) != 0;
            if (!isFolder && file.size > 0 && file.offset + file.size > m_image->size())
                throw Error(
                    fmt::format("the image is cut off: its disc ends at 0x{:X}, but {} reaches 0x{:X}",
                                m_image->size(), inQuotes(name), file.offset + file.size));
            if (i < nextInRoot)
                continue;
            if (isFolder)
                nextInRoot = table.u32(at + 8);
            else
                m_files.emplace(keyOf(name), file);
        }
    }

    std::optional<std::string> readProgram(std::uint64_t offset, std::size_t count) override {
        if (m_programOffset + offset + count > m_image->size())
            return std::nullopt;
        return m_image->read(m_programOffset + offset, count);
    }

    std::unique_ptr<DiscImage> m_image;
    std::uint64_t m_programOffset = 0;
    std::map<std::string, Extent> m_files;
};

/// The files of an extracted disc by keyOf() their names: those under files/, or else those in it.
std::map<std::string, fs::path> gameFilesIn(const fs::path& folder) {
    std::map<std::string, fs::path> files;
    std::error_code unreadable;
    const fs::path root = fs::is_directory(folder / "files", unreadable) ? folder / "files" : folder;
    for (const fs::directory_entry& entry : fs::directory_iterator(root, unreadable)) {
        const std::string key = keyOf(entry.path().filename().string());
        if ((key.ends_with(".dat") || key.ends_with(".usd")) && entry.is_regular_file(unreadable))
            files.emplace(key, entry.path());
    }
    return files;
}

bool hasStageOrFighter(const std::map<std::string, fs::path>& files) {
    for (int id = 0; !fighterFileName(id).empty(); ++id) {
        if (files.contains(keyOf(fighterFileName(id))))
            return true;
    }
    return std::ranges::any_of(allStages(), [&](const StageEntry& stage) {
        return files.contains(keyOf(stage.stem) + ".dat") || files.contains(keyOf(stage.stem) + ".usd");
    });
}

class FolderDisc final : public Disc {
public:
    explicit FolderDisc(const fs::path& folder) : m_system(folder / "sys"), m_files(gameFilesIn(folder)) {
        if (const auto header = readSystemFile("boot.bin", 0, 0x60))
            within("sys/boot.bin", [&] { identify(*header); });
        if (!hasStageOrFighter(m_files))
            throw Error("neither this folder nor a files/ in it has a stage or fighter file by the game's "
                        "name, such as GrNBa.dat");
    }

    bool has(std::string_view name) const override { return m_files.contains(keyOf(name)); }

    std::string read(std::string_view name) override {
        InputFile file(m_files.at(keyOf(name)));
        return readGameFile(file);
    }

    fs::path locationOf(const fs::path& /*disc*/, std::string_view name) const override {
        return m_files.at(keyOf(name));
    }

private:
    std::optional<std::string> readSystemFile(const char* name, std::uint64_t offset,
                                              std::size_t count) const {
        if (std::error_code absent; !fs::is_regular_file(m_system / name, absent))
            return std::nullopt;
        std::string bytes = InputFile(m_system / name).bytesAt(offset, count);
        return bytes.size() == count ? std::optional(std::move(bytes)) : std::nullopt;
    }

    std::optional<std::string> readProgram(std::uint64_t offset, std::size_t count) override {
        return readSystemFile("main.dol", offset, count);
    }

    fs::path m_system;
    std::map<std::string, fs::path> m_files;
};

} // namespace

std::unique_ptr<Disc> Disc::ofImage(InputFile image) {
    return std::make_unique<ImageDisc>(std::move(image));
}

std::unique_ptr<Disc> Disc::ofFolder(const fs::path& folder) {
    return std::make_unique<FolderDisc>(folder);
}

bool Disc::isGameFolder(const fs::path& folder) {
    std::error_code absent;
    return fs::exists(folder / "sys" / "boot.bin", absent) || hasStageOrFighter(gameFilesIn(folder));
}

void Disc::identify(std::string_view header) {
    // Some mods give their disc an id of its own, but all keep the fighters' common file.
    if (!header.starts_with("GAL") && !has("PlCo.dat")) {
        const std::string_view title = header.substr(0x20, 0x40);
        throw Error(fmt::format("offset 0x0: this is the disc of {}, {}, not of Melee (GALE01)",
                                inQuotes(header.substr(0, 6)), inQuotes(title.substr(0, title.find('\0')))));
    }
    m_isNtsc102 = header.starts_with("GALE01") && header[7] == 2;
}

std::optional<std::string> Disc::readAddress(std::uint32_t address, std::size_t count) {
    constexpr std::size_t tableBytes = 0x48; // A word for each of 18 sections: offsets, addresses, sizes.
    const auto bytes = m_isNtsc102 ? readProgram(0, 3 * tableBytes) : std::nullopt;
    if (!bytes)
        return std::nullopt;
    const ByteView header(*bytes);
    for (std::size_t at = 0; at < tableBytes; at += 4) {
        const std::uint32_t start = header.u32(tableBytes + at);
        if (address >= start && address - start + count <= header.u32(2 * tableBytes + at))
            return readProgram(std::uint64_t{header.u32(at)} + (address - start), count);
    }
    return std::nullopt;
}

std::string readGameFile(InputFile& file) {
    requireGameFileSize(file.size());
    const std::string_view bytes = file.peek(Disc::maxFileBytes + 1);
    requireGameFileSize(bytes.size());
    return std::string(bytes);
}

} // namespace camscope::melee
