#include "widgets/common/welcome_page.h"

#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>

namespace camscope {
namespace {

constexpr int listWidth = 370;
constexpr qsizetype maxRecentFiles = 6;

} // namespace

WelcomePage::WelcomePage(const QList<Entry>& demos, const QList<Entry>& guestDemos,
                         const QStringList& recentFiles, QWidget* parent)
    : QScrollArea(parent) {
    auto* logo = new QLabel;
    logo->setPixmap(theme::icon("camscope").pixmap(48));
    auto* title = new QHBoxLayout;
    title->setSpacing(14);
    title->addWidget(logo);
    title->addWidget(
        new QLabel(tr(
            "<span style='font-size:18pt; font-weight:600'>camscope</span><br>A debugger for game cameras")),
        1);

    auto* browse = new QPushButton(theme::icon("open"), tr("Open a file…"));
    browse->setToolTip(tr("Choose a file to open (Ctrl+O)"));
    connect(browse, &QPushButton::clicked, this, &WelcomePage::browseRequested);
    auto* target = new QFrame;
    target->setObjectName("dropTarget");
    auto* targetRow = new QHBoxLayout(target);
    targetRow->setContentsMargins(24, 24, 24, 24);
    targetRow->addWidget(
        theme::plainLabel(
            tr("Drop a Slippi replay, a session, a trace or a camera log here. Drop two to compare them.")),
        1);
    targetRow->addWidget(browse);

    QList<Entry> recent;
    for (const QString& path : recentFiles.mid(0, maxRecentFiles)) {
        const QFileInfo file(path);
        recent.append(
            {path, file.fileName(), fontMetrics().elidedText(file.path(), Qt::ElideMiddle, listWidth - 20)});
    }
    auto* lists = new QHBoxLayout;
    lists->setSpacing(32);
    lists->addLayout(makeList(tr("Demos"), demos));
    lists->addLayout(makeList(tr("Demos of the emulator"), guestDemos));
    lists->addLayout(makeList(tr("Recent files"), recent));

    auto* column = new QVBoxLayout;
    column->setSpacing(20);
    column->addStretch(2);
    column->addLayout(title);
    column->addWidget(target);
    column->addLayout(lists);
    column->addStretch(3);
    auto* content = new QWidget;
    auto* page = new QHBoxLayout(content);
    page->addStretch();
    page->addLayout(column);
    page->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
}

QVBoxLayout* WelcomePage::makeList(const QString& heading, const QList<Entry>& entries) {
    auto* list = new QVBoxLayout;
    list->setSpacing(2);
    list->addStrut(listWidth);
    list->addWidget(theme::plainLabel(heading, "heading"));
    if (entries.isEmpty())
        list->addWidget(theme::plainLabel(tr("None yet"), "dim"));
    for (const Entry& entry : entries) {
        auto* button = new QPushButton(
            fontMetrics().elidedText(entry.title, Qt::ElideMiddle, listWidth).replace('&', "&&"));
        button->setObjectName("welcomeEntry");
        button->setCursor(Qt::PointingHandCursor);
        button->setToolTip(theme::plainToolTip(entry.location));
        connect(button, &QPushButton::clicked, this, [this, entry] { Q_EMIT chosen(entry.location); });
        QLabel* detail = theme::plainLabel(entry.detail, "dim");
        detail->setWordWrap(true);
        detail->setFixedWidth(listWidth);
        list->addSpacing(6);
        list->addWidget(button, 0, Qt::AlignLeft);
        list->addWidget(detail);
    }
    list->addStretch();
    return list;
}

} // namespace camscope
