#include "core/emulator/profile_files.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/emulator/field_map.h"
#include "core/emulator/sha1.h"
#include "resources/embedded.h"

#include <fmt/core.h>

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
