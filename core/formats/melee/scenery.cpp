#include "core/formats/melee/scenery.h"

#include "core/model/scene/solids.h"
#include "core/rigs/match/display/legend.h"

#include <algorithm>

namespace camscope::slippi {
namespace {

using melee::CollisionLine;

/// The data has outlines only, so these depths are made up for drawing.
constexpr float groundHalfDepth = 22;
constexpr float platformHalfDepth = 9;
constexpr float platformThickness = 2;

constexpr Style stageStyle{common::stageLayer, common::stage};

/// Filling an outline takes cubic time at worst, so a longer one is drawn as a band.
constexpr std::size_t maxFilledCorners = 200;

/// Joins the lines that are not platforms end to end. An outline that closes ends as it began.
std::vector<std::vector<Point>> outlinesOf(const std::vector<CollisionLine>& lines) {
    std::multimap<std::pair<double, double>, Point> unused; // Each line's end, by its start.
    for (const CollisionLine& line : lines) {
        if (!line.isPlatform)
            unused.emplace(std::pair(line.from.x, line.from.y), line.to);
    }
    std::vector<std::vector<Point>> outlines;
    while (!unused.empty()) {
        auto next = unused.begin();
        std::vector<Point>& outline =
            outlines.emplace_back(1, Point{next->first.first, next->first.second, 0});
        do {
            outline.push_back(unused.extract(next).mapped());
            next = unused.find({outline.back().x, outline.back().y});
        } while (next != unused.end() && outline.back() != outline.front());
    }
    return outlines;
}

solids::Mesh meshOf(const std::vector<Point>& outline) {
    if (outline.front() == outline.back() && outline.size() <= maxFilledCorners)
        return solids::slab({outline.begin() + 1, outline.end()}, groundHalfDepth);
    constexpr Point front{0, 0, groundHalfDepth};
    solids::Mesh band;
    for (std::size_t i = 1; i < outline.size(); ++i) {
        band.push_back({outline[i - 1] + front, outline[i] + front, outline[i] - front});
        band.push_back({outline[i - 1] + front, outline[i] - front, outline[i - 1] - front});
    }
    return band;
}

void addCollision(const std::vector<CollisionLine>& lines, Shapes& shapes) {
    for (const std::vector<Point>& outline : outlinesOf(lines)) {
        shapes.solids.push_back({stageStyle, meshOf(outline)});
        shapes.lines.push_back({stageStyle, outline});
    }
    constexpr Point down{0, -platformThickness, 0};
    for (const CollisionLine& line : lines) {
        if (line.isPlatform) {
            shapes.solids.push_back(
                {stageStyle,
                 solids::slab({line.from, line.to, line.to + down, line.from + down}, platformHalfDepth)});
            shapes.addLine(stageStyle, line.from, line.to);
        }
    }
}

} // namespace

Solid solidOf(const Platform& platform) {
    return {stageStyle,
            solids::slab(rectangle(platform.left, platform.right, platform.y, platform.y - platformThickness),
                         platformHalfDepth)};
}

Shapes sceneryOf(const StageData& stage) {
    Shapes shapes;
    if (stage.collision.empty()) {
        shapes.solids.push_back({stageStyle, solids::slab(stage.ground, groundHalfDepth)});
        std::ranges::transform(stage.platforms, std::back_inserter(shapes.solids), solidOf);
    }
    addCollision(stage.collision, shapes);
    const Style blast{match::layer::blastZone, match::legend::blastZone};
    const match::Rect& zone = stage.blastZone;
    shapes.addLoop(blast, rectangle(zone.left, zone.right, zone.top, zone.bottom));
    shapes.labels.push_back({blast,
                             {zone.left, zone.top, 0},
                             stage.isConfirmed ? "blast zone" : "≈ blast zone",
                             Label::Side::InsideCorner});
    return shapes;
}

std::optional<match::Rect> blastZoneIn(const Shapes& scenery) {
    for (const Polyline& line : scenery.lines) {
        if (line.style.layer == match::layer::blastZone && line.points.size() > 2) {
            const Point topLeft = line.points[0];
            const Point bottomRight = line.points[2];
            return match::Rect{static_cast<float>(topLeft.x), static_cast<float>(bottomRight.x),
                               static_cast<float>(topLeft.y), static_cast<float>(bottomRight.y)};
        }
    }
    return std::nullopt;
}

} // namespace camscope::slippi
