#include "widgets/layout/panel_set.h"

#include "widgets/common/pane.h"

#include <QMenu>

namespace camscope {
namespace {

/// In the settings, by PanelArea.
constexpr std::array<const char*, 4> areaKeys{"left", "side", "notes", "bottom"};
constexpr const char* closedKey = "closed";

} // namespace

PanelSet::PanelSet(QMenu& menu, QObject* parent) : QObject(parent), m_menu(menu) {
    for (std::size_t area = 0; area < m_tabs.size(); ++area) {
        PanelTabs* tabs = m_tabs.at(area) = new PanelTabs;
        tabs->setObjectName(QString(areaKeys.at(area)) + "Tabs");
        connect(tabs, &PanelTabs::dropped, this,
                [=, this](QWidget* widget) { moveTo(widget, static_cast<PanelArea>(area)); });
        connect(tabs, &PanelTabs::menuRequested, this, &PanelSet::showMenu);
        connect(tabs, &PanelTabs::doubleClicked, this, [=, this] { Q_EMIT maximiseRequested(tabs); });
    }
}

void PanelSet::add(QWidget* widget, PanelInfo info) {
    QAction* isOpen = m_menu.addAction(info.title);
    isOpen->setCheckable(true);
    isOpen->setChecked(true);
    connect(isOpen, &QAction::triggered, this, [=, this](bool opens) {
        if (opens)
            reveal(widget);
        else
            updateTabs();
    });
    const PanelArea area = info.area;
    m_panels.push_back({widget, std::move(info), area, isOpen});
    updateTabs();
}

void PanelSet::setTitle(const QWidget* widget, const QString& title) {
    panelOf(widget).isOpen->setText(title);
    updateTabs();
}

void PanelSet::setOffered(const QWidget* widget, bool isOffered) {
    QAction* isOpen = panelOf(widget).isOpen;
    if (isOpen->isVisible() != isOffered) {
        isOpen->setVisible(isOffered);
        updateTabs();
    }
}

PanelTabs* PanelSet::reveal(const QWidget* widget) {
    const Panel& panel = panelOf(widget);
    panel.isOpen->setChecked(true);
    updateTabs();
    bringForward(panel.info.id);
    return tabs(panel.area);
}

void PanelSet::bringForward(const QString& id) {
    for (const Panel& panel : m_panels) {
        if (const int tab = tabs(panel.area)->indexOf(panel.widget); panel.info.id == id && tab >= 0)
            tabs(panel.area)->setCurrentIndex(tab);
    }
}

QVariantMap PanelSet::arrangement() const {
    QVariantMap arrangement;
    for (const Panel& panel : m_panels) {
        if (!panel.isOpen->isChecked())
            arrangement[panel.info.id] = closedKey;
        else if (panel.area != panel.info.area)
            arrangement[panel.info.id] = areaKeys.at(static_cast<std::size_t>(panel.area));
    }
    return arrangement;
}

void PanelSet::arrange(const QVariantMap& arrangement) {
    for (Panel& panel : m_panels) {
        const QString place = arrangement.value(panel.info.id).toString();
        const auto* key = std::ranges::find_if(areaKeys, [&](const char* each) { return place == each; });
        panel.area = key != areaKeys.end() ? static_cast<PanelArea>(key - areaKeys.begin()) : panel.info.area;
        panel.isOpen->setChecked(place != closedKey);
    }
    updateTabs();
}

PanelSet::Panel& PanelSet::panelOf(const QWidget* widget) {
    return m_panels.at(std::ranges::find(m_panels, widget, &Panel::widget) - m_panels.begin());
}

void PanelSet::moveTo(const QWidget* widget, PanelArea area) {
    panelOf(widget).area = area;
    reveal(widget);
}

void PanelSet::showMenu(QWidget* widget, QPoint globalPosition) {
    const Panel& panel = panelOf(widget);
    QMenu* menu = makeContextMenu(tabs(panel.area));
    menu->addAction(tr("Maximise or Restore"), this, [=, this] { Q_EMIT maximiseRequested(reveal(widget)); });
    menu->addSeparator();
    const std::array titles{tr("Move to the Left"), tr("Move to the Upper Right"),
                            tr("Move to the Lower Right"), tr("Move Over the Timeline")};
    for (std::size_t i = 0; i < titles.size(); ++i) {
        if (const auto area = static_cast<PanelArea>(i); area != panel.area)
            menu->addAction(titles.at(i), this, [=, this] { moveTo(widget, area); });
    }
    menu->addSeparator();
    menu->addAction(tr("Close"), panel.isOpen, &QAction::trigger);
    menu->popup(globalPosition);
}

void PanelSet::updateTabs() {
    std::array<int, 4> counts{};
    for (const Panel& panel : m_panels) {
        const bool isShown = panel.isOpen->isVisible() && panel.isOpen->isChecked();
        PanelTabs* own = tabs(panel.area);
        for (PanelTabs* each : m_tabs) {
            if (const int tab = each->indexOf(panel.widget); tab >= 0 && (each != own || !isShown))
                each->removeTab(tab);
        }
        if (!isShown)
            continue;
        const int tab = counts.at(static_cast<std::size_t>(panel.area))++;
        if (own->indexOf(panel.widget) < 0)
            own->setTabToolTip(own->insertTab(tab, panel.widget, QString()), panel.info.toolTip);
        own->setTabText(tab, panel.isOpen->text());
    }
    Q_EMIT changed();
}

} // namespace camscope
