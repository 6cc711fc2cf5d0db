#include "camscope/scenes/lens_view.h"

#include "camscope/scenes/grid.h"
#include "camscope/scenes/projector.h"

#include <algorithm>

namespace camscope {

QRect LensView::pictureRect() const {
    const QSizeF shape(std::clamp(scene().lens.pictureAspect, 0.05F, 20.0F), 1);
    QRect picture({}, shape.scaled(size(), Qt::KeepAspectRatio).toSize());
    picture.moveCenter(rect().center());
    return picture;
}

void LensView::adopt(Scene& scene) {
    const auto hideOutsideLayers = [&](const auto& shapes) {
        for (const auto& shape : shapes) {
            if (!shape.style.layer->inLens)
                scene.hidden.insert(shape.style.layer);
        }
    };
    hideOutsideLayers(scene.shapes->solids);
    hideOutsideLayers(scene.shapes->lines);
    hideOutsideLayers(scene.shapes->markers);
    hideOutsideLayers(scene.shapes->labels);
}

Projector LensView::projector() const {
    return {scene().lens, pictureRect().size()};
}

void LensView::paintGuides(Canvas& canvas, ShapePainter& painter) const {
    painter.paintOffScreenMarks();
    if (!scene().shows(common::gridLayer))
        return;
    // On open ground nothing else shows that the camera is turning.
    if (scene().roams)
        paintGrid(canvas, projector(), scene().lens, scene().axes, 6);
    const QRectF picture = canvas.bounds();
    const Pen pen{withOpacity(hue::grey, 0.14)};
    for (const double third : {1.0 / 3, 2.0 / 3}) {
        canvas.flatLine({picture.width() * third, 0}, {picture.width() * third, picture.height()}, pen);
        canvas.flatLine({0, picture.height() * third}, {picture.width(), picture.height() * third}, pen);
    }
}

} // namespace camscope
