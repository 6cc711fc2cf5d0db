#pragma once

#include "camscope/model/shapes.h"

#include <QMatrix4x4>

namespace camscope {

class Projector;

/// What a view must see even where the level is in the way: a camera's eye and its subject.
struct Cutaway {
    std::array<Point, 2> targets{};
    double radius = 0; ///< Of the opening round each. With 0, nothing is cut away.
};

/// How one view draws one level. Its vertices never change, so this is all that is sent for a frame.
/// Vectors are in view space. The functions are what level.frag works out.
struct LevelDraw {
    /// What is cut away is drawn this faintly.
    static constexpr float ghostOpacity = 0.3F;

    LevelPtr level;
    QMatrix4x4 toView;
    QMatrix4x4 toClip; ///< From view space.
    QVector4D viewer;  ///< In a parallel view it is at infinity, with a w of 0.
    QVector3D light;
    QVector3D colour;
    QVector3D up;
    float focus = 1; ///< The distance to the look-at, which gives the shading its scale.
    std::array<QVector3D, 2> targets{};
    float radius = 0;
    std::vector<std::uint32_t> chunks{};      ///< Those in view.
    std::vector<std::uint32_t> ghostChunks{}; ///< Those of them that may be cut away, the farthest first.

    /// `normal` has length 1, and may face either way.
    bool isCutAway(QVector3D place, QVector3D normal) const;
    QVector3D shadeAt(QVector3D place, QVector3D normal) const;
};

/// Culls the chunks of `level`. It takes the same time for a level of any size.
LevelDraw drawOf(LevelPtr level, const Projector& projector, const Axes& axes, const Cutaway& cutaway = {});

} // namespace camscope
