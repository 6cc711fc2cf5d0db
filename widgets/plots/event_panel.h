#pragma once

#include "camscope/model/recording.h"
#include "core/model/run/event.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace camscope {

class EventModel;

/// A list of events, or of the frames that an expression finds.
class EventPanel : public QWidget {
    Q_OBJECT

public:
    explicit EventPanel(QWidget* parent = nullptr);

    /// What is searched, and whose frame numbers are shown. It may be null.
    void setRecording(RecordingPtr recording);

    /// They must be in the order of their first frames.
    void setEvents(EventList events);
    void setFrame(FrameIndex frame);

    void focusSearch();
    void clearFilters();

    /// Chooses the next or the previous in time, of those that are listed.
    void chooseNeighbour(bool isLater);

    bool eventFilter(QObject* watched, QEvent* event) override;

Q_SIGNALS:
    void chosen(camscope::FrameIndex frame, std::optional<camscope::GroupId> owner);
    void rangeChosen(camscope::FrameRange frames);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    bool isSearching() const;
    std::optional<EventKind> wantedKind() const;

    void listKinds();
    void refresh();
    void showEvents();
    void showMatches();
    void showRows(const EventList& events, std::optional<EventKind> kind);
    void say(const QString& text, bool isError = false);
    void revealCursor();
    void choose(int row);
    void chooseNextMatch();
    void showMenu(QPoint at);

    RecordingPtr m_recording;
    EventList m_events;
    EventList m_matches;
    QTimer m_typingPause;
    EventModel* m_model;
    QLineEdit* m_search;
    QComboBox* m_kinds;
    QLabel* m_message;
    QTableView* m_table;
};

} // namespace camscope
