#pragma once

#include "app/document/document.h"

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
    void showOverlays();
    void showLegend(const OverlayRuns& overlays);
    void describeSources();
    void showSnapshot();
    void showScene();

    Document& m_document;
    const Actions& m_actions;
    Workspace& m_workspace;
    SourcePanel* m_source;
    std::shared_ptr<const Shapes> m_shapes;
    std::vector<LegendEntry> m_legendEntries;
    std::optional<Style> m_highlight;
    std::optional<Viewpoint> m_awaitedViewpoint;
    QTimer m_sourceRefresh; ///< A growing recording's properties change faster than they can be read.
    bool m_hasSecond = false;
    bool m_knowsEyePath = false;
};

} // namespace camscope
