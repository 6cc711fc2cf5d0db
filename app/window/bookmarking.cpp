#include "app/window/bookmarking.h"

#include "app/document/document.h"
#include "app/window/actions.h"
#include "widgets/common/record_list.h"
#include "widgets/common/theme.h"
#include "widgets/timeline/timeline.h"

#include <QAction>

namespace camscope {
namespace {

constexpr int noteColumn = 1;

} // namespace

Bookmarking::Bookmarking(Document& document, const Actions& actions, Timeline& timeline)
    : m_document(document), m_timeline(timeline),
      m_list(new RecordList(
          {{tr("Click to go to this frame")}, {tr("Double-click to change the note"), true, true}},
          tr("Press B to bookmark the cursor's frame and write a note."))) {
    m_list->setObjectName("bookmarks");
    m_list->setAccessibleName(tr("Bookmarks"));
    m_list->setTextElideMode(Qt::ElideRight);
    connect(&document, &Document::workChanged, this, &Bookmarking::showWork);
    connect(actions.addBookmark, &QAction::triggered, this, &Bookmarking::addAtCursor);
    connect(actions.nextBookmark, &QAction::triggered, this, [this] { goToNearest(true); });
    connect(actions.previousBookmark, &QAction::triggered, this, [this] { goToNearest(false); });

    connect(m_list, &RecordList::chosen, this,
            [this](std::size_t row) { m_document.setCursor(m_document.work().bookmarks.at(row).frame); });
    connect(m_list, &RecordList::typed, this, [this](std::size_t row, int /*column*/, const QString& text) {
        Work work = m_document.work();
        work.bookmarks.at(row).note = text.toStdString();
        m_document.change(std::move(work), tr("Write a Note"));
    });
    connect(m_list, &RecordList::removalRequested, this, [this](std::size_t row) {
        Work work = m_document.work();
        work.bookmarks.erase(work.bookmarks.begin() + static_cast<std::ptrdiff_t>(row));
        m_document.change(std::move(work), tr("Remove a Bookmark"));
    });
}

QWidget* Bookmarking::panel() const {
    return m_list;
}

void Bookmarking::showWork() {
    std::vector<RecordList::Row> rows;
    for (const Bookmark& bookmark : m_document.work().bookmarks)
        rows.push_back(
            {{QString::number(m_document.recording().numberOf(bookmark.frame)), toQt(bookmark.note)}});
    m_list->setRows(std::move(rows));
    m_timeline.setBookmarks(m_document.work().bookmarks);
}

void Bookmarking::addAtCursor() {
    const FrameIndex frame = m_document.cursor();
    Work work = m_document.work();
    auto place = std::ranges::lower_bound(work.bookmarks, frame, {}, &Bookmark::frame);
    if (place == work.bookmarks.end() || place->frame != frame)
        place = work.bookmarks.insert(place, {frame, {}});
    const auto row = static_cast<std::size_t>(place - work.bookmarks.begin());
    m_document.change(std::move(work), tr("Add a Bookmark"));
    Q_EMIT panelNeeded();
    m_list->typeInto(row, noteColumn);
}

void Bookmarking::goToNearest(bool forward) {
    const std::vector<Bookmark>& bookmarks = m_document.work().bookmarks;
    const auto next =
        std::ranges::lower_bound(bookmarks, m_document.cursor() + (forward ? 1 : 0), {}, &Bookmark::frame);
    if (next == (forward ? bookmarks.end() : bookmarks.begin()))
        return;
    const auto row = static_cast<std::size_t>(next - bookmarks.begin()) - (forward ? 0 : 1);
    m_document.setCursor(bookmarks[row].frame);
    m_list->choose(row);
}

} // namespace camscope
