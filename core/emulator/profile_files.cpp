#include "camscope/emulator/profile_files.h"

#include "camscope/emulator/field_map.h"
#include "camscope/model/error.h"
#include "camscope/model/text.h"
#include "camscope/resources/embedded.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace camscope::guest {
namespace {

constexpr std::size_t sha1BlockSize = 64;

/// One step of FIPS 180-4, section 6.1.2.
void addSha1Block(std::array<std::uint32_t, 5>& hash, std::string_view block) {
    constexpr std::array<std::uint32_t, 4> constants{0x5A827999, 0x6ED9EBA1, 0x8F1BBCDC, 0xCA62C1D6};
    std::array<std::uint32_t, 80> words{};
    for (std::size_t i = 0; i < sha1BlockSize; ++i)
        words[i / 4] = (words[i / 4] << 8U) | static_cast<std::uint8_t>(block[i]);
    for (std::size_t i = 16; i < words.size(); ++i)
        words[i] = std::rotl(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);

    std::array<std::uint32_t, 5> state = hash;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const auto [a, b, c, d, e] = state;
        const std::size_t round = i / 20;
        const std::uint32_t mixed = round == 0   ? (b & c) | (~b & d)
                                    : round == 2 ? (b & c) | (b & d) | (c & d)
                                                 : b ^ c ^ d;
        state = {std::rotl(a, 5) + mixed + e + constants[round] + words[i], a, std::rotl(b, 30), c, d};
    }
    std::ranges::transform(hash, state, hash.begin(), std::plus());
}

bool isGiven(const ProfileFile& file, const RoleFiles& files) {
    return file.role.empty() || files.contains(file.role);
}

std::string askFor(const ProfileFile& file) {
    return fmt::format("it needs {}: give it as --file {}=PATH",
                       file.about.empty() ? "a file of yours" : printable(file.about), printable(file.role));
}

std::filesystem::path pathOf(const ProfileFile& file, const RoleFiles& files) {
    if (!file.role.empty())
        return files.at(file.role);
    return file.builtIn.empty() ? file.path : std::filesystem::path(file.builtIn);
}

std::string checkedBytes(const ProfileFile& file, const std::filesystem::path& path) {
    std::string bytes =
        file.builtIn.empty() ? readProgramFile(path) : std::string(embeddedText(file.builtIn));
    const std::string wanted =
        file.about.empty() ? "the file that the profile is for" : printable(file.about);
    if (file.size && bytes.size() != *file.size)
        throw Error(fmt::format("this is not {}: it has {} bytes, not {}", wanted, bytes.size(), *file.size));
    if (const std::string sha1 = file.sha1.empty() ? "" : sha1Of(bytes); sha1 != file.sha1)
        throw Error(fmt::format("this is not {}: its SHA-1 is {}, not {}", wanted, sha1, file.sha1));
    return bytes;
}

/// Leaves out the roles that are not given, and keeps the symbols of every overlay.
GuestFiles loadGiven(const Profile& profile, const RoleFiles& files) {
    GuestFiles loaded;
    const auto forEach = [&](const std::vector<ProfileFile>& list, const auto& take) {
        for (const ProfileFile& file : list) {
            if (!isGiven(file, files))
                continue;
            const std::filesystem::path path = pathOf(file, files);
            within(file.key + ": " + printable(path.string()), [&] { take(checkedBytes(file, path), path); });
        }
    };
    forEach(profile.programs, [&](std::string bytes, const std::filesystem::path& path) {
        Program program = parseProgram(std::move(bytes), {.console = profile.console});
        loaded.symbols.add(std::exchange(program.symbols, {}));
        loaded.programs.push_back(std::move(program));
        loaded.programNames.push_back(path.filename().string());
    });
    forEach(profile.symbolFiles, [&](const std::string& bytes, const std::filesystem::path& /*path*/) {
        loaded.symbols.add(parseSymbols(bytes));
    });
    return loaded;
}

std::vector<std::string> overlaysOf(const GuestFiles& loaded) {
    std::vector<std::string> names;
    for (const Program& program : loaded.programs) {
        if (!program.overlayName.empty())
            names.push_back(program.overlayName);
    }
    return names;
}

/// Without an overlay's file there is no telling which is in memory, so the symbols of all are kept.
GuestFiles loadWithItsOverlays(const Profile& profile, const RoleFiles& files) {
    GuestFiles loaded = loadGiven(profile, files);
    if (const std::vector<std::string> overlays = overlaysOf(loaded); !overlays.empty())
        loaded.symbols = loaded.symbols.withOverlays(overlays);
    return loaded;
}

} // namespace

std::string sha1Of(std::string_view bytes) {
    std::array<std::uint32_t, 5> hash{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
    const std::size_t whole = bytes.size() - bytes.size() % sha1BlockSize;
    std::string tail = std::string(bytes.substr(whole)) + '\x80';
    tail.resize((tail.size() + 8 + sha1BlockSize - 1) / sha1BlockSize * sha1BlockSize);
    for (std::size_t i = 0; i < 8; ++i)
        tail[tail.size() - 1 - i] = static_cast<char>((std::uint64_t{bytes.size()} * 8) >> (8 * i));
    for (const std::string_view part : {bytes.substr(0, whole), std::string_view(tail)}) {
        for (std::size_t at = 0; at < part.size(); at += sha1BlockSize)
            addSha1Block(hash, part.substr(at));
    }
    return fmt::format("{:08x}{:08x}{:08x}{:08x}{:08x}", hash[0], hash[1], hash[2], hash[3], hash[4]);
}

GuestFiles loadGuestFiles(const Profile& profile, const RoleFiles& files) {
    for (const ProfileFile* file : profile.roles()) {
        if (!file->optional && !isGiven(*file, files))
            throw Error(askFor(*file));
    }
    return loadWithItsOverlays(profile, files);
}

SymbolLookup symbolsForAttaching(const Profile& profile, const RoleFiles& files) {
    const auto symbols = std::make_shared<std::optional<Symbols>>();
    return [profile, files, symbols](std::string_view name) -> std::optional<Address> {
        const Symbols& known =
            *symbols ? **symbols : symbols->emplace(loadWithItsOverlays(profile, files).symbols);
        if (known.find(name) == nullptr) {
            for (const ProfileFile* file : profile.roles()) {
                if (!isGiven(*file, files))
                    throw Error(fmt::format("to find the symbol {}, {}", inQuotes(name), askFor(*file)));
            }
        }
        return known.all().empty() ? std::nullopt : std::optional(known.addressOf(name));
    };
}

} // namespace camscope::guest
