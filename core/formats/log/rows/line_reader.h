#pragma once

#include "core/base/input_file.h"
#include "core/base/text_decoder.h"
#include "core/formats/log/rows/json_records.h"

namespace camscope {

struct Line {
    std::string_view text; ///< UTF-8, without its line end.
    std::size_t number = 0;
    bool isWhole = true; ///< False for a last line that has no line end.
};

/// Throws an Error that names the place. `column` counts from 0.
[[noreturn]] void failAt(std::size_t line, std::string_view cause);
[[noreturn]] void failAt(std::size_t line, std::size_t column, std::string_view cause);

/// The lines of a text file, whichever way they end. It is in UTF-8, unless it begins with UTF-16's
/// byte-order mark. In JSON, each row counts as a line, and has the number of the one that it starts on.
class LineReader {
public:
    /// Throws an Error if the file is not text.
    explicit LineReader(InputFile& file);

    /// The text lasts until the next call.
    std::optional<Line> next() { return m_records ? nextRecord(*m_records) : nextLine(); }

    /// While this is set, a last line that has no line end is left for later, as the rest of it may yet come.
    void setAwaitingEnd(bool isAwaiting) { m_isAwaitingEnd = isAwaiting; }
    bool isAwaitingEnd() const { return m_isAwaitingEnd; }

    /// Whether any bytes have been read that next() has not given.
    bool hasRest() const { return m_place.start < m_buffer.size(); }

    /// The lines that are read between these two calls will be read again.
    void mark();
    void rewind();

    /// As mark(), but from the line that next() has just given. unmark() gives the mark up.
    void markLastLine() { m_mark = m_mark.value_or(m_lastPlace); }
    void unmark() { m_mark.reset(); }

    /// Throws an Error if more lines begin as a row does than there may be frames. It is far quicker than
    /// reading them, and may miss some.
    void requireFewEnoughRows() const;

    /// Up to the end of the last line given; in UTF-16, to the end of its block.
    std::uint64_t bytesRead() const;
    std::uint64_t fileSize() const { return m_file.size(); }

private:
    struct Place {
        std::size_t start = 0;
        std::size_t linesBefore = 0;
        std::size_t lastRecord = 0; ///< Its number. Rows that share a line are numbered on.
        bool isPastList = false;
    };

    std::string_view rest() const { return std::string_view(m_buffer).substr(m_place.start); }
    std::optional<Line> nextLine();
    std::optional<Line> nextRecord(JsonRecords records);
    bool moveToRecord(JsonRecords records);
    void pass(std::size_t bytes);
    bool readMore();

    InputFile& m_file;
    std::optional<TextDecoder> m_utf16;
    char m_lineEnd = '\n';
    std::string m_buffer;
    std::optional<JsonRecords> m_records;
    std::string m_record; ///< The last one, on one line.
    Place m_place;
    Place m_lastPlace;
    bool m_isAwaitingEnd = false;
    std::optional<Place> m_mark;
};

} // namespace camscope
