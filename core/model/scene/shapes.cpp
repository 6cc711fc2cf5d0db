#include "camscope/model/shapes.h"

namespace camscope {
namespace {

template <class T>
void appendAll(std::vector<T>& to, const std::vector<T>& from) {
    to.insert(to.end(), from.begin(), from.end());
}

} // namespace

void Shapes::append(const Shapes& other) {
    levels.insert(levels.end(), other.levels.begin(), other.levels.end());
    appendAll(solids, other.solids);
    appendAll(lines, other.lines);
    appendAll(markers, other.markers);
    appendAll(labels, other.labels);
    appendAll(offScreen, other.offScreen);
}

void Shapes::addLine(Style style, Point from, Point to, Stroke stroke) {
    lines.push_back({style, {from, to}, stroke});
}

void Shapes::addLoop(Style style, std::vector<Point> corners, Stroke stroke) {
    if (corners.empty())
        return;
    corners.push_back(corners.front());
    lines.push_back({style, std::move(corners), stroke});
}

void Shapes::addBoxEdges(Style style, Point low, Point high, Stroke stroke) {
    for (const double z : {low.z, high.z})
        addLoop(style, {{low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z}},
                stroke);
    for (const double x : {low.x, high.x}) {
        for (const double y : {low.y, high.y})
            addLine(style, {x, y, low.z}, {x, y, high.z}, stroke);
    }
}

void Shapes::addTint(Style style, const std::vector<Point>& corners, float opacity) {
    Solid& tint = solids.emplace_back(Solid{style, {}, opacity});
    for (std::size_t i = 2; i < corners.size(); ++i)
        tint.triangles.push_back({corners[0], corners[i - 1], corners[i]});
}

std::vector<Point> rectangle(double left, double right, double top, double bottom) {
    return {{left, top, 0}, {right, top, 0}, {right, bottom, 0}, {left, bottom, 0}};
}

} // namespace camscope
