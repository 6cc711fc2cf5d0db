#pragma once

#include "camscope/model/legend.h"

#include <QMenu>

#include <set>
#include <span>

namespace camscope {

/// A switch for each of a rig's layers. The user's choices are kept in the settings, by the layers' names.
class LayerMenu : public QMenu {
    Q_OBJECT

public:
    explicit LayerMenu(QWidget* parent);

    void setLayers(const std::vector<Layer>& layers);
    /// For what is open now, without changing the settings.
    void hideOnly(std::span<const std::string> names);
    /// As if the user had chosen them in the menu.
    void switchLayers(const std::vector<Layer>& layers, bool isShown);
    const std::set<Layer>& hidden() const { return m_hidden; }

Q_SIGNALS:
    void hiddenChanged();

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    std::set<Layer> m_hidden;
};

} // namespace camscope
