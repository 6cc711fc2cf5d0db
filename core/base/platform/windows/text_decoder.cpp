#include "core/base/text_decoder.h"

#include "core/base/platform/windows/win32.h"

#include <cstring>
#include <optional>

namespace camscope {
namespace {

constexpr UINT shiftJisCodePage = 932;

/// Whether a text is big-endian, once its first two bytes are known.
using ByteOrder = std::optional<bool>;

std::size_t appendUtf16(std::string_view bytes, ByteOrder& isBigEndian, std::wstring& wide) {
    std::size_t start = 0;
    if (!isBigEndian && bytes.size() >= 2) {
        isBigEndian = bytes.starts_with("\xFE\xFF");
        start = hasUtf16Mark(bytes) ? 2 : 0;
    }
    wide.resize((bytes.size() - start) / 2);
    std::memcpy(wide.data(), bytes.data() + start, 2 * wide.size());
    for (wchar_t& unit : wide)
        unit = isBigEndian == true ? __builtin_bswap16(unit) : unit;
    if (!wide.empty() && IS_HIGH_SURROGATE(wide.back()))
        wide.pop_back();
    return start + 2 * wide.size();
}

/// A character at a time, since Windows would put another character for a bad one.
std::size_t appendShiftJis(std::string_view bytes, std::wstring& wide) {
    std::size_t used = 0;
    while (used < bytes.size()) {
        const int size = ::IsDBCSLeadByteEx(shiftJisCodePage, bytes[used]) != FALSE ? 2 : 1;
        if (used + size > bytes.size())
            break;
        wchar_t character = 0;
        const bool isValid = ::MultiByteToWideChar(shiftJisCodePage, MB_ERR_INVALID_CHARS, &bytes[used], size,
                                                   &character, 1) == 1;
        wide += isValid ? character : L'\uFFFD';
        used += isValid ? size : 1;
    }
    return used;
}

} // namespace

TextDecoder::TextDecoder(Encoding encoding) : m_encoding(encoding), m_state(std::make_shared<ByteOrder>()) {}

std::size_t TextDecoder::append(std::string_view bytes, std::string& utf8) {
    std::wstring wide;
    const std::size_t used = m_encoding == Encoding::Utf16
                                 ? appendUtf16(bytes, *static_cast<ByteOrder*>(m_state.get()), wide)
                                 : appendShiftJis(bytes, wide);
    utf8 += platform::toUtf8(wide);
    return used;
}

} // namespace camscope
