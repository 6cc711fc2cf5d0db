#pragma once

#include <QString>

#include <cstdint>
#include <string_view>

namespace camscope {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Upper-case, with no prefix.
inline QString hexOf(std::uint32_t number, int digits = 8) {
    return QString("%1").arg(number, digits, 16, QChar('0')).toUpper();
}

} // namespace camscope
