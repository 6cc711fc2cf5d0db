#pragma once

#include "app/document/document.h"
#include "app/document/playback.h"
#include "app/document/stage.h"
#include "core/model/camera/viewpoint.h"

#include <QSplitter>

class QSettings;
class QTabWidget;

namespace camscope {

struct Actions;

struct SavedView;
class ExplanationPanel;
class LegendBar;
class LensView;
class SourcePanel;
class Timeline;
class TransportBar;
class WorldView;

/// The middle of the window: the two views, the notes beside them and the timeline, kept up with a document.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    Workspace(Document& document, const Actions& actions, QWidget* parent = nullptr);

    void showSource();

    /// The tabs between the views and the timeline.
    QTabWidget& bottomTabs() { return *m_bottomTabs; }

    /// The tabs under the lens view.
    QTabWidget& notes() { return *m_notes; }

    Timeline& timeline() { return *m_timeline; }
    ExplanationPanel& explanation() { return *m_explanation; }

    WorldView& world() { return *m_world; }
    LensView& lens() { return *m_lens; }

    /// Brings the tab that holds `panel` to the front, on the shelf or among the notes.
    void reveal(QWidget* panel);

    /// Gives the notes at least as much height as the lens view.
    void makeRoomForNotes();

    /// `source` is asked for each frame that is drawn. showCompanions() is for when it has news.
    void takeCompanionsFrom(std::function<Companions()> source) { m_companions = std::move(source); }
    void showCompanions();
    Stage stage() const { return {m_document.run(), m_companions()}; }

    /// All of it but the plots.
    SavedView savedView() const;
    void restoreView(const SavedView& view);

    /// Driving stops playback and locks the timeline. Its controls are shown over the world view.
    void setDriving(bool driving);
    void setOverlay(const QStringList& rows);

    void saveLayout(QSettings& settings) const;
    void restoreLayout(const QSettings& settings);
    void resetLayout();

Q_SIGNALS:
    void takeChosen(camscope::TakeIndex take);

    /// Camera B on the frame that has just been drawn, or null.
    void secondShown(const std::shared_ptr<const camscope::FrameSnapshot>& second);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeTimelinePane();
    void connectDocument();
    void connectViewActions();
    void connectPlayActions();
    void connectRangeActions();

    void showRecording(Document::Opening opening);
    void showLegend(const Companions& companions);
    void describeSources();
    void showRun();
    void showSnapshot();
    void showScene();
    void fitTimeline();

    Document& m_document;
    const Actions& m_actions;
    Playback m_playback;
    WorldView* m_world;
    LensView* m_lens;
    LegendBar* m_legend;
    SourcePanel* m_source;
    ExplanationPanel* m_explanation;
    QTabWidget* m_notes;
    QTabWidget* m_bottomTabs;
    Timeline* m_timeline;
    TransportBar* m_transport;
    QSplitter* m_across;
    QSplitter* m_lensAndNotes;
    std::shared_ptr<const Shapes> m_shapes;
    std::function<Companions()> m_companions;
    std::vector<LegendEntry> m_legendEntries;
    bool m_hasSecond = false;
    bool m_isDriving = false;
    std::optional<Style> m_highlight;
    std::optional<Viewpoint> m_awaitedViewpoint;
    QTimer m_sourceRefresh; ///< A growing recording's facts change faster than they can be read.
    int m_fittedTimelineHeight = 0;
    bool m_knowsEyePath = false;
};

} // namespace camscope
