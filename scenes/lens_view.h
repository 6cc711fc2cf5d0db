#pragma once

#include "camscope/scenes/scene_view.h"

namespace camscope {

/// The game's picture, through its own projection and at its own aspect.
class LensView : public SceneView {
    Q_OBJECT

public:
    explicit LensView(QWidget* parent = nullptr) : SceneView(parent) {}

    QRect pictureRect() const override;
    QSize sizeHint() const override { return {420, 340}; }

protected:
    void adopt(Scene& scene) override;
    Projector projector() const override;
    void paintGuides(Canvas& canvas, ShapePainter& painter) const override;
};

} // namespace camscope
