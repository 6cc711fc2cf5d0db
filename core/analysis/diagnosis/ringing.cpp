#include "core/analysis/diagnosis/rules.h"

#include <numbers>

namespace camscope::diagnosis {
namespace {

constexpr double minRingPixels = 2;
constexpr double maxSwingSeconds = 1;

/// Where the digits are too few for one step to show the velocity, it is taken over this long.
constexpr double coarseSeconds = 0.04;

/// The velocity going from one extreme to the next: half a period.
struct Swing {
    FrameRange frames; ///< Those of the two extremes.
    Point change;
    double pixels = 0; ///< How far that takes the part to either side.

    FrameIndex steps() const { return frames.last - frames.first; }
};

std::vector<Swing> swingsOf(const Clip& clip, const Signal& signal) {
    std::vector<Swing> swings;
    FrameRange ends{0, 0};
    Point from = nowhere;
    Point farthest = nowhere;
    for (FrameIndex frame = 1, stride = 1; frame < clip.size(); frame += stride) {
        const Step& step = signal[frame];
        stride = step.rounding * step.pixelsPerUnit > 0.1 ? clip.stepsIn(coarseSeconds, frame) : 1;
        const Point velocity = stride == 1 ? step.velocity : signal.meanVelocity({frame, frame + stride - 1});
        if (!isFinite(velocity - from)) {
            ends = {frame, frame};
            from = farthest = velocity;
            continue;
        }
        const double size = lengthOf(farthest - from);
        const double noise = Signal::roundingReach * step.rounding / (step.seconds * stride);
        if (lengthOf(velocity - from) < size) {
            if (lengthOf(velocity - farthest) <= std::max(noise, size / 10))
                continue;
            const double seconds = clip.secondsOf({ends.first + 1, ends.last});
            swings.push_back(
                {ends, farthest - from, size * seconds / (2 * std::numbers::pi) * step.pixelsPerUnit});
            ends.first = ends.last;
            from = farthest;
        }
        ends.last = frame;
        farthest = velocity;
    }
    return swings;
}

/// Whether `next` is `swing` again, backward and no larger.
bool echoes(const Swing& swing, const Swing& next) {
    const double size = lengthOf(swing.change);
    const double nextSize = lengthOf(next.change);
    return next.frames.first == swing.frames.last &&
           dot(swing.change, next.change) < -0.7 * size * nextSize && nextSize > 0.2 * size &&
           nextSize < 1.05 * size && std::abs(next.steps() - swing.steps()) <= swing.steps() / 3 + 1;
}

/// How the mean velocity differs between the periods before and after the swing, along it and in its sizes.
double changeOfCourse(const Signal& signal, const Swing& first) {
    const FrameIndex start = first.frames.first;
    const FrameIndex half = first.steps();
    const Point change = signal.meanVelocity({start + 1, start + 2 * half}) -
                         signal.meanVelocity({start - 3 * half + 1, start - half});
    return std::abs(dot(change, first.change)) / dot(first.change, first.change);
}

/// A shake dies away too, but ringing is set off by a start or a stop, along the same line, and is not just
/// the subject's own swinging.
bool isRinging(const Clip& clip, Part part, std::span<const Swing> chain) {
    const Swing& first = chain.front();
    if (chain.size() < 3 || lengthOf(chain.back().change) > 0.7 * lengthOf(first.change) ||
        !(changeOfCourse(clip[part], first) > 0.3))
        return false;
    const Signal& subject = clip[Part::Subject];
    const auto subjectShare = [&](const Swing& swing) {
        const Point change = subject[swing.frames.last].velocity - subject[swing.frames.first].velocity;
        return lengthOf(change) / lengthOf(swing.change);
    };
    if (part == Part::Eye && subjectShare(chain[1]) > 0.7 && subjectShare(chain[2]) > 0.7)
        return false;
    // A spring loses the same share on every swing.
    const auto decayAt = [&](std::size_t i) {
        return lengthOf(chain[i + 1].change) / lengthOf(chain[i].change);
    };
    const bool isSetOffBySubject = part == Part::Eye && changeOfCourse(subject, first) > 0.3;
    return std::abs(decayAt(0) - decayAt(1)) < 0.15 &&
           (isSetOffBySubject || (chain.size() > 3 && std::abs(decayAt(1) - decayAt(2)) < 0.15));
}

/// Whether it was calmer before. The swing just ahead is the start or the stop itself, and does not count.
bool breaksCalm(std::span<const Swing> swings, std::size_t first) {
    const auto force = [](const Swing& swing) { return lengthOf(swing.change) / swing.steps(); };
    const std::size_t start = first - std::min<std::size_t>(first, 4);
    return first < 2 ||
           std::ranges::all_of(swings.subspan(start, first - 1 - start), [&](const Swing& earlier) {
               return force(earlier) < 0.7 * force(swings[first]);
           });
}

void findRingingOf(Clip& clip, Part part) {
    const std::vector<Swing> swings = swingsOf(clip, clip[part]);
    for (std::size_t first = 0, end = 0; first < swings.size(); ++first) {
        const Swing& swing = swings[first];
        if (swing.pixels < minRingPixels || clip.isExplained(swing.frames.last) ||
            clip.secondsOf(swing.frames) > maxSwingSeconds)
            continue;
        for (end = std::max(end, first + 1); end < swings.size() && echoes(swings[end - 1], swings[end]);)
            ++end;
        const auto chain = std::span(swings).subspan(first, end - first);
        if (!isRinging(clip, part, chain) || !breaksCalm(swings, first))
            continue;
        const FrameRange frames{swing.frames.first, chain.back().frames.last};
        const auto count = static_cast<int>(chain.size());
        clip.report({.cause = Cause::Ringing,
                     .part = part,
                     .frames = frames,
                     .worst = swing.frames.first + swing.steps() / 2,
                     .pixels = swing.pixels,
                     .rate = count / clip.secondsOf({frames.first + 1, frames.last}) / 2,
                     .count = count});
        clip.explain({frames.first - swing.steps(), frames.last});
        first = end - 1;
    }
}

} // namespace

void findRinging(Clip& clip) {
    findRingingOf(clip, Part::Eye);
    findRingingOf(clip, Part::Aim);
    // The tail of the ringing may be too faint to follow, but still rough.
    for (const Part part : {Part::Eye, Part::Aim, Part::SubjectOnScreen}) {
        for (const Spikes episode : clip[part].episodes()) {
            const auto explained = std::ranges::count_if(
                episode, [&](const Spike& spike) { return clip.isExplained(spike.frame); });
            if (3 * explained > std::ssize(episode) && clip.isExplained(largestOf(episode).frame))
                clip.explain(framesOf(episode));
        }
    }
}

} // namespace camscope::diagnosis
