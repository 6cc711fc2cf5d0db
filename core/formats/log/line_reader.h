#pragma once

#include "core/base/input_file.h"

namespace camscope {

struct Line {
    std::string_view text; ///< UTF-8, without its line end.
    std::size_t number = 0;
    bool isWhole = true; ///< False for a last line that has no line end.
};

/// Throws an Error that names the place. `column` counts from 0.
[[noreturn]] void failAt(std::size_t line, std::string_view cause);
[[noreturn]] void failAt(std::size_t line, std::size_t column, std::string_view cause);

/// The lines of a text file in UTF-8 or UTF-16, whichever way they end.
class LineReader {
public:
    /// Throws an Error if the file is not text.
    explicit LineReader(InputFile& file);

    /// The text lasts until the next call.
    std::optional<Line> next();

    /// The lines that are read between these two calls will be read again.
    void mark();
    void rewind();

    /// Throws an Error if more lines begin as a row does than there may be frames. It is far quicker than
    /// reading them, and may miss some.
    void requireFewEnoughRows() const;

    /// Up to the end of the last line given; in UTF-16, to the end of its block.
    std::uint64_t bytesRead() const;
    std::uint64_t fileSize() const { return m_file.size(); }

private:
    enum class Encoding : std::uint8_t { Utf8, Utf16Little, Utf16Big };

    struct Place {
        std::size_t start = 0;
        std::size_t linesBefore = 0;
    };

    bool readMore();
    std::size_t appendUtf16(std::string_view bytes);

    InputFile& m_file;
    Encoding m_encoding = Encoding::Utf8;
    char m_lineEnd = '\n';
    std::string m_buffer;
    Place m_place;
    std::optional<Place> m_mark;
};

} // namespace camscope
