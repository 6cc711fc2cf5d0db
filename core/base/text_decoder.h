#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace camscope {

constexpr bool hasUtf16Mark(std::string_view start) {
    return start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
}

/// Turns text into UTF-8, through the system. Bytes that do not decode become U+FFFD.
class TextDecoder {
public:
    enum class Encoding : unsigned char {
        Utf16,    ///< Its byte-order mark gives the order.
        ShiftJis, ///< Windows' kind, code page 932.
    };

    /// Throws an Error if the system lacks the encoding.
    explicit TextDecoder(Encoding encoding);

    /// Decodes the next piece of a text onto the end of `utf8`, and gives the number of bytes used. A
    /// character that the piece cuts short is left for the next call.
    std::size_t append(std::string_view bytes, std::string& utf8);

    /// Decodes a whole text.
    std::string decode(std::string_view bytes) {
        std::string utf8;
        return append(bytes, utf8) < bytes.size() ? utf8.append(replacementCharacter) : utf8;
    }

private:
    static constexpr std::string_view replacementCharacter = "\uFFFD";

    Encoding m_encoding;
    std::shared_ptr<void> m_state; ///< What the system keeps between pieces.
};

} // namespace camscope
