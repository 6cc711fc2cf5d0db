#pragma once

#include "camscope/model/legend.h"

#include <QColor>
#include <QIcon>
#include <QString>

class QLabel;

namespace camscope::theme {

/// The colours of text, which apply() sets. Each has one meaning.
inline QColor ink{0xD9, 0xDE, 0xE6};
inline QColor dim{0x92, 0x9B, 0xA9};
inline QColor accent{0x6C, 0xAE, 0xFF}; ///< Links, bookmarks and the selected range.
inline QColor edited{0xBB, 0xA9, 0xFF};
inline QColor warning{0xE3, 0xD6, 0x4E}; ///< And estimates.

enum class Choice : std::uint8_t { Desktop, Dark, Light };

/// As the settings have it.
Choice chosen();

/// Keeps `choice` in the settings, and applies it.
void choose(Choice choice);

/// Gives the whole application the chosen look. A widget that keeps a colour must then take it anew, when it
/// gets QEvent::PaletteChange. The 3D views are always dark.
void apply();

QColor translucent(QColor colour, int alpha);

/// From resources/icons. `colour` must be one of the theme's, which the icon then follows.
QIcon icon(const char* name, const QColor& colour = ink);

QIcon logo();

/// As it should be on the theme's background.
QColor colourOf(const LegendEntry& legendEntry);

/// Solid, or hatched if the legend entry is dashed.
QBrush brushOf(const LegendEntry& legendEntry);

/// A label that never reads its text as markup. `role` is one of the style sheet's.
QLabel* plainLabel(const QString& text = {}, const char* role = "");

void setRole(QLabel& label, const char* role);

/// A tooltip that wraps, and shows `text` as it is.
QString plainToolTip(const QString& text);

} // namespace camscope::theme
