#pragma once

#include "camscope/model/legend.h"

#include <QColor>
#include <QIcon>
#include <QString>

class QLabel;

namespace camscope {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Upper-case, with no prefix.
QString hexOf(std::uint32_t number, int digits = 8);

/// A file's name as the core takes it.
std::string toPath(const QString& name);

namespace theme {

inline constexpr QColor ink{0xD9, 0xDE, 0xE6};
inline constexpr QColor dim{0x92, 0x9B, 0xA9};
inline constexpr QColor accent{0x6C, 0xAE, 0xFF};
inline constexpr Colour editedHue{0xBB, 0xA9, 0xFF};
inline constexpr QColor edited{editedHue.red, editedHue.green, editedHue.blue};
inline constexpr QColor warning{0xE6, 0xB2, 0x4A};

/// Gives the whole application its dark look.
void apply();

/// From resources/icons.
QIcon icon(const char* name);

QColor colourOf(const LegendEntry& legendEntry);

/// Solid, or hatched if the legend entry is dashed.
QBrush brushOf(const LegendEntry& legendEntry);

/// A label that never reads its text as markup. `role` is one of the style sheet's.
QLabel* plainLabel(const QString& text = {}, const char* role = "");

/// A tooltip that wraps, and shows `text` as it is.
QString plainToolTip(const QString& text);

} // namespace theme
} // namespace camscope
