#pragma once

#include "widgets/layout/panel_set.h"

#include <QSplitter>

#include <set>

namespace camscope {

struct Actions;
class ExplanationPanel;
class HintLine;
class Inspector;
class LegendBar;
class LensPair;
class SourceList;
class Timeline;
class TransportBar;
class WorldView;

/// Lays out the views, the timeline and the panels round them, and holds the widgets that several controllers
/// draw on. It knows nothing of the document.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    /// Each remembers what the user has moved, closed and resized in it.
    enum class Layout : std::uint8_t { Watching, Tuning, Comparing, Debugging };

    explicit Workspace(const Actions& actions);

    WorldView& world() { return *m_world; }
    LensPair& lenses() { return *m_lenses; }
    LegendBar& legend() { return *m_legend; }
    HintLine& hint() { return *m_hint; }
    ExplanationPanel& explanation() { return *m_explanation; }
    Timeline& timeline() { return *m_timeline; }
    TransportBar& transport() { return *m_transport; }
    Inspector& inspector() { return *m_inspector; }
    SourceList& sources() { return *m_sources; }

    /// These are as PanelSet's.
    void addPanel(QWidget* panel, PanelInfo info) { m_panels->add(panel, std::move(info)); }
    void setTitle(const QWidget* panel, const QString& title) { m_panels->setTitle(panel, title); }
    void setOffered(const QWidget* panel, bool isOffered) { m_panels->setOffered(panel, isOffered); }

    /// Brings `panel` into view, whatever was hiding it.
    void reveal(QWidget* panel);

    void switchTo(Layout layout);
    void saveLayout() const;

    /// Shares out the room wherever the user has not. Call it when a panel or the timeline needs another
    /// size.
    void fit();

    /// Hides or locks all but the views.
    void setDriving(bool driving);

    /// Whether `position`, in this widget, is over the column that the sources are in.
    bool isOverSources(QPoint position) const;

    bool eventFilter(QObject* watched, QEvent* event) override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeCentre();
    QWidget* makeRightColumn();
    void connectActions();
    QString settingsGroup() const;
    void loadLayout();
    void toggleMaximised(QWidget* part);
    void maximiseUnderPointer();
    void updateVisibility();
    void fitHeights();

    const Actions& m_actions;
    PanelSet* m_panels;
    WorldView* m_world;
    LensPair* m_lenses;
    LegendBar* m_legend;
    HintLine* m_hint;
    ExplanationPanel* m_explanation;
    Inspector* m_inspector;
    SourceList* m_sources;
    Timeline* m_timeline;
    TransportBar* m_transport;

    QWidget* m_worldPane = nullptr;
    QWidget* m_lensPane = nullptr;
    QWidget* m_sourcesPane = nullptr;
    QWidget* m_centre = nullptr;
    QWidget* m_rightColumn = nullptr;
    QSplitter* m_views; ///< The world and the lens.
    QSplitter* m_rows;  ///< The views, the bottom tabs and the timeline.
    QSplitter* m_rightTabs;

    std::optional<Layout> m_layout;
    std::set<const QSplitter*> m_dragged; ///< Those whose sizes are the user's.
    QWidget* m_maximised = nullptr;
    bool m_isDriving = false;
};

} // namespace camscope
