#include "camscope/model/camera_shapes.h"

namespace camscope {
namespace {

void addFrustum(Shapes& shapes, const Lens& lens, GroupId owner) {
    const float depth = dot(lens.lookAt - lens.eye, lens.forward);
    const Point centre = lens.eye + lens.forward * depth;
    const Point across = lens.right * (lens.halfWidth * depth);
    const Point above = lens.up * (lens.halfHeight * depth);
    const std::vector<Point> picture{centre - across + above, centre + across + above,
                                     centre + across - above, centre - across - above};

    const Style style{&common::frustumLayer, &common::camera, owner};
    shapes.addLoop(style, picture, {.width = 1.5F, .opacity = 0.8F});
    shapes.addTint(style, picture, 0.04F);
    for (const Point corner : picture)
        shapes.addLine(style, lens.eye, corner, {.width = 1, .opacity = 0.35F});
}

void addTrail(Shapes& shapes, std::span<const Lens> earlier, const Lens& now, Point Lens::*point) {
    Polyline& trail = shapes.lines.emplace_back(Polyline{
        {&common::trailsLayer, &common::camera}, {}, {.width = 2, .opacity = 0.8F, .fadesIn = true}});
    for (const Lens& lens : earlier)
        trail.points.push_back(lens.*point);
    trail.points.push_back(now.*point);
}

} // namespace

void addCamera(Shapes& shapes, const Lens& lens, std::span<const Lens> earlier, GroupId owner) {
    addFrustum(shapes, lens, owner);
    addTrail(shapes, earlier, lens, &Lens::eye);
    addTrail(shapes, earlier, lens, &Lens::lookAt);

    const Style style{&common::cameraLayer, &common::camera, owner};
    shapes.addLine(style, lens.eye, lens.lookAt, {.width = 1, .opacity = 0.6F});
    shapes.markers.push_back({style, lens.eye, Marker::Form::Dot});
    shapes.markers.push_back({style, lens.lookAt, Marker::Form::Cross});
    shapes.labels.push_back({style, lens.eye, "eye"});
}

} // namespace camscope
