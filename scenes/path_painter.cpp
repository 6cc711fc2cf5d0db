#include "scenes/path_painter.h"

#include "core/model/camera/eye_path.h"
#include "core/model/run/event_legend.h"
#include "scenes/picking.h"
#include "scenes/render/projector.h"

namespace camscope {
namespace {

constexpr double pathReach = 4;
constexpr double markRadius = 3.5;

Colour colourOfPace(double pace) {
    const std::size_t lower = pace < 0.5 ? 0 : 1;
    const auto mix = [&](std::uint8_t Colour::*channel) {
        return static_cast<std::uint8_t>(std::lerp(paceColours.at(lower).*channel,
                                                   paceColours.at(lower + 1).*channel,
                                                   2 * pace - static_cast<double>(lower)));
    };
    return {mix(&Colour::red), mix(&Colour::green), mix(&Colour::blue)};
}

double pixelsBetween(QPointF a, QPointF b) {
    return std::hypot(a.x() - b.x(), a.y() - b.y());
}

} // namespace

void paintPath(Canvas& canvas, const Projector& projector, const Scene& scene) {
    if (!scene.path || !scene.shows(common::pathLayer))
        return;
    const EyePath& path = *scene.path;
    const double emphasis = scene.highlight ? 0.35 : 1;
    for (const auto& [frames, pace] : path.legsAround(scene.frame)) {
        // What is far off in time is fainter, or a whole match would be one tangle.
        const bool isNear = std::abs(frames.first - scene.frame) <= 2 * EyePath::exactFrames;
        if (const auto ends = projector.toSegment(path.eyeAt(frames.first), path.eyeAt(frames.last)))
            canvas.line(
                Batch::Lines, ends->front(), ends->back(),
                {withOpacity(colourOfPace(pace), (isNear ? 0.95 : 0.3) * emphasis), isNear ? 1.5 : 1});
    }
    for (const auto& [frame, kind] : path.marks()) {
        const auto place = projector.toScreen(path.eyeAt(frame));
        if (!place || !canvas.bounds().contains(place->pixel))
            continue;
        const QPointF across(markRadius, 0);
        const Rgba colour = withOpacity(legendEntryOf(kind).colour, 0.9 * emphasis);
        for (const double down : {-markRadius, markRadius})
            canvas.fill({place->pixel - across, place->pixel + across, place->pixel + QPointF(0, down)},
                        colour);
    }
}

std::optional<FrameIndex> frameOnPath(const Projector& projector, const Scene& scene, QPointF pixel) {
    if (!scene.path || !scene.shows(common::pathLayer))
        return std::nullopt;
    const EyePath& path = *scene.path;
    std::optional<FrameIndex> found;
    double least = markRadius + 2;
    const auto consider = [&](FrameIndex frame) {
        const auto place = projector.toScreen(path.eyeAt(frame));
        if (place && pixelsBetween(place->pixel, pixel) < least) {
            least = pixelsBetween(place->pixel, pixel);
            found = frame;
        }
    };
    for (const EyePath::Mark& mark : path.marks())
        consider(mark.frame);
    if (found)
        return found;

    least = std::numeric_limits<double>::infinity();
    for (const auto& [frames, pace] : path.legsAround(scene.frame)) {
        const auto ends = projector.toSegment(path.eyeAt(frames.first), path.eyeAt(frames.last));
        if (!ends || distanceToSegment(pixel, ends->front().pixel, ends->back().pixel) > pathReach)
            continue;
        for (FrameIndex frame = frames.first; frame <= frames.last; ++frame)
            consider(frame);
    }
    return found;
}

} // namespace camscope
