#include "widgets/dialogs/manual_viewer.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QDirIterator>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBlock>

namespace camscope {
namespace {

constexpr int manualWidth = 900;

QString pageText(const QString& path) {
    QFile file(path);
    return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// A list of links to the pages under `folder`, by their titles.
QString pagesIn(const QString& folder) {
    QStringList links;
    for (QDirIterator pages(folder, {"*.md"}, QDir::Files, QDirIterator::Subdirectories); pages.hasNext();) {
        const QString path = pages.next();
        links << QString("- [%1](qrc%2)\n").arg(pageText(path).section('\n', 0, 0).mid(2), path);
    }
    links.sort(Qt::CaseInsensitive);
    return links.join(QString());
}

} // namespace

ManualViewer::ManualViewer(QWidget* parent) : QTextBrowser(parent) {
    setWindowFlag(Qt::Window);
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("camscope Manual"));
    setOpenLinks(false);
    QFont reading = font();
    reading.setPointSizeF(10.5);
    setFont(reading);
    resize(QSize(manualWidth, 820).boundedTo(screen()->availableSize() - QSize(40, 60)));
    connect(this, &QTextBrowser::anchorClicked, this, &ManualViewer::follow);
    connect(new QShortcut(QKeySequence::Cancel, this), &QShortcut::activated, this, &QWidget::close);
    showContents();
}

QVariant ManualViewer::loadResource(int type, const QUrl& name) {
    if (type != QTextDocument::ImageResource)
        return {};
    const QImage picture(':' + m_page.resolved(name).path());
    return picture.scaledToWidth(std::min(picture.width(), manualWidth - 80), Qt::SmoothTransformation);
}

void ManualViewer::follow(const QUrl& link) {
    const QUrl target = m_page.resolved(link);
    if (target.scheme().startsWith("http"))
        QDesktopServices::openUrl(target);
    else if (target.path() == "/docs")
        showContents();
    else if (QFile::exists(':' + target.path()))
        showPage(target);
}

void ManualViewer::showContents() {
    setMarkdown(tr("# The camscope manual\n\nStart with [the window](qrc:/docs/guide/window.md).\n\n## "
                   "Guides\n\n%1\n## Reference\n\n%2")
                    .arg(pagesIn(":/docs/guide"), pagesIn(":/docs/reference")));
    document()->setDocumentMargin(20);
}

void ManualViewer::showPage(const QUrl& page) {
    m_page = page;
    setMarkdown(tr("[Contents](qrc:/docs)\n\n") + pageText(':' + page.path()));
    document()->setDocumentMargin(20);
    scrollToHeading(page.fragment());
}

void ManualViewer::scrollToHeading(const QString& anchor) {
    static const QRegularExpression dropped(R"([^\w -])");
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().remove(dropped).replace(' ', '-') == anchor) {
            // Asking for its size lays out the whole page, which gives the scroll bar its range.
            verticalScrollBar()->setMaximum(qRound(document()->size().height()));
            verticalScrollBar()->setValue(
                qRound(document()->documentLayout()->blockBoundingRect(block).top()));
            return;
        }
    }
}

} // namespace camscope
