#pragma once

#include "app/document/document.h"
#include "app/document/playback.h"

class QAction;

namespace camscope {

struct Actions;
class Workspace;

/// Moves through time: the timeline's lanes, the transport bar, playback and the selected range.
class TimelineController : public QObject {
    Q_OBJECT

public:
    TimelineController(Document& document, const Actions& actions, Workspace& workspace);

    void playInALoop();

private:
    void followDrive();
    void connectDocument();
    void connectPlayActions(const Actions& actions);
    void connectRangeActions(const Actions& actions);

    Document& m_document;
    ViewState& m_view;
    Workspace& m_workspace;
    Playback m_playback;
    QAction* m_loop;
    std::optional<std::vector<Lane>> m_drivenLanes; ///< While driving.
};

} // namespace camscope
