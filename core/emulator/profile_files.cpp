#include "core/emulator/profile_files.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/emulator/field_map.h"
#include "core/emulator/sha1.h"
#include "resources/embedded.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace camscope::guest {
namespace {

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
        throw Error(fmt::format(
            "this is not {}: it has {} bytes, not {}. If it is a mod of that, say so with --modded", wanted,
            bytes.size(), *file.size));
    if (const std::string sha1 = file.sha1.empty() ? "" : sha1Of(bytes); sha1 != file.sha1)
        throw Error(fmt::format(
            "this is not {}: its SHA-1 is {}, not {}. If it is a mod of that, say so with --modded", wanted,
            sha1, file.sha1));
    return bytes;
}

/// A symbol that `original` has at 0x80452C68 also matches as NAME_80452C68, as decompilations name what they
/// do not know yet. So a search holds whatever they call it today.
std::optional<Address> findByGlobs(std::span<const std::string> globs, const Symbols& symbols,
                                   const Symbols& original) {
    for (const std::string& glob : globs) {
        for (const Symbol& symbol : original.all()) {
            const Symbol* built = symbols.find(symbol.name);
            if (built != nullptr && matchesGlob(glob, fmt::format("{}_{:08X}", symbol.name, symbol.address)))
                return built->address;
        }
        for (const Symbol& symbol : symbols.all()) {
            if (matchesGlob(glob, symbol.name))
                return symbol.address;
        }
    }
    return std::nullopt;
}

/// Leaves out the roles that are not given, and keeps the symbols of every overlay.
GuestFiles loadGiven(const Profile& profile, const RoleFiles& files) {
    GuestFiles loaded;
    Symbols original;
    const auto forEach = [&](const std::vector<ProfileFile>& list, const auto& take) {
        for (const ProfileFile& file : list) {
            if (!isGiven(file, files))
                continue;
            const std::filesystem::path path = pathOf(file, files);
            within(file.key + ": " + printable(path.string()), [&] { take(checkedBytes(file, path), file); });
        }
    };
    forEach(profile.programs, [&](std::string bytes, const ProfileFile& file) {
        Program program = parseProgram(std::move(bytes), {.console = profile.console});
        loaded.symbols.add(std::exchange(program.symbols, {}));
        loaded.programs.push_back(std::move(program));
        loaded.programNames.push_back(pathOf(file, files).filename().string());
    });
    forEach(profile.symbolFiles, [&](const std::string& bytes, const ProfileFile& file) {
        (file.isOfOriginal ? original : loaded.symbols).add(parseSymbols(bytes));
    });
    for (const auto& [name, globs] : profile.searches) {
        if (const auto address = findByGlobs(globs, loaded.symbols, original))
            loaded.found.emplace(name, *address);
    }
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

std::optional<Address> GuestFiles::addressOf(const Profile& profile, std::string_view name) const {
    if (const auto match = found.find(name); match != found.end())
        return match->second;
    if (const auto search = profile.searches.find(name); search != profile.searches.end()) {
        const auto original = std::ranges::find_if(profile.symbolFiles, &ProfileFile::isOfOriginal);
        throw Error(fmt::format(
            "{} is not found, as no symbol matches {}{}", inQuotes(name), listOf(search->second),
            original != profile.symbolFiles.end() ? ". To find it under a newer name, " + askFor(*original)
                                                  : ""));
    }
    return symbols.all().empty() ? std::nullopt : std::optional(symbols.addressOf(name));
}

GuestFiles loadGuestFiles(const Profile& profile, const RoleFiles& files) {
    for (const ProfileFile* file : profile.roles()) {
        if (!file->optional && !isGiven(*file, files))
            throw Error(askFor(*file));
    }
    return loadWithItsOverlays(profile, files);
}

SymbolLookup symbolsForAttaching(const Profile& profile, const RoleFiles& files) {
    const auto loaded = std::make_shared<std::optional<GuestFiles>>();
    return [profile, files, loaded](std::string_view name) -> std::optional<Address> {
        const GuestFiles& known = *loaded ? **loaded : loaded->emplace(loadWithItsOverlays(profile, files));
        if (known.symbols.find(name) == nullptr && !known.found.contains(name)) {
            for (const ProfileFile* file : profile.roles()) {
                if (!isGiven(*file, files))
                    throw Error(fmt::format("to find the symbol {}, {}", inQuotes(name), askFor(*file)));
            }
        }
        return known.addressOf(profile, name);
    };
}

} // namespace camscope::guest
