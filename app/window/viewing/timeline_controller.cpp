#include "app/window/viewing/timeline_controller.h"

#include "app/window/actions.h"
#include "app/window/workspace.h"
#include "widgets/common/theme.h"
#include "widgets/timeline/timeline.h"
#include "widgets/timeline/transport_bar.h"

#include <QAction>

namespace camscope {

TimelineController::TimelineController(Document& document, const Actions& actions, Workspace& workspace)
    : m_document(document), m_view(document.view()), m_workspace(workspace), m_playback(document),
      m_loop(actions.loop) {
    Timeline* timeline = &workspace.timeline();
    connect(timeline, &Timeline::picked, &m_view, &ViewState::select);
    connect(timeline, &Timeline::scrubbed, &m_view, &ViewState::setCursor);
    connect(timeline, &Timeline::rangeChosen, &m_view, &ViewState::setRange);
    connect(&workspace.transport(), &TransportBar::frameEntered, &m_view, &ViewState::setCursor);
    // Queued, since the chooser is filled in anew as a result.
    connect(&workspace.transport(), &TransportBar::takeChosen, &document, &Document::showTake,
            Qt::QueuedConnection);
    connect(actions.zoomIn, &QAction::triggered, timeline, [timeline] { timeline->zoom(2); });
    connect(actions.zoomOut, &QAction::triggered, timeline, [timeline] { timeline->zoom(0.5); });
    connect(actions.zoomAll, &QAction::triggered, timeline, &Timeline::zoomToAll);
    connectDocument();
    connectPlayActions(actions);
    connectRangeActions(actions);
}

void TimelineController::connectDocument() {
    Timeline* timeline = &m_workspace.timeline();
    TransportBar* transport = &m_workspace.transport();
    const ActiveRun* active = &m_document.active();
    connect(active, &ActiveRun::restarted, this, [=, this](Opening opening) {
        transport->setRecording(m_document.recording());
        if (std::exchange(m_drivenLanes, std::nullopt) || opening == Opening::Fresh)
            timeline->zoomToAll();
    });
    connect(active, &ActiveRun::extended, this,
            [=, this] { transport->setRecording(m_document.recording()); });
    connect(active, &ActiveRun::advanced, this, [=, this] {
        if (m_document.isDriving())
            return;
        timeline->setRun(m_document.run());
        m_workspace.fit();
    });
    connect(&m_document, &Document::changed, this, [this] {
        if (m_document.isDriving())
            m_playback.setPlaying(false);
    });
    connect(active, &ActiveRun::snapshotChanged, this, &TimelineController::followDrive);
    connect(&m_view, &ViewState::cursorMoved, timeline, &Timeline::setFrame);
    connect(&m_view, &ViewState::cursorMoved, transport, &TransportBar::setFrame);
    connect(&m_view, &ViewState::rangeChanged, timeline, &Timeline::setRange);
    connect(&m_view, &ViewState::rangeChanged, transport, &TransportBar::setRange);
    connect(&m_view, &ViewState::selectionChanged, timeline, &Timeline::setSelection);
    connect(&m_view, &ViewState::storing, this,
            [=](SavedView& view) { view.timeline = timeline->zoomedFrames(); });
    connect(&m_view, &ViewState::restored, this, [=](const SavedView& view) {
        if (view.timeline)
            timeline->zoomTo(*view.timeline);
    });
}

void TimelineController::followDrive() {
    if (!m_document.isDriving())
        return;
    const FrameSnapshot& snapshot = *m_document.snapshot();
    if (!m_drivenLanes) {
        m_drivenLanes = m_document.run().lanes();
        for (Lane& lane : *m_drivenLanes)
            lane.forgetFrom(snapshot.frame);
    }
    for (Lane& lane : *m_drivenLanes)
        lane.extend(snapshot.frame, snapshot.camera().mark(lane, snapshot.after));
    m_workspace.timeline().setDrive(*m_drivenLanes, snapshot.frame);
    m_workspace.transport().setDrivenFrame(snapshot.frame);
}

void TimelineController::playInALoop() {
    m_loop->setChecked(true);
    m_playback.setPlaying(true);
}

void TimelineController::connectPlayActions(const Actions& actions) {
    TransportBar* transport = &m_workspace.transport();
    connect(actions.play, &QAction::triggered, this,
            [this] { m_playback.setPlaying(!m_playback.isPlaying()); });
    connect(&m_playback, &Playback::playingChanged, this,
            [&actions](bool playing) { actions.play->setIcon(theme::icon(playing ? "pause" : "play")); });
    connect(transport, &TransportBar::speedChosen, &m_playback, &Playback::setSpeed);
    connect(actions.slower, &QAction::triggered, transport, [transport] { transport->stepSpeed(-1); });
    connect(actions.faster, &QAction::triggered, transport, [transport] { transport->stepSpeed(1); });
    connect(actions.goToFrame, &QAction::triggered, transport, &TransportBar::askForFrame);

    const auto movesBy = [this](QAction* action, FrameIndex frames, int seconds) {
        connect(action, &QAction::triggered, this, [this, frames, seconds] {
            m_playback.setPlaying(false);
            m_view.setCursor(m_document.run().timebase().frameAfter(m_view.cursor(), seconds) + frames);
        });
    };
    movesBy(actions.previous, -1, 0);
    movesBy(actions.next, 1, 0);
    movesBy(actions.secondBack, 0, -1);
    movesBy(actions.secondOn, 0, 1);
    movesBy(actions.first, -maxFrameCount, 0);
    movesBy(actions.last, maxFrameCount, 0);
}

void TimelineController::connectRangeActions(const Actions& actions) {
    connect(actions.loop, &QAction::toggled, &m_playback, &Playback::setLooping);
    connect(actions.clearRange, &QAction::triggered, this, [this] { m_view.setRange(std::nullopt); });
    connect(actions.rangeStart, &QAction::triggered, this, [this] {
        const FrameIndex here = m_view.cursor();
        const auto range = m_view.range();
        m_view.setRange(FrameRange{
            here, range && range->last >= here ? range->last : m_document.recording().frameCount - 1});
    });
    connect(actions.rangeEnd, &QAction::triggered, this, [this] {
        const FrameIndex here = m_view.cursor();
        const auto range = m_view.range();
        m_view.setRange(FrameRange{range && range->first <= here ? range->first : 0, here});
    });
}

} // namespace camscope
