#include "widgets/common/theme.h"

#include <QApplication>
#include <QFile>
#include <QLabel>
#include <QPainter>
#include <QSvgRenderer>

QString camscope::hexOf(std::uint32_t number, int digits) {
    return QString("%1").arg(number, digits, 16, QChar('0')).toUpper();
}

std::string camscope::toPath(const QString& name) {
    return QFile::encodeName(name).toStdString();
}

namespace camscope::theme {

void apply() {
    QApplication::setStyle("Fusion");

    QPalette palette(QColor(0x2A, 0x30, 0x3A), QColor(0x20, 0x24, 0x2C));
    palette.setColor(QPalette::Base, QColor(0x18, 0x1B, 0x21));
    palette.setColor(QPalette::AlternateBase, QColor(0x1D, 0x21, 0x28));
    palette.setColor(QPalette::Dark, QColor(0x0E, 0x10, 0x14));
    palette.setColor(QPalette::Midlight, QColor(0x32, 0x39, 0x45));
    palette.setColor(QPalette::Light, QColor(0x45, 0x4E, 0x5D));
    palette.setColor(QPalette::Highlight, QColor(0x2F, 0x4A, 0x70));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, accent);
    palette.setColor(QPalette::PlaceholderText, dim);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, ink);
        palette.setColor(QPalette::Disabled, role, dim.darker(130));
    }
    QApplication::setPalette(palette);

    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    font.setPointSizeF(9);
    // Shaping would turn the x of 0x08 into a multiplication sign.
    font.setStyleStrategy(QFont::PreferNoShaping);
    QApplication::setFont(font);
    QApplication::setWindowIcon(icon("camscope"));

    QFile sheet(":/theme.qss");
    if (sheet.open(QFile::ReadOnly))
        qApp->setStyleSheet(QString::fromUtf8(sheet.readAll()));
}

QIcon icon(const char* name) {
    QSvgRenderer renderer(QString(":/icons/%1.svg").arg(name));
    QIcon icon;
    for (const int size : {18, 36, 96}) {
        for (const QIcon::Mode mode : {QIcon::Normal, QIcon::Disabled}) {
            QPixmap pixmap(size, size);
            pixmap.fill(Qt::transparent);
            QPainter painter(&pixmap);
            renderer.render(&painter);
            if (mode == QIcon::Disabled) {
                painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
                painter.fillRect(pixmap.rect(), QColor(0, 0, 0, 80));
            }
            painter.end();
            icon.addPixmap(pixmap, mode);
        }
    }
    return icon;
}

QColor colourOf(const LegendEntry& legendEntry) {
    return {legendEntry.colour.red, legendEntry.colour.green, legendEntry.colour.blue};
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

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

} // namespace camscope::theme
