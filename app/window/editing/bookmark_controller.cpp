#include "app/window/editing/bookmark_controller.h"

#include "app/document/document.h"
#include "app/window/actions.h"
#include "app/window/workspace.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/record_list.h"
#include "widgets/timeline/timeline.h"

#include <QAction>

namespace camscope {
namespace {

constexpr int noteColumn = 1;

} // namespace

BookmarkController::BookmarkController(Document& document, const Actions& actions, Workspace& workspace)
    : m_document(document), m_workspace(workspace),
      m_list(new RecordList(
          {{tr("Click to go to this frame")}, {tr("Double-click to change the note"), true, true}},
          tr("Press B to bookmark the cursor's frame and write a note."))) {
    m_list->setObjectName("bookmarks");
    m_list->setAccessibleName(tr("Bookmarks"));
    m_list->setTextElideMode(Qt::ElideRight);
    m_list->addAction(actions.addBookmark);
    workspace.addPanel(
        m_list, {"bookmarks", tr("Bookmarks"), tr("Frames with your notes (B adds one)"), PanelArea::Bottom});
    connect(&document, &Document::changed, this, &BookmarkController::showBookmarks);
    connect(actions.addBookmark, &QAction::triggered, this, &BookmarkController::addAtCursor);
    connect(actions.nextBookmark, &QAction::triggered, this, [this] { goToNearest(true); });
    connect(actions.previousBookmark, &QAction::triggered, this, [this] { goToNearest(false); });

    connect(m_list, &RecordList::chosen, this, [this](std::size_t row) {
        m_document.view().setCursor(m_document.contents().bookmarks.at(row).frame);
    });
    connect(m_list, &RecordList::typed, this, [this](std::size_t row, int /*column*/, const QString& text) {
        m_document.change(tr("Write a Note"),
                          [&](Contents& contents) { contents.bookmarks.at(row).note = text.toStdString(); });
    });
    connect(m_list, &RecordList::removalRequested, this, [this](std::size_t row) {
        m_document.change(tr("Remove a Bookmark"), [&](Contents& contents) {
            contents.bookmarks.erase(contents.bookmarks.begin() + static_cast<std::ptrdiff_t>(row));
        });
    });
}

void BookmarkController::showBookmarks() {
    std::vector<RecordList::Row> rows;
    for (const Bookmark& bookmark : m_document.contents().bookmarks) {
        const Recording& recording = m_document.recording();
        const QString frame = QString::number(recording.numberOf(bookmark.frame));
        rows.push_back({{bookmark.frame < recording.frameCount ? frame : tr("%1, past the end").arg(frame),
                         toQt(bookmark.note)}});
    }
    m_list->setRows(std::move(rows));
    m_workspace.timeline().setBookmarks(m_document.contents().bookmarks);
}

void BookmarkController::addAtCursor() {
    const FrameIndex frame = m_document.view().cursor();
    const std::vector<Bookmark>& bookmarks = m_document.contents().bookmarks;
    const auto row = std::ranges::lower_bound(bookmarks, frame, {}, &Bookmark::frame) - bookmarks.begin();
    if (row == std::ssize(bookmarks) || bookmarks[row].frame != frame)
        m_document.change(tr("Add a Bookmark"), [&](Contents& contents) {
            contents.bookmarks.insert(contents.bookmarks.begin() + row, {frame, {}});
        });
    m_workspace.reveal(m_list);
    m_list->typeInto(row, noteColumn);
}

void BookmarkController::goToNearest(bool forward) {
    const std::vector<Bookmark>& bookmarks = m_document.contents().bookmarks;
    const auto next = std::ranges::lower_bound(bookmarks, m_document.view().cursor() + (forward ? 1 : 0), {},
                                               &Bookmark::frame);
    if (next == (forward ? bookmarks.end() : bookmarks.begin()))
        return;
    const auto row = static_cast<std::size_t>(next - bookmarks.begin()) - (forward ? 0 : 1);
    m_document.view().setCursor(bookmarks[row].frame);
    m_list->choose(row);
}

} // namespace camscope
