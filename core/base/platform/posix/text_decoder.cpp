#include "core/base/text_decoder.h"

#include "camscope/base/error.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <iconv.h>

namespace camscope {
namespace {

iconv_t openConverter(const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        throw Error(std::string("it has text in ") + encoding + ", which this system's iconv cannot read");
    return converter;
}

} // namespace

TextDecoder::TextDecoder(Encoding encoding)
    : m_encoding(encoding),
      m_state(openConverter(encoding == Encoding::Utf16 ? "UTF-16" : "CP932"), iconv_close) {}

std::size_t TextDecoder::append(std::string_view bytes, std::string& utf8) {
    std::string input(bytes); // iconv() cannot take constant bytes.
    char* in = input.data();
    std::size_t left = input.size();
    std::array<char, 16384> piece{};
    while (left > 0) {
        char* out = piece.data();
        std::size_t room = piece.size();
        const int error = iconv(m_state.get(), &in, &left, &out, &room) == SIZE_MAX ? errno : 0;
        utf8.append(piece.data(), out);
        if (error == EILSEQ) {
            const std::size_t skipped = std::min<std::size_t>(m_encoding == Encoding::Utf16 ? 2 : 1, left);
            in += skipped;
            left -= skipped;
            utf8 += replacementCharacter;
        } else if (error != E2BIG) {
            break;
        }
    }
    return bytes.size() - left;
}

} // namespace camscope
