#pragma once

#include <QObject>

namespace camscope {

struct Actions;
class Document;
class RecordList;
class Workspace;

/// Shows the bookmarks as a list and on the timeline's ruler, and adds, annotates and visits them.
class BookmarkController : public QObject {
    Q_OBJECT

public:
    BookmarkController(Document& document, const Actions& actions, Workspace& workspace);

private:
    void showBookmarks();
    void addAtCursor();
    void goToNearest(bool forward);

    Document& m_document;
    Workspace& m_workspace;
    RecordList* m_list;
};

} // namespace camscope
