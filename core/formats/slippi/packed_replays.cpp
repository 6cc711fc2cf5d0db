#include "core/formats/slippi/packed_replays.h"

#include "camscope/base/error.h"
#include "core/base/text.h"
#include "core/formats/slippi/parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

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

PackedReplays::PackedReplays(InputFile& file, std::filesystem::path path)
    : m_file(file), m_path(std::move(path)), m_archive(std::make_unique<ArchiveReader>(file, m_path)) {}

std::optional<std::string> PackedReplays::nextReplay() {
    while (std::optional<std::string> name = m_archive->next()) {
        if (name->empty() || mayHoldReplays(*name))
            return m_name = *name;
    }
    return std::nullopt;
}

std::optional<std::string> PackedReplays::next() {
    const bool mayRecover = std::exchange(m_hasFailed, false) && m_file.size() > 0 && isZip(m_file.peek(4));
    ++m_count;
    try {
        return nextReplay();
    } catch (const Error&) {
        if (!mayRecover)
            throw;
    }
    // libarchive gives up after a damaged file, but those of a zip archive are packed apart.
    m_archive = std::make_unique<ArchiveReader>(m_file, m_path);
    for (std::size_t i = 1; i < m_count; ++i)
        nextReplay();
    return nextReplay();
}

Replay PackedReplays::read() {
    m_hasFailed = true;
    InputFile member = InputFile::ofReader([this](std::span<char> bytes) { return m_archive->read(bytes); });
    if (isPacked(m_name, member.peek(512)))
        throw Error("an archive inside an archive is not read; unpack the outer one first");
    try {
        if (m_name.empty() && member.peek(signature.size()) != signature)
            throw Error("what it unpacks to is not a Slippi replay; unpack any other kind of file first");
        Replay replay = readReplay(member, m_name);
        m_archive->finishMember();
        m_hasFailed = false;
        return replay;
    } catch (const Error&) {
        m_archive->finishMember(); // If the archive is at fault, that is the better thing to say.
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
