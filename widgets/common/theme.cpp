#include "widgets/common/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QLabel>
#include <QPainter>
#include <QPixmapCache>
#include <QSettings>
#include <QStyle>

namespace camscope::theme {

namespace {

constexpr const char* themeKey = "theme";
constexpr std::array<const char*, 3> choiceNames{"desktop", "dark", "light"};

struct Look {
    QRgb ink, dim, accent, edited, warning;
    QRgb window, button, base, alternateBase, dark, midlight, light, highlight, highlightedText, banner;
};

// clang-format off
constexpr Look darkLook{0xD9DEE6, 0x929BA9, 0x6CAEFF, 0xBBA9FF, 0xE3D64E,
    0x20242C, 0x2A303A, 0x181B21, 0x1D2128, 0x0E1014, 0x323945, 0x454E5D, 0x2F4A70, 0xFFFFFF, 0x45282A};
constexpr Look lightLook{0x1D232C, 0x586170, 0x1560C4, 0x6238D0, 0x5E5200,
    0xECEEF2, 0xF7F8FA, 0xFFFFFF, 0xF5F6F8, 0xC3C8D1, 0xDDE1E7, 0xC0C6D0, 0xC6DCFA, 0x10151C, 0xFBE0DC};
// clang-format on

bool isLight() {
    return ink.lightness() < 128;
}

/// Qt gives the desktop's palette only until ours is set. With no desktop, its own light one means nothing.
bool isDesktopLight() {
    static const bool isLightAtStart =
        QApplication::palette().color(QPalette::Window).lightness() > 128 &&
        (QApplication::platformName() == "windows" || qEnvironmentVariableIsSet("XDG_CURRENT_DESKTOP"));
    return isLightAtStart;
}

QPalette paletteOf(const Look& look) {
    QPalette palette(QColor(look.button), QColor(look.window));
    for (const auto& [role, colour] : {std::pair(QPalette::Base, look.base),
                                       {QPalette::AlternateBase, look.alternateBase},
                                       {QPalette::Dark, look.dark},
                                       {QPalette::Midlight, look.midlight},
                                       {QPalette::Light, look.light},
                                       {QPalette::Highlight, look.highlight},
                                       {QPalette::HighlightedText, look.highlightedText},
                                       {QPalette::Link, look.accent},
                                       {QPalette::PlaceholderText, look.dim}})
        palette.setColor(role, QColor(colour));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, QColor(look.ink));
        palette.setColor(QPalette::Disabled, role, translucent(QColor(look.dim), 170));
    }
    // Menus draw a shadow of this colour under disabled text, which blurs it.
    palette.setColor(QPalette::Disabled, QPalette::Light, QColor(look.window));
    return palette;
}

/// Draws a picture's shape in one of the theme's colours, as that is at the time.
class ThemedIcon : public QIconEngine {
public:
    ThemedIcon(QString path, const QColor* colour) : m_path(std::move(path)), m_colour(colour) {}

    QIconEngine* clone() const override { return new ThemedIcon(m_path, m_colour); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const int side = std::min(rect.width(), rect.height());
        const QRect square = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, rect);
        painter->drawPixmap(square,
                            pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const int side = std::min(size.width(), size.height());
        const QString key = QString("%1 %2 %3 %4").arg(m_path, m_colour->name()).arg(side).arg(mode);
        QPixmap drawn;
        if (side <= 0 || QPixmapCache::find(key, &drawn))
            return drawn;
        drawn = QPixmap(m_path).scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation);
        QPainter painter(&drawn);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(drawn.rect(), translucent(*m_colour, mode == QIcon::Disabled ? 77 : 255));
        painter.end();
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

private:
    QString m_path;
    const QColor* m_colour;
};

} // namespace

Choice chosen() {
    const QString name = QSettings().value(themeKey).toString();
    return name == choiceNames[1] ? Choice::Dark : name == choiceNames[2] ? Choice::Light : Choice::Desktop;
}

void choose(Choice choice) {
    QSettings().setValue(themeKey, choiceNames.at(static_cast<std::size_t>(choice)));
    apply();
}

void apply() {
    const bool followsLight = isDesktopLight();
    const Look& look =
        (chosen() == Choice::Desktop ? followsLight : chosen() == Choice::Light) ? lightLook : darkLook;
    ink = look.ink;
    dim = look.dim;
    accent = look.accent;
    edited = look.edited;
    warning = look.warning;
    // A style sheet remembers the palette that each widget had.
    qApp->setStyleSheet({});
    QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(look));

    QApplication::setWindowIcon(logo());

    QFile sheet(":/theme.qss");
    if (sheet.open(QFile::ReadOnly))
        qApp->setStyleSheet(QString::fromUtf8(sheet.readAll())
                                .replace("@dim", dim.name())
                                .replace("@edited", edited.name())
                                .replace("@warning", warning.name())
                                .replace("@banner", QColor(look.banner).name()));

    // This comes last, as a new style brings back the system's own fonts for menus and lists.
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.families().value(font.families().size() - 1)});
    font.setPointSizeF(9);
    // Shaping would turn the x of 0x08 into a multiplication sign.
    font.setStyleStrategy(QFont::PreferNoShaping);
    QApplication::setFont(font);
}

QColor translucent(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

QIcon icon(const char* name, const QColor& colour) {
    return QIcon(new ThemedIcon(QString(":/icons/%1.png").arg(name), &colour));
}

QIcon logo() {
    return QIcon(":/icons/camscope.png");
}

QColor colourOf(const LegendEntry& legendEntry) {
    const QColor colour(legendEntry.colour.red, legendEntry.colour.green, legendEntry.colour.blue);
    if (!isLight())
        return colour;
    // All are darkened alike, as colour-blind eyes tell some of them apart by their lightness.
    return legendEntry.colour == hue::white ? ink : colour.darker(130);
}

QBrush brushOf(const LegendEntry& legendEntry) {
    return {colourOf(legendEntry), legendEntry.dashed ? Qt::Dense4Pattern : Qt::SolidPattern};
}

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

void setRole(QLabel& label, const char* role) {
    if (label.property("role") == role)
        return;
    label.setProperty("role", role);
    label.style()->unpolish(&label);
    label.style()->polish(&label);
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

} // namespace camscope::theme
