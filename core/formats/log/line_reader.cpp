#include "core/formats/log/line_reader.h"

#include "camscope/base/error.h"
#include "camscope/model/frames.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace camscope {
namespace {

constexpr std::size_t blockBytes = std::size_t{1} << 16U;
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Whether `start` is ASCII with a zero byte at every other place from `firstZero`.
bool isBareUtf16(std::string_view start, std::size_t firstZero) {
    constexpr std::size_t evidence = 8;
    for (std::size_t i = 0; i < evidence; ++i) {
        if (i >= start.size() || (i % 2 == firstZero ? start[i] != 0 : start[i] < '\t'))
            return false;
    }
    return true;
}

} // namespace

void failAt(std::size_t line, std::string_view cause) {
    throw Error(fmt::format("line {}: {}", line, cause));
}

void failAt(std::size_t line, std::size_t column, std::string_view cause) {
    throw Error(fmt::format("line {}, column {}: {}", line, column + 1, cause));
}

LineReader::LineReader(InputFile& file) : m_file(file) {
    const std::string_view start = file.peek(512);
    if (start.starts_with("\xFF\xFE") || isBareUtf16(start, 1))
        m_encoding = Encoding::Utf16Little;
    else if (start.starts_with("\xFE\xFF") || isBareUtf16(start, 0))
        m_encoding = Encoding::Utf16Big;
    else if (const std::size_t zero = start.find('\0'); zero != std::string_view::npos)
        throw Error(fmt::format("offset {}: binary data: it is not a trace or a Slippi replay", zero));

    readMore();
    if (m_buffer.find('\n') == std::string::npos && m_buffer.find('\r') < m_buffer.size() - 1)
        m_lineEnd = '\r';
}

std::optional<Line> LineReader::next() {
    const auto rest = [&] { return std::string_view(m_buffer).substr(m_place.start); };
    std::size_t end = rest().find(m_lineEnd);
    while (end == std::string_view::npos && rest().size() <= InputFile::maxLineBytes && readMore())
        end = rest().find(m_lineEnd);
    if (rest().empty() ||
        (m_isAwaitingEnd && end == std::string_view::npos && rest().size() <= InputFile::maxLineBytes))
        return std::nullopt;

    m_lastPlace = m_place;
    Line line{rest().substr(0, end), ++m_place.linesBefore, end != std::string_view::npos};
    if (line.text.size() > InputFile::maxLineBytes)
        failAt(line.number, "longer than the limit of 1 MiB a line");
    m_place.start += line.text.size() + (line.isWhole ? 1 : 0);

    // Files that were joined have a mark inside, and a crash leaves zeros at the end.
    while (line.text.starts_with(byteOrderMark))
        line.text.remove_prefix(byteOrderMark.size());
    while (line.text.ends_with('\r') || line.text.ends_with('\0') || line.text.ends_with('\x1A'))
        line.text.remove_suffix(1);
    return line;
}

void LineReader::mark() {
    m_mark = m_place;
}

void LineReader::rewind() {
    m_place = m_mark.value_or(m_place);
    m_mark.reset();
}

std::uint64_t LineReader::bytesRead() const {
    return m_file.offset() - (m_encoding == Encoding::Utf8 ? m_buffer.size() - m_place.start : 0);
}

void LineReader::requireFewEnoughRows() const {
    std::size_t line = 1;
    FrameIndex rows = 0;
    bool isLineStart = false;
    m_file.lookOver([&](std::string_view text) {
        while (!text.empty()) {
            const char first = text.front();
            if (isLineStart && (isDigit(first) || first == '-' || first == '{') && ++rows > maxFrameCount)
                return false;
            const std::size_t end = text.find(m_lineEnd);
            isLineStart = end != std::string_view::npos;
            line += isLineStart ? 1 : 0;
            text.remove_prefix(isLineStart ? end + 1 : text.size());
        }
        return true;
    });
    if (rows > maxFrameCount)
        failAt(line, fmt::format("more than the limit of {} frames", maxFrameCount));
}

bool LineReader::readMore() {
    if (!m_mark) {
        m_buffer.erase(0, m_place.start);
        m_place.start = 0;
    }
    const std::string_view bytes = m_file.peek(blockBytes);
    std::size_t used = bytes.size();
    if (m_encoding == Encoding::Utf8)
        m_buffer += bytes;
    else
        used = appendUtf16(bytes);
    m_file.skip(used);
    return used > 0;
}

std::size_t LineReader::appendUtf16(std::string_view bytes) {
    const std::size_t high = m_encoding == Encoding::Utf16Little ? 1 : 0;
    const auto unitAt = [&](std::size_t at) {
        return static_cast<std::uint8_t>(bytes[at + high]) * 256U +
               static_cast<std::uint8_t>(bytes[at + 1 - high]);
    };
    std::size_t at = 0;
    for (; at + 2 <= bytes.size(); at += 2) {
        std::uint32_t code = unitAt(at);
        if (code >= 0xD800 && code < 0xDC00) {
            if (at + 4 > bytes.size())
                break;
            if (const std::uint32_t low = unitAt(at + 2); low >= 0xDC00 && low < 0xE000) {
                code = 0x10000 + (code - 0xD800) * 0x400 + (low - 0xDC00);
                at += 2;
            }
        }
        appendUtf8(m_buffer, code);
    }
    return at;
}

} // namespace camscope
