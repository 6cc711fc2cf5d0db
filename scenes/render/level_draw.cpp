#include "scenes/render/level_draw.h"

#include "core/model/level/contacts.h"
#include "scenes/render/batches.h"
#include "scenes/render/projector.h"

#include <QColor>

#include <Eigen/Geometry>

#include <algorithm>

namespace camscope {
namespace {

QVector3D toVector(const Eigen::Vector3d& v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

QVector3D toVector(const QColor& colour) {
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

QMatrix4x4 toMatrix(const Eigen::Matrix4d& matrix) {
    return QMatrix4x4(Eigen::Matrix<float, 4, 4, Eigen::RowMajor>(matrix.cast<float>()).data());
}

QVector3D towardViewer(const LevelDraw& draw, QVector3D place) {
    return draw.viewer.toVector3D() - place * draw.viewer.w();
}

/// From `place` to the ray that leaves `target` toward the viewer.
float distanceToSight(const LevelDraw& draw, QVector3D place, QVector3D target) {
    const QVector3D along = towardViewer(draw, target).normalized();
    return (place - target - along * std::max(0.0F, QVector3D::dotProduct(place - target, along))).length();
}

/// Whether some of `box` is on the inner side of each of the view's planes.
bool isInView(const Eigen::Matrix4d& toClip, const Level::Box& box) {
    const Eigen::Vector3d middle = toEigen(box.low + box.high) / 2;
    const Eigen::Vector3d half = toEigen(box.high - box.low) / 2;
    const auto isInside = [&](int axis, double sign) {
        const Eigen::Vector4d plane = toClip.row(3) + sign * toClip.row(axis);
        return plane.dot(middle.homogeneous()) + plane.head<3>().cwiseAbs().dot(half) >= 0;
    };
    return isInside(0, 1) && isInside(0, -1) && isInside(1, 1) && isInside(1, -1) && isInside(2, 1);
}

} // namespace

bool LevelDraw::isCutAway(QVector3D place, QVector3D normal) const {
    if (QVector3D::dotProduct(normal, towardViewer(*this, place)) < 0)
        normal = -normal;
    // Only a surface that has the target behind it, so that the floor under the subject stays.
    return std::ranges::any_of(targets, [&](QVector3D target) {
        return QVector3D::dotProduct(normal, target - place) < -0.02F * radius &&
               distanceToSight(*this, place, target) < radius;
    });
}

QVector3D LevelDraw::shadeAt(QVector3D place, QVector3D normal) const {
    static const QVector3D background = toVector(QColor(backgroundColour));
    if (QVector3D::dotProduct(normal, towardViewer(*this, place)) < 0)
        normal = -normal;
    // Higher is lighter and farther is fainter, which tells parallel surfaces apart.
    const float rise = QVector3D::dotProduct(place - QVector3D(0, 0, focus), up) / focus;
    const float brightness =
        0.72F + 0.26F * QVector3D::dotProduct(normal, light) + 0.26F * rise / (std::abs(rise) + 0.12F);
    const float clarity = 1 / (1 + std::max(place.z(), 0.0F) / (10 * focus));
    return background + (colour * std::max(brightness, 0.25F) - background) * clarity;
}

LevelDraw drawOf(LevelPtr level, const Projector& projector, const Axes& axes, const Cutaway& cutaway) {
    const Eigen::Matrix4d toView = projector.viewMatrix(level->origin());
    const Eigen::Matrix4d toClip = projector.clipMatrix() * toView;
    // Fixed in the world, so that a wall keeps its shade as the view turns. It is low, which keeps floors
    // dark, as everything else is seen against them.
    const Point light = axes.up * 0.25 + axes.right * 0.48 + axes.back * 0.84;
    const auto [red, green, blue] = contacts::levelEntry.colour;
    LevelDraw draw{.level = std::move(level),
                   .toView = toMatrix(toView),
                   .toClip = toMatrix(projector.clipMatrix()),
                   .viewer = projector.isParallel() ? QVector4D(0, 0, -1, 0) : QVector4D(0, 0, 0, 1),
                   .light = toVector(toView.topLeftCorner<3, 3>() * toEigen(light)),
                   .colour = toVector(QColor(red, green, blue)),
                   .up = toVector(toView.topLeftCorner<3, 3>() * toEigen(axes.up)),
                   .focus = static_cast<float>(projector.distance()),
                   .targets = {toVector(projector.toView(cutaway.targets[0])),
                               toVector(projector.toView(cutaway.targets[1]))},
                   .radius = static_cast<float>(cutaway.radius)};

    const std::span chunks = draw.level->chunks();
    const auto middleOf = [&](std::uint32_t chunk) {
        return draw.toView.map(toVector(toEigen(chunks[chunk].box.low + chunks[chunk].box.high) / 2));
    };
    for (std::uint32_t chunk = 0; chunk < chunks.size(); ++chunk) {
        const Level::Box& box = chunks[chunk].box;
        if (!isInView(toClip, box))
            continue;
        draw.chunks.push_back(chunk);
        const float reach = draw.radius + toVector(toEigen(box.high - box.low)).length() / 2;
        if (draw.radius > 0 && std::ranges::any_of(draw.targets, [&](QVector3D target) {
                return distanceToSight(draw, middleOf(chunk), target) < reach;
            }))
            draw.ghostChunks.push_back(chunk);
    }
    std::ranges::sort(draw.ghostChunks, std::greater(),
                      [&](std::uint32_t chunk) { return middleOf(chunk).z(); });
    return draw;
}

} // namespace camscope
