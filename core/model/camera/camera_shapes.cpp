#include "core/model/camera/camera_shapes.h"

#include "core/model/scene/geometry.h"

#include <fmt/format.h>

#include <cmath>

namespace camscope {
namespace {

/// What a lens sees at the depth of its look-at.
struct Picture {
    Point centre;
    Point across; ///< From the centre to the right edge.
    Point above;  ///< From the centre to the top edge.
};

Picture pictureOf(const Lens& lens) {
    const double depth = dot(lens.lookAt - lens.eye, lens.forward);
    return {lens.eye + lens.forward * depth, lens.right * (lens.halfWidth * depth),
            lens.up * (lens.halfHeight * depth)};
}

void addFrustum(Shapes& shapes, const Lens& lens, const Style& style) {
    const auto [centre, across, above] = pictureOf(lens);
    const std::vector<Point> picture{centre - across + above, centre + across + above,
                                     centre + across - above, centre - across - above};

    shapes.addLoop(style, picture, {.width = 1.5F, .opacity = 0.8F});

    for (const Point corner : picture)
        shapes.addLine(style, lens.eye, corner, {.width = 1, .opacity = 0.35F});
}

void addTrail(Shapes& shapes, std::span<const Lens> earlier, const Lens& now, Point Lens::*point) {
    Polyline& trail = shapes.lines.emplace_back(
        Polyline{{common::trailsLayer, common::camera}, {}, {.width = 2, .opacity = 0.8F, .fadesIn = true}});
    for (const Lens& lens : earlier)
        trail.points.push_back(lens.*point);
    trail.points.push_back(now.*point);
}

} // namespace

void addEye(Shapes& shapes, const Lens& lens, std::span<const Lens> earlier, GroupId owner) {
    addTrail(shapes, earlier, lens, &Lens::eye);
    const Style style{common::cameraLayer, common::camera, owner};
    shapes.markers.push_back({style, lens.eye, Marker::Form::Dot});
    shapes.labels.push_back({style, lens.eye, "eye"});
}

void addCamera(Shapes& shapes, const Lens& lens, std::span<const Lens> earlier, GroupId owner) {
    addFrustum(shapes, lens, {common::frustumLayer, common::camera, owner});
    addEye(shapes, lens, earlier, owner);

    const Style style{common::cameraLayer, common::camera, owner};
    shapes.addLine(style, lens.eye, lens.lookAt, {.width = 1, .opacity = 0.6F});
    if (lens.hasLookAt) {
        addTrail(shapes, earlier, lens, &Lens::lookAt);
        shapes.markers.push_back({style, lens.lookAt, Marker::Form::Cross});
    }
}

void addGhost(Shapes& shapes, const Lens& edited, const Lens& ghost) {
    if (ghost.eye == edited.eye && ghost.up == edited.up && ghost.lookAt == edited.lookAt &&
        ghost.halfHeight == edited.halfHeight && ghost.halfWidth == edited.halfWidth)
        return;
    const Style style{common::ghostLayer, common::ghost};
    addFrustum(shapes, ghost, style);
    // A wider picture's outline lies outside the lens view, but its middle lines cross it.
    const auto [centre, across, above] = pictureOf(ghost);
    for (const Point half : {across, above})
        shapes.addLine(style, centre - half, centre + half, {.width = 1, .opacity = 0.7F});
    shapes.markers.push_back({style, ghost.eye, Marker::Form::Ring});
    shapes.markers.push_back({style, ghost.lookAt, Marker::Form::Cross});
    shapes.labels.push_back({style, ghost.eye, "unedited", Label::Side::Below});
}

void addSecondCamera(Shapes& shapes, const Lens& first, const Lens& second) {
    const Style style{common::secondCameraLayer, common::secondCamera};
    shapes.markers.push_back({style, second.eye, Marker::Form::Ring});
    if (second.hasLookAt)
        shapes.markers.push_back({style, second.lookAt, Marker::Form::Ring});
    const Point apart = second.eye - first.eye;
    if (apart == Point{} && second.forward == first.forward)
        return;
    if (second.isSound)
        addFrustum(shapes, second, style);
    shapes.addLine(style, first.eye, second.eye, {.width = 2.5F});
    shapes.labels.push_back({style, second.eye, fmt::format("B, {:.4g} away", lengthOf(apart))});
}

} // namespace camscope
