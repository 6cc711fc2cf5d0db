#include "core/base/archive_reader.h"

#include "camscope/base/error.h"
#include "core/base/platform/utf8_locale.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <archive.h>
#include <archive_entry.h>
#include <array>
#include <utility>

namespace camscope {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t archiveBlockBytes = std::size_t{1} << 16U;

bool isTar(std::string_view start) {
    constexpr std::size_t magicOffset = 257;
    return start.size() > magicOffset && start[magicOffset - 1] == '\0' &&
           start.substr(magicOffset).starts_with("ustar");
}

bool namesTar(const std::filesystem::path& path) {
    return equalIgnoringCase(path.stem().extension().string(), ".tar") ||
           equalIgnoringCase(path.extension().string(), ".tgz");
}

std::optional<std::string> nameOf(archive_entry* entry) {
    if (const wchar_t* wide = platform::isWindows ? archive_entry_pathname_w(entry) : nullptr)
        return std::filesystem::path(wide).generic_string();
    const char* name = archive_entry_pathname(entry);
    return name != nullptr ? std::optional<std::string>(name) : std::nullopt;
}

void requireMemberSize(std::uint64_t size) {
    if (size > ArchiveReader::maxMemberBytes)
        throw Error(
            fmt::format("it unpacks to more than the limit of {} GiB", ArchiveReader::maxMemberBytes >> 30U));
}

} // namespace

bool isZip(std::string_view start) {
    return start.starts_with("PK\x03\x04") || start.starts_with("PK\x05\x06");
}

bool isArchive(std::string_view start) {
    // The last is a frame to skip, with which zstd's parallel compressor begins.
    constexpr std::array magics{"\x1F\x8B\x08"sv, "\xFD\x37zXZ\0"sv, "\x28\xB5\x2F\xFD"sv,
                                "\x50\x2A\x4D\x18"sv};
    return isZip(start) || isTar(start) ||
           std::ranges::any_of(magics, [&](std::string_view magic) { return start.starts_with(magic); });
}

std::optional<MemberPath> MemberPath::of(const std::filesystem::path& location) {
    std::error_code absent;
    std::filesystem::path outer = location.parent_path();
    while (outer.has_relative_path() && !std::filesystem::exists(outer, absent))
        outer = outer.parent_path();
    if (!std::filesystem::is_regular_file(outer, absent))
        return std::nullopt;
    return MemberPath{outer, location.generic_string().substr(outer.generic_string().size() + 1)};
}

ArchiveReader::ArchiveReader(InputFile& file, const std::filesystem::path& path)
    : m_file(file), m_archive(archive_read_new(), archive_read_free) {
    archive* const reader = m_archive.get();
    if (reader == nullptr)
        throw std::bad_alloc();
    const std::string_view start = file.peek(512);
    m_isStream = !isZip(start) && !isTar(start) && !namesTar(path);
    // Only these filters, and only built in: libarchive would start other programs for the rest.
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_xz, archive_read_support_filter_zstd,
          m_isStream     ? archive_read_support_format_raw
          : isZip(start) ? archive_read_support_format_zip
                         : archive_read_support_format_tar}) {
        if (support(reader) != ARCHIVE_OK)
            fail();
    }
    open();
}

void ArchiveReader::open() {
    archive* const reader = m_archive.get();
    archive_read_set_callback_data(reader, this);
    archive_read_set_read_callback(reader, [](archive*, void* data, const void** block) -> la_ssize_t {
        auto& self = *static_cast<ArchiveReader*>(data);
        try {
            const std::string_view bytes = self.nextBlock();
            *block = bytes.data();
            return std::ssize(bytes);
        } catch (...) {
            self.m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
    });
    if (m_file.size() > 0) {
        archive_read_set_seek_callback(reader, [](archive*, void* data, la_int64_t offset, int from) {
            auto& self = *static_cast<ArchiveReader*>(data);
            self.m_position = offset + (from == SEEK_SET   ? 0
                                        : from == SEEK_CUR ? self.m_position
                                                           : self.m_file.size());
            return static_cast<la_int64_t>(self.m_position);
        });
    }
    if (archive_read_open1(reader) != ARCHIVE_OK)
        fail();
}

std::string_view ArchiveReader::nextBlock() {
    if (m_file.size() > 0) {
        m_block = m_file.bytesAt(m_position, archiveBlockBytes);
    } else {
        m_block = m_file.peek(archiveBlockBytes);
        m_file.skip(m_block.size());
    }
    m_position += m_block.size();
    return m_block;
}

std::optional<std::string> ArchiveReader::next() {
    for (;;) {
        // In a compressed tar, passing over a file means unpacking it.
        if (archive_filter_code(m_archive.get(), 0) != ARCHIVE_FILTER_NONE)
            within("one of its files", [&] { requireMemberSize(m_statedBytes); });
        archive_entry* entry = nullptr;
        int status = ARCHIVE_OK;
        std::optional<std::string> name;
        // libarchive drops a name that the locale cannot spell.
        platform::withUtf8Locale([&] {
            status = archive_read_next_header(m_archive.get(), &entry);
            if (status == ARCHIVE_OK || status == ARCHIVE_WARN)
                name = nameOf(entry);
        });
        if (status == ARCHIVE_EOF)
            return std::nullopt;
        if (!name)
            fail();
        m_statedBytes = archive_entry_size(entry);
        m_unpackedBytes = 0;
        m_hasMemberEnded = false;
        if (archive_entry_filetype(entry) == AE_IFREG)
            return m_isStream ? "" : *name;
    }
}

std::size_t ArchiveReader::read(std::span<char> bytes) {
    if (std::exchange(m_hasMemberEnded, true))
        return 0;
    requireMemberSize(m_statedBytes);
    const la_ssize_t count = archive_read_data(m_archive.get(), bytes.data(), bytes.size());
    if (count < 0)
        fail();
    requireMemberSize(m_unpackedBytes += count);
    m_hasMemberEnded = count == 0;
    return count;
}

void ArchiveReader::finishMember() {
    std::string unused(archiveBlockBytes, '\0');
    while (read(unused) > 0) {
    }
}

double ArchiveReader::share() const {
    return m_file.size() == 0
               ? 0
               : std::min(1.0, static_cast<double>(m_position) / static_cast<double>(m_file.size()));
}

void ArchiveReader::fail() const {
    if (m_failure)
        std::rethrow_exception(m_failure);
    const char* cause = archive_error_string(m_archive.get());
    throw Error(fmt::format("by offset {}: it cannot be unpacked: {}", m_position,
                            printable(trimmed(cause != nullptr ? cause : "it is damaged or cut off"))));
}

} // namespace camscope
