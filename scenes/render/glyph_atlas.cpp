#include "scenes/render/glyph_atlas.h"

#include <QFontInfo>
#include <QPainter>
#include <QtMath>

namespace camscope {

void GlyphAtlas::prepare(const QFont& font, qreal pixelRatio) {
    QFont scaled = font;
    scaled.setPixelSize(qRound(QFontInfo(font).pixelSize() * pixelRatio));
    scaled.setStyleStrategy(QFont::NoSubpixelAntialias);
    if (scaled == m_font && !m_image.isNull() && !m_isFull)
        return;

    m_font = scaled;
    m_lineHeight = QFontMetrics(m_font).height();
    m_image = QImage(32 * m_lineHeight, 16 * m_lineHeight, QImage::Format_ARGB32_Premultiplied);
    m_image.fill(Qt::transparent);
    m_glyphs.clear();
    m_next = {};
    m_isFull = false;
    // Uploading the texture is slow, so the usual characters are there from the start.
    for (char32_t character = U' '; character <= U'~'; ++character)
        glyph(character);
}

GlyphAtlas::Glyph GlyphAtlas::glyph(char32_t character) {
    if (const auto known = m_glyphs.constFind(character); known != m_glyphs.constEnd())
        return *known;

    const QString text = QString::fromUcs4(&character, 1);
    const QFontMetricsF metrics(m_font);
    const qreal advance = metrics.horizontalAdvance(text);
    const QSize size(qCeil(advance) + 2 * padding, m_lineHeight + 2 * padding);
    if (m_next.x() + size.width() > m_image.width())
        m_next = {0, m_next.y() + size.height()};
    if (m_next.y() + size.height() > m_image.height()) {
        m_isFull = true;
        return {{}, advance};
    }

    const Glyph glyph{QRect(m_next, size), advance};
    m_next.rx() += size.width();
    QPainter painter(&m_image);
    painter.setClipRect(glyph.cell);
    painter.setFont(m_font);
    painter.setPen(Qt::white);
    painter.drawText(glyph.cell.topLeft() + QPoint(padding, padding + qRound(metrics.ascent())), text);
    m_glyphs.insert(character, glyph);
    ++m_revision;
    return glyph;
}

} // namespace camscope
