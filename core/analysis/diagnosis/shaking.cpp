#include "core/analysis/diagnosis/rules.h"
#include "core/analysis/diagnosis/ticks.h"

namespace camscope::diagnosis {
namespace {

constexpr double minAmplitudePixels = 0.4;

/// A briefer tremor is taken to be meant, as the feedback of a hit is.
constexpr double minJitterSeconds = 0.5;
constexpr double maxShakeSeconds = 5;

/// Spikes this large are seen as jumps, however often they come.
constexpr double jumpPixels = pictureHeight / 5;

std::vector<Spikes> lastingEpisodes(const Signal& signal) {
    std::vector<Spikes> episodes = signal.episodes();
    std::erase_if(episodes, [&](Spikes episode) {
        return episode.size() < Signal::lastingCount || !signal.oscillates(framesOf(episode));
    });
    return episodes;
}

/// Reports `episode` if it can be seen, and explains it either way.
void reportEpisode(Clip& clip, Part part, Spikes episode, Cause cause, const Stepping& stepping = {}) {
    const FrameRange frames = framesOf(episode);
    const double pixels = clip[part].amplitude(frames);
    if (pixels >= minAmplitudePixels)
        clip.report({.cause = cause,
                     .part = part,
                     .frames = frames,
                     .worst = largestOf(episode).frame,
                     .pixels = pixels,
                     .rate = stepping.rate,
                     .frameRate = stepping.frameRate});
    clip.explain({frames.first - 1, frames.last + 1});
}

/// How the length of a part's step answers to a change in the frame time.
struct Response {
    double toOwnFrame = 0; ///< As a correlation.
    double toFrameBefore = 0;
    double gain = 0; ///< How much the step varies, as a share of how much the frame time does.
};

/// Nothing if the frame time does not vary.
std::optional<Response> responseOf(const Signal& signal, FrameRange frames) {
    const auto growth = [](double from, double to) { return (to - from) / (to + from); };
    double count = 0;
    double steps = 0;
    double times = 0;
    double withOwn = 0;
    double withBefore = 0;
    for (FrameIndex frame = frames.first; frame <= frames.last; ++frame) {
        const double step = growth(signal[frame - 1].distance(), signal[frame].distance());
        const double own = growth(signal[frame - 1].seconds, signal[frame].seconds);
        const double before = growth(signal[frame - 2].seconds, signal[frame - 1].seconds);
        if (!std::isfinite(step + own + before))
            continue;
        ++count;
        steps += step * step;
        times += own * own;
        withOwn += step * own;
        withBefore += step * before;
    }
    if (!(times > 1e-4 * count))
        return std::nullopt;
    const double scale = std::sqrt(steps * times);
    return Response{withOwn / scale, withBefore / scale, std::sqrt(steps / times)};
}

/// Why a camera that follows a smoothly moving subject would shake against it, if its timing is the reason.
std::optional<Cause> mistimingOf(const Clip& clip, FrameRange frames) {
    const auto subject = responseOf(clip[Part::Subject], frames);
    const auto eye = responseOf(clip[Part::Eye], frames);
    if (!subject || !eye || !(subject->toOwnFrame > 0.8))
        return std::nullopt;
    if (eye->gain < 0.6)
        return Cause::FixedDamping;
    return eye->toFrameBefore > 0.8 ? std::optional(Cause::Lag) : std::nullopt;
}

double meanPixels(Spikes spikes) {
    double sum = 0;
    for (const Spike& spike : spikes)
        sum += spike.pixels;
    return sum / static_cast<double>(spikes.size());
}

bool diesAway(Spikes burst) {
    const std::size_t third = burst.size() / 3;
    return third > 0 && meanPixels(burst.last(third)) < 0.6 * meanPixels(burst.first(third));
}

/// Whether it is made of bursts that start strong and die away.
bool isShake(const Clip& clip, Spikes episode) {
    constexpr std::size_t memory = 4;
    std::size_t inShakes = 0;
    for (std::size_t first = 0, end = memory; first < episode.size(); first = end, end += memory) {
        while (end < episode.size() &&
               episode[end].pixels < 2 * largestOf(episode.subspan(end - memory, memory)).pixels)
            ++end;
        const Spikes burst = episode.subspan(first, std::min(end, episode.size()) - first);
        if (diesAway(burst) && clip.secondsOf(framesOf(burst)) < maxShakeSeconds)
            inShakes += burst.size();
    }
    return 4 * inShakes > 3 * episode.size() ||
           (diesAway(episode) && clip.secondsOf(framesOf(episode)) < maxShakeSeconds);
}

/// Whether the part keeps to its course, and only its speed is uneven.
bool onlySurges(const Signal& signal, Spikes episode) {
    const auto surges = std::ranges::count_if(episode, [&](const Spike& spike) {
        const Point course = signal.meanVelocity({spike.frame - 3, spike.frame + 4});
        const Point velocity = signal[spike.frame].velocity;
        const Point astray = velocity - course;
        return dot(velocity, course) >= 0 &&
               std::abs(dot(astray, course)) > 0.9 * lengthOf(astray) * lengthOf(course);
    });
    return 5 * surges > 4 * std::ssize(episode);
}

void judgeCameraEpisode(Clip& clip, Part part, Spikes episode) {
    const FrameRange frames = framesOf(episode);
    const Spike& worst = largestOf(episode);
    if (isShake(clip, episode)) {
        reportEpisode(clip, part, episode, Cause::Shake);
    } else if (part == Part::Eye && meanPixels(episode) > jumpPixels) {
        clip.report({.cause = Cause::Jump,
                     .part = part,
                     .frames = frames,
                     .worst = worst.frame,
                     .pixels = worst.pixels,
                     .size = worst.size,
                     .count = static_cast<int>(episode.size())});
        clip.explain({frames.first - 1, frames.last + 1});
    } else if (onlySurges(clip[part], episode)) {
        // With no clock, that is how uneven frames look under a sound camera.
        if (clip.footage().knowsTime && clip.secondsOf(frames) >= minJitterSeconds)
            reportEpisode(clip, part, episode, Cause::UnevenSteps);
    } else {
        reportEpisode(clip, part, episode,
                      clip.secondsOf(frames) < minJitterSeconds ? Cause::Shake : Cause::CameraShakes);
    }
}

bool isSubjectRougher(const Clip& clip, FrameRange frames) {
    return clip[Part::Subject].roughness(frames) > 2 * clip[Part::Eye].roughness(frames) &&
           clip[Part::Subject].spikesIn(frames).size() >= Signal::lastingCount;
}

} // namespace

void findFollowingFaults(Clip& clip) {
    // A camera that turns to keep the subject in the middle shakes in its place.
    for (const Part part : {Part::SubjectOnScreen, Part::Aim}) {
        for (const Spikes episode : lastingEpisodes(clip[part])) {
            const FrameRange frames = framesOf(episode);
            if (isSubjectRougher(clip, frames)) {
                const auto stepping = steppingOf(clip, Part::Subject, frames);
                if (stepping && stepping->isRegular)
                    reportEpisode(clip, part, episode, Cause::SubjectTicks, *stepping);
            } else if (const auto cause = mistimingOf(clip, frames);
                       cause && clip.secondsOf(frames) >= minJitterSeconds) {
                reportEpisode(clip, part, episode, *cause);
            }
        }
        clip.settle();
    }
}

void findStepping(Clip& clip) {
    for (const Part part : {Part::Eye, Part::Aim, Part::Fov}) {
        for (const Spikes episode : lastingEpisodes(clip[part])) {
            const FrameRange frames = framesOf(episode);
            // The subject's steps are the cleaner, since the eye may also be orbiting.
            const auto subject = part == Part::Eye ? steppingOf(clip, Part::Subject, frames) : std::nullopt;
            if (subject && isSubjectRougher(clip, frames))
                continue;
            const auto stepping = subject ? subject : steppingOf(clip, part, frames);
            if (!stepping)
                continue;
            // A tick at the frame rate drops and doubles too, but only where the frames are uneven.
            const bool isUnordered =
                stepping->dropsAndDoubles && !subject && !responseOf(clip[part], frames).has_value();
            if (isUnordered)
                reportEpisode(clip, part, episode, Cause::UpdateOrder);
            else if (stepping->isRegular)
                reportEpisode(clip, part, episode, subject ? Cause::TicksWithSubject : Cause::Ticks,
                              *stepping);
        }
        clip.settle();
    }
}

void findShaking(Clip& clip) {
    for (const Part part : {Part::Eye, Part::Aim, Part::Fov}) {
        for (const Spikes episode : lastingEpisodes(clip[part])) {
            // Passing on a part of the subject's shaking is not the camera's fault.
            if (part != Part::Eye || !isSubjectRougher(clip, framesOf(episode)))
                judgeCameraEpisode(clip, part, episode);
        }
        clip.settle();
    }
    for (const Spikes episode : lastingEpisodes(clip[Part::SubjectOnScreen])) {
        const FrameRange frames = framesOf(episode);
        // A character's own moves are jerky, but seldom for so long or so densely.
        const bool isDense = 4 * std::ssize(episode) > frames.last - frames.first;
        if (isDense && clip.secondsOf(frames) >= 2 * minJitterSeconds && isSubjectRougher(clip, frames) &&
            !isShake(clip, episode))
            reportEpisode(clip, Part::SubjectOnScreen, episode, Cause::SubjectShakes);
    }
}

} // namespace camscope::diagnosis
