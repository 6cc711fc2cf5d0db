#include "scenes/lens_view.h"

#include "scenes/grid.h"
#include "scenes/render/projector.h"

#include <algorithm>

namespace camscope {
namespace {

void paintGuides(Canvas& canvas, const Projector& projector, const Scene& scene) {
    // On open ground nothing else shows that the camera is turning.
    if (scene.worldFollows)
        paintGrid(canvas, projector, scene.lens, scene.axes, 6);
    const QRectF picture = canvas.bounds();
    const Pen pen{withOpacity(hue::grey, 0.14)};
    for (const double third : {1.0 / 3, 2.0 / 3}) {
        canvas.flatLine({picture.width() * third, 0}, {picture.width() * third, picture.height()}, pen);
        canvas.flatLine({0, picture.height() * third}, {picture.width(), picture.height() * third}, pen);
    }
}

} // namespace

QRect letterbox(const Lens& lens, QSize size) {
    const QSizeF shape(std::clamp(lens.pictureAspect, 0.05F, 20.0F), 1);
    const QSize fitted = shape.scaled(size, Qt::KeepAspectRatio).toSize().expandedTo({1, 1});
    return {QPoint((size.width() - fitted.width()) / 2, (size.height() - fitted.height()) / 2), fitted};
}

void hideOutsideLayers(Scene& scene) {
    scene.path.reset();
    const auto hideAmong = [&](const auto& shapes) {
        for (const auto& shape : shapes) {
            if (!shape.style.layer.inLens)
                scene.hidden.insert(shape.style.layer);
        }
    };
    hideAmong(scene.shapes->solids);
    hideAmong(scene.shapes->lines);
    hideAmong(scene.shapes->markers);
    hideAmong(scene.shapes->labels);
}

std::vector<PlacedLabel> paintThroughLens(Canvas& canvas, const Scene& scene, std::vector<QRectF> reserved) {
    const Projector projector(scene.lens, canvas.bounds().size());
    ShapePainter painter(canvas, projector, scene, std::move(reserved));
    painter.paintOffScreenMarks();
    if (scene.shows(common::gridLayer))
        paintGuides(canvas, projector, scene);
    painter.paintGeometry();
    painter.paintLabels();
    return painter.takeLabels();
}

Projector LensView::projector() const {
    return {scene().lens, pictureRect().size()};
}

std::vector<PlacedLabel> LensView::paintScene(Canvas& canvas, const QRectF& caption) const {
    return paintThroughLens(canvas, scene(), {caption});
}

} // namespace camscope
