#pragma once

#include <QObject>

namespace camscope {

struct Actions;
class Document;
class RecordList;
class Timeline;

/// Shows the bookmarks as a list and on the timeline's ruler, and adds, annotates and visits them.
class Bookmarking : public QObject {
    Q_OBJECT

public:
    Bookmarking(Document& document, const Actions& actions, Timeline& timeline);

    /// The caller gives it a parent.
    QWidget* panel() const;

Q_SIGNALS:
    /// The user is about to type a note.
    void panelNeeded();

private:
    void showWork();
    void addAtCursor();
    void goToNearest(bool forward);

    Document& m_document;
    Timeline& m_timeline;
    RecordList* m_list;
};

} // namespace camscope
