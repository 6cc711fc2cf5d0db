#include "core/formats/slippi/names.h"

#include "core/base/text.h"
#include "core/base/text_decoder.h"

namespace camscope::slippi {
namespace {

void replaceCharacter(std::string& text, char32_t from, char to) {
    std::string encoded;
    appendUtf8(encoded, from);
    for (std::size_t at = text.find(encoded); at != std::string::npos; at = text.find(encoded, at))
        text.replace(at, encoded.size(), 1, to);
}

/// Melee's keyboard types the full-width forms of Latin letters, digits and signs.
std::string withPlainLatin(std::string text) {
    constexpr char32_t fullWidthOffset = U'！' - U'!';
    for (char plain = '!'; plain <= '~'; ++plain)
        replaceCharacter(text, static_cast<char32_t>(plain) + fullWidthOffset, plain);
    replaceCharacter(text, U'\u3000', ' ');
    replaceCharacter(text, U'’', '\'');
    replaceCharacter(text, U'”', '"');
    return text;
}

} // namespace

std::string decodeName(std::string_view field) {
    const std::string_view bytes = field.substr(0, field.find('\0'));
    return bytes.empty() ? "" : withPlainLatin(TextDecoder(TextDecoder::Encoding::ShiftJis).decode(bytes));
}

} // namespace camscope::slippi
