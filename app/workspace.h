#pragma once

#include "camscope/app/playback.h"

#include <QSplitter>

class QSettings;
class QTabWidget;

namespace camscope {

struct Actions;
struct Shapes;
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
    QTabWidget& shelf() { return *m_shelf; }

    /// Driving stops playback and locks the timeline. Its controls are shown over the world view.
    void setDriving(bool driving);
    void setOverlay(const QStringList& rows);

    void saveLayout(QSettings& settings) const;
    void restoreLayout(const QSettings& settings);
    void resetLayout();

private:
    QWidget* makeTimelinePane();
    void connectDocument();
    void connectViewActions();
    void connectPlayActions();
    void connectRangeActions();

    void showRecording();
    void showRun();
    void showMoment();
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
    QTabWidget* m_shelf;
    Timeline* m_timeline;
    TransportBar* m_transport;
    QSplitter* m_across;
    QSplitter* m_lensAndNotes;
    std::shared_ptr<const Shapes> m_shapes;
    int m_fittedTimelineHeight = 0;
    bool m_knowsEyePath = false;
};

} // namespace camscope
