#include "widgets/layout/welcome_page.h"

#include "widgets/common/theme.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace camscope {
namespace {

constexpr int introductionWidth = 340;
constexpr int cardsInARow = 4;
constexpr qsizetype maxRecentFiles = 5;

QLabel* wrappedLabel(const QString& text, const char* role = "") {
    QLabel* label = theme::plainLabel(text, role);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignTop);
    return label;
}

} // namespace

WelcomePage::WelcomePage(const QList<Demo>& demos, const QStringList& recentFiles, QWidget* parent)
    : QScrollArea(parent) {
    auto* cards = new QGridLayout;
    cards->setSpacing(12);
    cards->addWidget(theme::plainLabel(tr("Or try a demo"), "heading"), 0, 0, 1, cardsInARow);
    for (int i = 0; i < demos.size(); ++i)
        cards->addWidget(makeCard(demos[i]), 1 + i / cardsInARow, i % cardsInARow);
    cards->setRowStretch(cards->rowCount(), 1);

    auto* content = new QWidget;
    auto* page = new QGridLayout(content);
    page->addWidget(makeIntroduction(recentFiles), 1, 1);
    page->setColumnMinimumWidth(2, 28);
    page->addLayout(cards, 1, 3);
    page->setColumnStretch(0, 1);
    page->setColumnStretch(4, 1);
    page->setRowStretch(0, 2);
    page->setRowStretch(2, 3);
    setWidget(content);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
}

void WelcomePage::setPicture(qsizetype demo, const QImage& picture) {
    m_pictures.at(demo)->setPixmap(QPixmap::fromImage(picture));
}

QWidget* WelcomePage::makeIntroduction(const QStringList& recentFiles) {
    auto* logo = new QLabel;
    logo->setPixmap(theme::logo().pixmap(48));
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
    targetRow->setContentsMargins(16, 18, 16, 18);
    targetRow->addWidget(browse);
    targetRow->addWidget(theme::plainLabel(tr("or drop one here"), "dim"), 1);

    auto* introduction = new QWidget;
    introduction->setFixedWidth(introductionWidth);
    auto* column = new QVBoxLayout(introduction);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(title);
    column->addSpacing(14);
    column->addWidget(target);
    const auto addSection = [&](const QString& heading) {
        column->addSpacing(14);
        column->addWidget(theme::plainLabel(heading, "heading"));
    };
    for (const auto& [who, what] :
         {std::pair(tr("Building a camera?"),
                    tr("Open whatever your engine printed about it, and see where it jumps or shakes.")),
          {tr("Porting or decompiling a game?"),
           tr("Drop two logs at once, and land on the first frame and field that differ.")},
          {tr("Modding Melee?"),
           tr("Open a Slippi replay, drag the camera's bounds, and see the match reframed.")}}) {
        addSection(who);
        column->addWidget(wrappedLabel(what, "dim"));
    }
    if (!recentFiles.isEmpty())
        addSection(tr("Recent files"));
    for (const QString& path : recentFiles.mid(0, maxRecentFiles)) {
        auto* button =
            new QPushButton(fontMetrics()
                                .elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, introductionWidth)
                                .replace('&', "&&"));
        button->setObjectName("welcomeEntry");
        button->setCursor(Qt::PointingHandCursor);
        button->setToolTip(theme::plainToolTip(path));
        connect(button, &QPushButton::clicked, this, [this, path] { Q_EMIT chosen(path); });
        column->addWidget(button, 0, Qt::AlignLeft);
    }
    column->addStretch();
    return introduction;
}

QWidget* WelcomePage::makeCard(const Demo& demo) {
    constexpr int margin = 4;
    auto* card = new QPushButton;
    card->setObjectName("demoCard");
    card->setAccessibleName(demo.title);
    card->setCursor(Qt::PointingHandCursor);
    card->setToolTip(theme::plainToolTip(demo.detail));
    card->setFixedSize(pictureSize + QSize(2 * margin, 3 * margin + 2 * fontMetrics().lineSpacing() + 4));
    connect(card, &QPushButton::clicked, this, [this, location = demo.location] { Q_EMIT chosen(location); });

    QLabel* picture = m_pictures.emplace_back(new QLabel);
    picture->setFixedSize(pictureSize);
    picture->setScaledContents(true);
    QLabel* title = wrappedLabel(demo.title);
    title->setIndent(margin);
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(margin, margin, margin, 0);
    column->setSpacing(0);
    column->addWidget(picture);
    column->addWidget(title, 1);
    return card;
}

} // namespace camscope
