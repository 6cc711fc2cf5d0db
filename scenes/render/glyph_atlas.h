#pragma once

#include <QFont>
#include <QHash>
#include <QImage>

namespace camscope {

/// One texture with every character that a view has drawn, in white.
class GlyphAtlas {
public:
    /// In device pixels.
    struct Glyph {
        QRect cell;
        qreal advance = 0;
    };

    /// Room round a glyph for the parts that overhang its advance.
    static constexpr int padding = 2;

    /// Starts afresh if `font` or `pixelRatio` has changed, or the texture is full. Call it between pictures.
    void prepare(const QFont& font, qreal pixelRatio);

    Glyph glyph(char32_t character);

    int lineHeight() const { return m_lineHeight; }
    const QImage& image() const { return m_image; }

    /// Changes whenever image() does.
    int revision() const { return m_revision; }

private:
    QFont m_font;
    QImage m_image;
    QHash<char32_t, Glyph> m_glyphs;
    QPoint m_next;
    int m_lineHeight = 0;
    int m_revision = 0;
    bool m_isFull = false;
};

} // namespace camscope
