#include "core/model/camera/screen_trail.h"

namespace camscope {

void addScreenTrail(Shapes& shapes, const Lens& lens, Point subject, std::span<const Lens> earlier,
                    std::span<const Point> subjects) {
    // Well ahead of the subject, so that the ground does not cover it.
    const double depth = std::max(dot(subject - lens.eye, lens.forward) / 4, 1.5 * lens.nearPlane);
    Polyline trail{{screenTrailLayer, screenTrailEntry}, {}, {.fadesIn = true}};
    const auto add = [&](const Lens& then, Point place) {
        const Point sight = place - then.eye;
        const double ahead = dot(sight, then.forward);
        if (!(ahead > 0)) {
            trail.points.clear();
            return;
        }
        const double x = dot(sight, then.right) / ahead * lens.halfWidth / then.halfWidth;
        const double y = dot(sight, then.up) / ahead * lens.halfHeight / then.halfHeight;
        trail.points.push_back(lens.eye + (lens.forward + lens.right * x + lens.up * y) * depth);
    };
    for (std::size_t i = 0; i < std::min(earlier.size(), subjects.size()); ++i)
        add(earlier[i], subjects[i]);
    add(lens, subject);
    if (trail.points.size() > 1)
        shapes.lines.push_back(std::move(trail));
}

} // namespace camscope
