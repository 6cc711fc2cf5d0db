#include "core/formats/log/rows/line_reader.h"

#include "camscope/base/error.h"
#include "camscope/model/frames.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace camscope {
namespace {

constexpr std::size_t blockBytes = std::size_t{1} << 16U;
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

} // namespace

void failAt(std::size_t line, std::string_view cause) {
    throw Error(fmt::format("line {}: {}", line, cause));
}

void failAt(std::size_t line, std::size_t column, std::string_view cause) {
    throw Error(fmt::format("line {}, column {}: {}", line, column + 1, cause));
}

LineReader::LineReader(InputFile& file) : m_file(file) {
    const std::string_view start = file.peek(512);
    if (hasUtf16Mark(start)) {
        m_utf16.emplace(TextDecoder::Encoding::Utf16);
    } else if (const std::size_t zero = start.find('\0'); zero != std::string_view::npos) {
        throw Error(fmt::format("offset {}: binary data: it is not a trace or a Slippi replay. If it is "
                                "UTF-16 text, it lacks a byte-order mark: save it as UTF-8",
                                zero));
    }

    readMore();
    if (m_buffer.find('\n') == std::string::npos && m_buffer.find('\r') < m_buffer.size() - 1)
        m_lineEnd = '\r';
    m_records = findJsonRecords(m_buffer);
    if (m_records)
        pass(m_records->start);
}

void LineReader::pass(std::size_t bytes) {
    m_place.linesBefore += static_cast<std::size_t>(std::ranges::count(rest().substr(0, bytes), m_lineEnd));
    m_place.start += bytes;
}

/// False if the file ends first.
bool LineReader::moveToRecord(JsonRecords records) {
    const std::string_view between = records.isWrapped  ? " \t\r\n,"
                                     : records.areLists ? " \t\r\n,]"
                                                        : " \t\r\n,[]";
    do {
        pass(std::min(m_place.isPastList ? rest().find('[') : rest().find_first_not_of(between),
                      rest().size()));
        if (m_place.isPastList && !rest().empty())
            failAt(m_place.linesBefore + 1, "a second list follows the rows; save each in a file of its own");
        m_place.isPastList = m_place.isPastList || rest().starts_with(']');
    } while (rest().starts_with(']') || (rest().empty() && readMore()));
    return !rest().empty();
}

std::optional<Line> LineReader::nextRecord(JsonRecords records) {
    if (!moveToRecord(records))
        return std::nullopt;
    if (!rest().starts_with(records.areLists ? '[' : '{'))
        return nextLine();
    std::size_t length = jsonRecordLength(rest());
    while (length == std::string_view::npos && rest().size() <= InputFile::maxLineBytes && readMore())
        length = jsonRecordLength(rest());
    const bool isWhole = length != std::string_view::npos;
    m_record = rest().substr(0, length);
    const std::size_t number = std::max(m_place.linesBefore, m_place.lastRecord) + 1;
    if (m_record.size() > InputFile::maxLineBytes)
        failAt(number, "longer than the limit of 1 MiB a row");
    if (!isWhole && m_isAwaitingEnd)
        return std::nullopt;

    m_lastPlace = m_place;
    m_place.lastRecord = number;
    pass(m_record.size());
    std::ranges::replace_if(
        m_record, [](char c) { return c == '\r' || c == '\n'; }, ' ');
    const std::string_view text = m_record;
    return Line{records.areLists ? text.substr(1, text.size() - (isWhole ? 2 : 1)) : text, number, isWhole};
}

std::optional<Line> LineReader::nextLine() {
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
    return m_file.offset() - (m_utf16 ? 0 : m_buffer.size() - m_place.start);
}

void LineReader::requireFewEnoughRows() const {
    if (m_records)
        return;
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
    if (m_utf16)
        used = m_utf16->append(bytes, m_buffer);
    else
        m_buffer += bytes;
    m_file.skip(used);
    return used > 0;
}

} // namespace camscope
