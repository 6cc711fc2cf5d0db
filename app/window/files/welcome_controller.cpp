#include "app/window/files/welcome_controller.h"

#include "app/render/thumbnail.h"
#include "app/window/actions.h"
#include "app/window/files/recent_files.h"
#include "widgets/common/qt_text.h"
#include "widgets/layout/welcome_page.h"

#include <QAction>
#include <QStackedWidget>

namespace camscope {

WelcomeController::WelcomeController(Document& document, const Actions& actions, QStackedWidget& pages)
    : m_drawing(document.jobs()) {
    const std::vector<DemoInfo> demos = allDemos();
    QList<WelcomePage::Demo> cards;
    for (const DemoInfo& demo : demos)
        cards.append({toQt(demo.location), toQt(demo.title), toQt(demo.watch)});
    auto* page = new WelcomePage(cards, recent_files::list());
    pages.addWidget(page);
    connect(page, &WelcomePage::chosen, this, &WelcomeController::chosen);
    connect(page, &WelcomePage::browseRequested, actions.open, &QAction::trigger);
    connect(&document, &Document::opened, &m_drawing, &JobSlot::cancel);

    // Not at once, since a file that was named at the start is about to take the page's place.
    QTimer::singleShot(100, this, [this, &document, demos, page] {
        if (document.isOpen())
            return;
        m_drawing.start({}, [demos, page](const Job& job) {
            for (qsizetype i = 0; i < std::ssize(demos) && !job.stop.stop_requested(); ++i)
                job.post([=, picture = thumbnailOf(demos[i], WelcomePage::pictureSize)] {
                    page->setPicture(i, picture);
                });
            return [] {};
        });
    });
}

} // namespace camscope
