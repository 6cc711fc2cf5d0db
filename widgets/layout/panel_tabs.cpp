#include "widgets/layout/panel_tabs.h"

#include <QDrag>
#include <QMimeData>
#include <QMouseEvent>
#include <QTabBar>

namespace camscope {
namespace {

constexpr const char* panelMimeType = "application/x-camscope-panel";

} // namespace

PanelTabs::PanelTabs(QWidget* parent) : QTabWidget(parent) {
    setAcceptDrops(true);
    tabBar()->setFocusPolicy(Qt::TabFocus);
    tabBar()->installEventFilter(this);
    tabBar()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(tabBar(), &QWidget::customContextMenuRequested, this, [this](QPoint at) {
        if (QWidget* panel = widget(tabBar()->tabAt(at)))
            Q_EMIT menuRequested(panel, tabBar()->mapToGlobal(at));
    });
    connect(this, &QTabWidget::tabBarDoubleClicked, this, &PanelTabs::doubleClicked);
    connect(this, &QTabWidget::currentChanged, this, &QWidget::updateGeometry);
}

QSize PanelTabs::minimumSizeHint() const {
    const int panel = currentWidget() != nullptr ? currentWidget()->minimumSizeHint().height() : 0;
    return {200, tabBar()->sizeHint().height() + std::max(0, panel)};
}

bool PanelTabs::eventFilter(QObject* watched, QEvent* event) {
    const auto* mouse = event->type() == QEvent::MouseMove ? static_cast<QMouseEvent*>(event) : nullptr;
    if (mouse == nullptr || mouse->buttons() != Qt::LeftButton ||
        tabBar()->rect().adjusted(-8, -8, 8, 8).contains(mouse->pos()))
        return QTabWidget::eventFilter(watched, event);
    dragCurrentTab();
    return true;
}

void PanelTabs::dragCurrentTab() {
    auto* contents = new QMimeData;
    contents->setData(panelMimeType, {});
    auto* drag = new QDrag(this);
    drag->setMimeData(contents);
    drag->setPixmap(tabBar()->grab(tabBar()->tabRect(currentIndex())));
    drag->exec(Qt::MoveAction);
}

void PanelTabs::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasFormat(panelMimeType) && event->source() != this);
}

void PanelTabs::dropEvent(QDropEvent* event) {
    if (const auto* from = qobject_cast<PanelTabs*>(event->source())) {
        event->acceptProposedAction();
        Q_EMIT dropped(from->currentWidget());
    }
}

void PanelTabs::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->position().y() < tabBar()->height() && !tabBar()->geometry().contains(event->pos()))
        Q_EMIT doubleClicked();
}

} // namespace camscope
