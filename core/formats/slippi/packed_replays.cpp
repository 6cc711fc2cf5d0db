#include "core/formats/slippi/packed_replays.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/slippi/parser.h"

#include <fmt/core.h>

#include <algorithm>

namespace camscope::slippi {
namespace {

struct ForeignFormat {
    std::string_view extension;
    std::string_view tool;
    std::string_view command;
};

constexpr std::array<ForeignFormat, 3> foreignFormats{{
    {".slpz", "slpz", "slpz -d FILE"},
    {".slpp", "Peppi's slp", "slp -f slippi -o OUT.slp FILE"},
    {".zlp", "slippc", "slippc -i FILE -x"},
}};

bool hasExtension(const std::filesystem::path& path, std::string_view extension) {
    return equalIgnoringCase(path.extension().string(), extension);
}

const ForeignFormat* foreignFormatOf(const std::filesystem::path& path) {
    const auto* const found = std::ranges::find_if(
        foreignFormats, [&](const ForeignFormat& format) { return hasExtension(path, format.extension); });
    return found == foreignFormats.end() ? nullptr : found;
}

} // namespace

bool namesReplay(const std::filesystem::path& path) {
    return hasExtension(path, ".slp") || foreignFormatOf(path) != nullptr;
}

bool mayHoldReplays(const std::filesystem::path& path) {
    constexpr std::array extensions{".zip", ".gz", ".zst", ".xz", ".tar", ".tgz"};
    // macOS puts a "._" file of attributes beside each file that it copies or zips.
    return !path.filename().string().starts_with("._") &&
           (namesReplay(path) || std::ranges::any_of(extensions, [&](const char* extension) {
                return hasExtension(path, extension);
            }));
}

bool isPacked(const std::filesystem::path& path, std::string_view start) {
    return isArchive(start) && foreignFormatOf(path) == nullptr;
}

Replay readReplay(InputFile& file, const std::filesystem::path& path) {
    const ForeignFormat* format = foreignFormatOf(path);
    if (format != nullptr && file.peek(signature.size()) != signature)
        throw Error(
            fmt::format("a {} file is a replay that only {} can unpack; turn it into a .slp with `{}`",
                        format->extension, format->tool, format->command));
    if (file.peek(1).empty())
        throw Error("the file is empty");
    return parseReplay(file);
}

std::optional<std::string> PackedReplays::next() {
    while (std::optional<std::string> name = m_archive.next()) {
        if (name->empty() || mayHoldReplays(*name))
            return m_name = *name;
    }
    return std::nullopt;
}

Replay PackedReplays::read() {
    InputFile member = InputFile::ofReader([this](std::span<char> bytes) { return m_archive.read(bytes); });
    if (isPacked(m_name, member.peek(512)))
        throw Error("an archive inside an archive is not read; unpack the outer one first");
    try {
        Replay replay = readReplay(member, m_name);
        m_archive.finishMember();
        return replay;
    } catch (const Error&) {
        m_archive.finishMember(); // If the archive is at fault, that is the better thing to say.
        throw;
    }
}

Replay readOnlyReplay(InputFile& archive, const std::filesystem::path& path) {
    PackedReplays replays(archive, path);
    const std::optional<std::string> name = replays.next();
    if (!name)
        throw Error("the archive holds no replay (.slp)");
    if (name->empty())
        return replays.read();
    Replay replay = within(printable(*name), [&] { return replays.read(); });
    if (replays.next())
        throw Error(fmt::format("the archive holds several replays; name one, as in {}/{}, or use scorecard",
                                printable(path.string()), printable(*name)));
    return replay;
}

Replay readNamedReplay(InputFile& archive, const MemberPath& member) {
    PackedReplays replays(archive, member.container);
    while (const std::optional<std::filesystem::path> name = replays.next()) {
        if (name->relative_path().lexically_normal() ==
            std::filesystem::path(member.name).relative_path().lexically_normal())
            return replays.read();
    }
    throw Error("the archive holds no such replay");
}

} // namespace camscope::slippi
