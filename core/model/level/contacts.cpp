#include "core/model/level/contacts.h"

#include "core/model/scene/geometry.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camscope::contacts {
namespace {

/// The ray stops this share of the way short of the subject, which often lies on the floor itself.
constexpr double subjectClearance = 0.03;

void addHit(Shapes& shapes, const LevelHit& hit, const Style& style, const std::string& label) {
    const std::vector corners(hit.triangle.begin(), hit.triangle.end());
    shapes.addTint(style, corners, 0.25F);
    shapes.addLoop(style, corners, {.width = 2});
    shapes.addLine(style, hit.from, hit.to, {.width = 2.5F});
    shapes.markers.push_back({style, hit.at, Marker::Form::Cross});
    shapes.labels.push_back({style, hit.at, label, Label::Side::Below});
}

} // namespace

std::optional<LevelHit> atNearPlane(const Levels& levels, const Lens& lens) {
    if (!(lens.nearPlane > 0))
        return std::nullopt;
    const auto cornerAt = [&](double x, double y) {
        return lens.eye +
               (lens.forward + lens.right * (x * lens.halfWidth) + lens.up * (y * lens.halfHeight)) *
                   lens.nearPlane;
    };
    // Nearly always nothing is even close, which one look into the tree tells.
    const Point diagonal = cornerAt(1, 1) - lens.eye;
    const double reach = lengthOf(diagonal);
    if (std::ranges::none_of(levels,
                             [&](const LevelPtr& level) { return level->comesNear(lens.eye, reach); }))
        return std::nullopt;

    const std::array corners{cornerAt(-1, -1), cornerAt(1, -1), cornerAt(1, 1), cornerAt(-1, 1)};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        for (const Point from : {lens.eye, corners[(i + 1) % 4], cornerAt(0, 0)}) {
            if (auto hit = firstHit(levels, from, corners[i]))
                return hit;
        }
    }
    return std::nullopt;
}

std::optional<LevelHit> beforeSubject(const Levels& levels, const Lens& lens, Point subject) {
    const Point sight = subject - lens.eye;
    const double depth = dot(sight, lens.forward);
    const bool isInView = depth > lens.nearPlane &&
                          std::abs(dot(sight, lens.right)) <= depth * lens.halfWidth &&
                          std::abs(dot(sight, lens.up)) <= depth * lens.halfHeight;
    if (!isInView)
        return std::nullopt;
    // What is nearer than the near plane is not drawn, and so hides nothing.
    auto hit =
        firstHit(levels, lens.eye + sight * (lens.nearPlane / depth), subject - sight * subjectClearance);
    if (hit) {
        hit->from = lens.eye;
        hit->to = subject;
    }
    return hit;
}

void addPick(Shapes& shapes, const LevelHit& hit) {
    addHit(shapes, hit, {levelLayer, {"Picked", hue::white}},
           fmt::format("{} ({:.2f}, {:.2f}, {:.2f})", hit.part, hit.at.x, hit.at.y, hit.at.z));
}

void addLevels(Shapes& shapes, const Levels& levels, const Lens& lens, std::optional<Point> lastEye,
               std::optional<Point> subject) {
    shapes.levels = levels;
    shapes.subject = subject;
    const Style clipping{contactsLayer, clippingEntry};
    if (const auto passed = lastEye ? firstHit(levels, *lastEye, lens.eye) : std::nullopt)
        addHit(shapes, *passed, clipping, "The eye goes through " + passed->part);
    else if (const auto cut = atNearPlane(levels, lens))
        addHit(shapes, *cut, clipping, "The near plane cuts " + cut->part);
    if (const auto hider = subject ? beforeSubject(levels, lens, *subject) : std::nullopt)
        addHit(shapes, *hider, {contactsLayer, occlusionEntry}, hider->part + " hides the subject");
}

} // namespace camscope::contacts
