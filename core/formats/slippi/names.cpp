#include "core/formats/slippi/names.h"

#include "core/base/text.h"

#include <cstdint>
#include <iconv.h>

namespace camscope::slippi {
namespace {

constexpr char32_t replacement = 0xFFFD;

/// The C library's decoder. Where it has none for CP932, only ASCII decodes.
class Decoder {
public:
    Decoder() = default;
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() {
        if (isOpen())
            iconv_close(m_handle);
    }

    /// Takes one character off the front of `bytes`, or one byte if no character is there.
    char32_t take(std::string& bytes) const {
        const auto first = static_cast<unsigned char>(bytes.front());
        wchar_t decoded = first < 0x80 ? wchar_t{first} : wchar_t{replacement};
        std::size_t left = bytes.size();
        if (isOpen()) {
            char* in = bytes.data();
            char* out = reinterpret_cast<char*>(&decoded);
            std::size_t room = sizeof decoded;
            iconv(m_handle, &in, &left, &out, &room);
        }
        bytes.erase(0, left == bytes.size() ? 1 : bytes.size() - left);
        return static_cast<char32_t>(decoded);
    }

private:
    bool isOpen() const { return reinterpret_cast<std::intptr_t>(m_handle) != -1; }

    iconv_t m_handle = iconv_open("WCHAR_T", "CP932");
};

char32_t displayForm(char32_t c) {
    if (c >= 0xFF01 && c <= 0xFF5E)
        return c - 0xFEE0;
    switch (c) {
    case 0x3000:
        return U' ';
    case 0x2019:
        return U'\'';
    case 0x201D:
        return U'"';
    default:
        return c;
    }
}

} // namespace

std::string decodeName(std::string_view field) {
    std::string bytes(field.substr(0, field.find('\0')));
    std::string text;
    if (bytes.empty())
        return text;
    const Decoder decoder;
    while (!bytes.empty())
        appendUtf8(text, displayForm(decoder.take(bytes)));
    return text;
}

} // namespace camscope::slippi
