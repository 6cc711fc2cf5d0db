#include "app/window/context_menu_controller.h"

#include "app/window/actions.h"
#include "app/window/workspace.h"
#include "scenes/lens_pair.h"
#include "scenes/world_view.h"
#include "widgets/common/layer_menu.h"
#include "widgets/common/pane.h"
#include "widgets/timeline/timeline.h"

namespace camscope {

ContextMenuController::ContextMenuController(Document& /*document*/, const Actions& actions,
                                             Workspace& workspace) {
    const auto offer = [this](auto& widget, const QList<QAction*>& offered) {
        connect(&widget, &std::remove_reference_t<decltype(widget)>::menuRequested, this,
                [&widget, offered](QPoint at) {
                    // This tells Maximise what is meant, once the pointer is on the menu.
                    widget.setFocus();
                    popUpActions(offered, at, &widget);
                });
    };
    QAction* layers = actions.layers->menuAction();
    offer(workspace.world(),
          {actions.frameSelection, actions.frameAll, actions.follow, nullptr, actions.obliqueView,
           actions.frontView, actions.topView, nullptr, layers, actions.showLegend, actions.maximise, nullptr,
           actions.copyWorld, actions.savePicture});
    for (LensView* lens : {&workspace.lenses().first(), &workspace.lenses().second()})
        offer(*lens, actions.lensModes + QList<QAction*>{nullptr, layers, actions.maximise, nullptr,
                                                         actions.copyLens, actions.savePicture});
    offer(workspace.timeline(),
          {actions.addBookmark, actions.drive, nullptr, actions.rangeStart, actions.rangeEnd,
           actions.clearRange, actions.loop, actions.exportRange, nullptr, actions.previousEvent,
           actions.nextEvent, nullptr, actions.zoomIn, actions.zoomOut, actions.zoomAll});
}

} // namespace camscope
