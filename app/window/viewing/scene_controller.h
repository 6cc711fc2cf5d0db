#pragma once

#include "app/document/document.h"
#include "app/window/viewing/scene_legend.h"
#include "core/model/level/level.h"
#include "scenes/lens_pair.h"

namespace camscope {

struct Actions;
class SourcePanel;
class Workspace;

/// Draws the cursor's frame in the world and lens views, with the legend and the Source and Why tabs.
class SceneController : public QObject {
    Q_OBJECT

public:
    SceneController(Document& document, const Actions& actions, Workspace& workspace);

private:
    void connectDocument();
    void connectActions();
    void storeView(SavedView& view) const;
    void restoreView(const SavedView& view);
    void showRecording(Opening opening);
    void showLayers();
    void followLevels();
    void showOverlays();
    void describeSources();
    void showSnapshot();
    void showLenses(const Scene& scene);
    void showScene();

    Document& m_document;
    const Actions& m_actions;
    Workspace& m_workspace;
    SourcePanel* m_source;
    std::shared_ptr<const Shapes> m_shapes;
    OverlayRuns m_overlays;
    std::shared_ptr<const FrameSnapshot> m_other; ///< For the second lens, while one is asked for.
    std::shared_ptr<const EyePath> m_path;
    SceneLegend m_legend;
    LensPair::Mode m_shownMode = LensPair::Mode::Own;
    std::optional<Style> m_highlight;
    Levels m_levels;
    std::optional<LevelHit> m_levelPick;
    std::optional<Viewpoint> m_awaitedViewpoint;
    QTimer m_sourceRefresh; ///< A growing recording's properties change faster than they can be read.
    bool m_knowsEyePath = false;
    JobSlot m_tracing;
};

} // namespace camscope
