#pragma once

#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

/// Pieces of the panels that are written as HTML.
namespace camscope::rich {

inline QString escaped(std::string_view text) {
    return toQt(text).toHtmlEscaped();
}

inline QString dimmed(const QString& html) {
    return QString("<span style='color:%1'>%2</span>").arg(theme::dim.name(), html);
}

inline QString link(const QString& target, const QString& html) {
    return QString("<a href='%1' style='color:%2; text-decoration:none'>%3</a>")
        .arg(target, theme::accent.name(), html);
}

/// A row of a table of labelled properties.
inline QString propertyRow(const QString& label, const QString& html, QColor colour = theme::dim) {
    return QString("<tr><td style='color:%1; padding-right:10px; white-space:nowrap'>%2</td><td>%3</td></tr>")
        .arg(colour.name(), label, html);
}

} // namespace camscope::rich
