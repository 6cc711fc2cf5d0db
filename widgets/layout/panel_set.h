#pragma once

#include "widgets/layout/panel_tabs.h"

#include <QObject>
#include <QVariantMap>

#include <array>

class QAction;
class QMenu;

namespace camscope {

enum class PanelArea : std::uint8_t { Left, Side, Notes, Bottom };

struct PanelInfo {
    QString id; ///< In the settings.
    QString title;
    QString toolTip{};
    PanelArea area = PanelArea::Notes; ///< Until the user moves it.
};

/// The window's panels: which area's tabs each is among, and whether it is open.
class PanelSet : public QObject {
    Q_OBJECT

public:
    /// `menu` gets a switch for each panel. The caller must lay out the tabs of every area.
    PanelSet(QMenu& menu, QObject* parent);

    PanelTabs* tabs(PanelArea area) const { return m_tabs.at(static_cast<std::size_t>(area)); }

    void add(QWidget* widget, PanelInfo info);
    void setTitle(const QWidget* widget, const QString& title);

    /// One that is not offered has no tab and no switch, as it has nothing to show.
    void setOffered(const QWidget* widget, bool isOffered);

    /// Opens it and brings it to the front. Returns its tabs.
    PanelTabs* reveal(const QWidget* widget);

    /// Does nothing unless it is open.
    void bringForward(const QString& id);

    /// What the user has moved and closed, for the settings.
    QVariantMap arrangement() const;
    void arrange(const QVariantMap& arrangement);

Q_SIGNALS:
    /// A tab has come or gone.
    void changed();
    void maximiseRequested(camscope::PanelTabs* tabs);

private:
    struct Panel {
        QWidget* widget = nullptr;
        PanelInfo info;
        PanelArea area{};
        QAction* isOpen = nullptr;
    };

    Panel& panelOf(const QWidget* widget);
    void moveTo(const QWidget* widget, PanelArea area);
    void showMenu(QWidget* widget, QPoint globalPosition);
    void updateTabs();

    QMenu& m_menu;
    std::array<PanelTabs*, 4> m_tabs{};
    std::vector<Panel> m_panels;
};

} // namespace camscope
