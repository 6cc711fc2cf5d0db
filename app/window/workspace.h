#pragma once

#include <QSplitter>

class QSettings;
class QTabWidget;

namespace camscope {

struct Actions;
class ExplanationPanel;
class Inspector;
class LegendBar;
class LensView;
class Timeline;
class TransportBar;
class WorldView;

/// Lays out the middle of the window, and holds the widgets that several controllers draw on.
/// It knows nothing of the document.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    explicit Workspace(const Actions& actions);

    WorldView& world() { return *m_world; }
    LensView& lens() { return *m_lens; }
    LegendBar& legend() { return *m_legend; }
    ExplanationPanel& explanation() { return *m_explanation; }
    Timeline& timeline() { return *m_timeline; }
    TransportBar& transport() { return *m_transport; }

    /// The window gives it a parent, beside the workspace.
    Inspector& inspector() { return *m_inspector; }

    /// The tabs between the views and the timeline, and those under the lens view.
    QTabWidget& bottomTabs() { return *m_bottomTabs; }
    QTabWidget& notes() { return *m_notes; }

    /// Brings the tab that holds `panel` to the front.
    void reveal(QWidget* panel);

    /// Gives the notes at least as much height as the lens view.
    void makeRoomForNotes();

    /// Gives the timeline the height that its lanes need, if their number has changed.
    void fitTimeline();

    /// Hides or locks all but the views.
    void setDriving(bool driving);

    void saveLayout(QSettings& settings) const;
    void restoreLayout(const QSettings& settings);
    void resetLayout();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeTimelinePane();
    void connectActions();
    void fitBottomTabs();

    const Actions& m_actions;
    WorldView* m_world;
    LensView* m_lens;
    LegendBar* m_legend;
    ExplanationPanel* m_explanation;
    Inspector* m_inspector;
    QTabWidget* m_notes;
    QTabWidget* m_bottomTabs;
    Timeline* m_timeline;
    TransportBar* m_transport;
    QSplitter* m_across;
    QSplitter* m_lensAndNotes;
    int m_fittedTimelineHeight = 0;
};

} // namespace camscope
