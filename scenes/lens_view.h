#pragma once

#include "scenes/scene_view.h"

namespace camscope {

/// The largest picture of `lens`'s shape that fits in the middle of `size`.
QRect letterbox(const Lens& lens, QSize size);

/// Hides the layers that only make sense from outside the camera.
void hideOutsideLayers(Scene& scene);

/// Fills `canvas` with the game's picture. Labels stay out of `reserved`.
std::vector<PlacedLabel> paintThroughLens(Canvas& canvas, const Scene& scene, std::vector<QRectF> reserved);

/// The game's picture, through its own projection and at its own aspect.
class LensView : public SceneView {
    Q_OBJECT

public:
    explicit LensView(QWidget* parent = nullptr) : SceneView(parent) {}

    QRect pictureRect() const override { return letterbox(scene().lens, size()); }
    QSize sizeHint() const override { return {420, 340}; }

protected:
    void adopt(Scene& scene) override { hideOutsideLayers(scene); }
    Projector projector() const override;
    std::vector<PlacedLabel> paintScene(Canvas& canvas, const QRectF& caption) const override;
};

} // namespace camscope
