#include "widgets/common/layer_menu.h"

#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

#include <QMouseEvent>
#include <QSettings>

namespace camscope {

LayerMenu::LayerMenu(QWidget* parent) : QMenu(tr("&Layers"), parent) {
    setIcon(theme::icon("views/layers"));
    setToolTipsVisible(true);
    menuAction()->setToolTip(tr("Choose what the views show"));
}

void LayerMenu::setLayers(const std::vector<Layer>& layers) {
    clear();
    m_hidden.clear();
    for (const Layer& layer : layers) {
        const QString key = "layers/" + toQt(layer.name);
        QAction* action = addAction(toQt(layer.name));
        action->setData(toQt(layer.name)); // A desktop may add an & to the text.
        action->setToolTip(toQt(layer.help));
        action->setCheckable(true);
        action->setChecked(QSettings().value(key, layer.shownAtFirst).toBool());
        if (!action->isChecked())
            m_hidden.insert(layer);

        connect(action, &QAction::triggered, this,
                [key](bool isShown) { QSettings().setValue(key, isShown); });
        connect(action, &QAction::toggled, this, [this, layer](bool isShown) {
            if (isShown)
                m_hidden.erase(layer);
            else
                m_hidden.insert(layer);
            Q_EMIT hiddenChanged();
        });
    }
}

void LayerMenu::hideOnly(std::span<const std::string> names) {
    for (QAction* action : actions())
        action->setChecked(std::ranges::count(names, action->data().toString().toStdString()) == 0);
}

void LayerMenu::switchLayers(const std::vector<Layer>& layers, bool isShown) {
    for (QAction* action : actions()) {
        if (action->isChecked() != isShown &&
            std::ranges::count(layers, action->data().toString().toStdString(), &Layer::name) > 0)
            action->trigger();
    }
}

void LayerMenu::mouseReleaseEvent(QMouseEvent* event) {
    // The menu stays open, since layers are usually switched several at a time.
    if (QAction* action = actionAt(event->pos()))
        action->trigger();
    else
        QMenu::mouseReleaseEvent(event);
}

} // namespace camscope
