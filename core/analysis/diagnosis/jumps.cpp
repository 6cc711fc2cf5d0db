#include "core/analysis/diagnosis/rules.h"
#include "core/analysis/diagnosis/ticks.h"

#include <map>

namespace camscope::diagnosis {
namespace {

constexpr std::array cameraParts{Part::Eye, Part::Aim, Part::Fov};

constexpr double minJumpPixels = 2;

/// An ease also starts with a sudden change of velocity, but takes little of it back on the next frame.
constexpr double minShareTakenBack = 0.75;

constexpr double timesNearbyChange = 4;
constexpr double timesNearbySpikes = 5;
constexpr double timesEverydayChange = 5;

/// The usual change of velocity on the rougher side of `frame`.
double nearbyChange(const Signal& signal, FrameIndex frame) {
    constexpr FrameIndex reach = 5;
    double rougher = 0;
    for (const FrameIndex first : {frame - reach, frame + 2}) {
        std::array<double, reach> changes{};
        std::size_t count = 0;
        for (FrameIndex other = first; other < first + reach; ++other) {
            if (const double change = signal.changeAt(other); std::isfinite(change))
                changes.at(count++) = change;
        }
        rougher = std::max(rougher, quantile(std::span(changes).first(count), 0.5));
    }
    return rougher;
}

/// Whether a spike is a break in smooth motion.
bool standsAlone(const Signal& signal, const Spike& spike) {
    const FrameIndex frame = spike.frame;
    return spike.pixels >= minJumpPixels &&
           signal.changeAt(frame + 1) >= minShareTakenBack * signal.changeAt(frame) &&
           spike.size > timesNearbyChange * nearbyChange(signal, frame) * signal[frame].seconds;
}

bool towersOver(Spikes episode, std::size_t index) {
    constexpr std::size_t reach = 6;
    const std::size_t first = index - std::min(index, reach);
    const Spikes nearby = episode.subspan(first, std::min(episode.size() - first, 2 * reach + 1));
    const auto rivals = std::ranges::count_if(
        nearby, [&](const Spike& other) { return other.pixels * timesNearbySpikes > episode[index].pixels; });
    return rivals <= 2; // Itself, and the way back.
}

/// How many steps' worth the step at `frame` is, if that is 0 or 2 in the middle of a steady move.
std::optional<int> slipAt(const Signal& signal, FrameIndex frame) {
    const Point usual = (signal[frame - 1].velocity + signal[frame + 1].velocity) * 0.5;
    const double tolerance = 0.25 * lengthOf(usual);
    if (!(lengthOf(signal[frame - 1].velocity - usual) < tolerance))
        return std::nullopt;
    for (const int steps : {0, 2}) {
        if (lengthOf(signal[frame].velocity - usual * steps) < tolerance)
            return steps;
    }
    return std::nullopt;
}

/// With no clock, a long frame shows only as the eye and the subject both going further on their way.
bool looksLikeHitch(const Clip& clip, FrameIndex frame) {
    const auto stretchOf = [&](Part part) {
        const Signal& signal = clip[part];
        const Point usual = signal[frame - 1].velocity;
        const Point velocity = signal[frame].velocity;
        const double stretch = dot(velocity, usual) / dot(usual, usual);
        return lengthOf(velocity - usual * stretch) < 0.2 * lengthOf(velocity) ? stretch : unknown;
    };
    const double ratio = stretchOf(Part::Eye) / stretchOf(Part::Subject);
    return !clip.footage().knowsTime && stretchOf(Part::Eye) > Clip::longFrame && ratio > 0.75 &&
           ratio < 1.33;
}

struct Jump {
    Part part{};
    Spike spike;

    /// A jump of the eye turns a camera that keeps looking at its subject, so the eye is the likelier cause.
    double weight() const { return spike.pixels * (part == Part::Eye ? 4 : 1); }
};

/// The chief jump on each frame that has one.
std::map<FrameIndex, Jump> jumpsOf(const Clip& clip) {
    std::map<FrameIndex, Jump> jumps;
    for (const Part part : cameraParts) {
        for (const Spikes episode : clip[part].episodes()) {
            for (std::size_t i = 0; i < episode.size(); ++i) {
                const Jump jump{part, episode[i]};
                if ((episode.size() >= Signal::lastingCount && !towersOver(episode, i)) ||
                    !standsAlone(clip[part], jump.spike))
                    continue;
                Jump& chief = jumps.try_emplace(jump.spike.frame, jump).first->second;
                if (jump.weight() > chief.weight())
                    chief = jump;
            }
        }
    }
    // Roughness of the eye sets off the other parts now and then, which is no jump of theirs.
    std::erase_if(jumps, [&](const auto& entry) {
        const Spike* eye = clip[Part::Eye].spikeAt(entry.first);
        return eye != nullptr && Jump{Part::Eye, *eye}.weight() > entry.second.weight();
    });
    return jumps;
}

/// In pixels: the change of a step that one frame in twenty has, leaving `jumps` aside. A camera that darts
/// about all the time hides a small jump that would stand out in a calm one.
double everydayChange(const Signal& signal, const std::map<FrameIndex, Jump>& jumps) {
    std::vector<double> changes;
    for (FrameIndex frame = 0; frame < signal.size(); frame += signal.size() / 4096 + 1) {
        const double pixels = signal.changeAt(frame) * signal[frame].seconds * signal[frame].pixelsPerUnit;
        const auto jump = jumps.lower_bound(frame - 2);
        if (std::isfinite(pixels) && (jump == jumps.end() || jump->first > frame))
            changes.push_back(pixels);
    }
    return quantile(changes, 0.95);
}

Symptom symptomOf(const Clip& clip, const Jump& jump) {
    const auto& [frame, size, pixels] = jump.spike;
    Symptom symptom{Cause::Jump, jump.part, {frame, frame}, frame, pixels, size};
    const Signal& signal = clip[jump.part];
    const Spike* subject = jump.part == Part::Eye ? clip[Part::Subject].spikeAt(frame) : nullptr;
    const Point usual = signal[frame - 1].velocity;
    const Point left = (signal[frame].velocity - usual) * signal[frame].seconds +
                       (signal[frame + 1].velocity - usual) * signal[frame + 1].seconds;
    if (lengthOf(left) < size / 4) {
        symptom.cause = Cause::Excursion;
        ++symptom.frames.last;
    } else if (slipAt(signal, frame) == 0) {
        symptom.cause = Cause::Hold;
    } else if (looksLikeHitch(clip, frame)) {
        symptom.cause = Cause::Hitch;
        symptom.size = 0;
    } else if (subject != nullptr && subject->size > size / 2) {
        symptom.cause = subject->pixels > pictureHeight ? Cause::Teleport : Cause::JumpWithSubject;
    }
    return symptom;
}

/// Reports `slips` of so many `steps` as the work of a fixed time step, if they are evenly spaced.
void reportBeat(Clip& clip, Spikes slips, int steps, Cause cause, Part part) {
    const std::optional<double> beat = beatOf(clip, slips);
    if (!beat)
        return;
    const Spike& worst = largestOf(slips);
    clip.report({.cause = cause,
                 .part = part,
                 .frames = framesOf(slips),
                 .worst = worst.frame,
                 .pixels = worst.pixels / 2,
                 .rate = 1 / clip.usualSeconds(worst.frame) + (steps - 1) * *beat});
    for (const Spike& slip : slips)
        clip.cutOut({slip.frame, slip.frame});
}

void findCameraBeat(Clip& clip, const std::map<FrameIndex, Jump>& jumps, Part part, int steps) {
    std::vector<Spike> slips;
    std::size_t withSubject = 0;
    for (const auto& [frame, jump] : jumps) {
        const bool subjectSlips = part == Part::Eye && slipAt(clip[Part::Subject], frame) == steps;
        if (jump.part == part && (subjectSlips || slipAt(clip[part], frame) == steps)) {
            slips.push_back(jump.spike);
            withSubject += subjectSlips ? 1 : 0;
        }
    }
    reportBeat(clip, slips, steps, 2 * withSubject > slips.size() ? Cause::TicksWithSubject : Cause::Ticks,
               part);
}

void findSubjectBeat(Clip& clip, int steps) {
    std::vector<Spike> slips;
    for (const Spikes episode : clip[Part::SubjectOnScreen].episodes()) {
        std::ranges::copy_if(episode, std::back_inserter(slips), [&](const Spike& spike) {
            return episode.size() < Signal::lastingCount && slipAt(clip[Part::Subject], spike.frame) == steps;
        });
    }
    reportBeat(clip, slips, steps, Cause::SubjectTicks, Part::SubjectOnScreen);
}

/// Ticks at the frame rate fall on the wrong side of an uneven frame now and then, with no beat.
void findStrayTicks(Clip& clip, const std::map<FrameIndex, Jump>& jumps) {
    const Signal& eye = clip[Part::Eye];
    std::vector<Spike> slips;
    for (const auto& [frame, jump] : jumps) {
        const double steps = jump.spike.size / eye[frame - 1].distance();
        if (jump.part == Part::Eye && !clip.isExplained(frame) && steps > 0.5 && steps < 1.6)
            slips.push_back(jump.spike);
    }
    if (slips.size() < Signal::lastingCount)
        return;
    const auto stepping = steppingOf(clip, Part::Subject, framesOf(slips));
    if (!stepping || !stepping->isRegular || !stepping->dropsAndDoubles)
        return;
    const Spike& worst = largestOf(slips);
    clip.report({.cause = Cause::TicksWithSubject,
                 .frames = framesOf(slips),
                 .worst = worst.frame,
                 .pixels = worst.pixels / 2,
                 .rate = stepping->rate});
    for (const Spike& spike : eye.spikesIn(framesOf(slips))) {
        if (spike.size < 2 * worst.size)
            clip.explain({spike.frame, spike.frame});
    }
}

/// A cut may be logged on the frame before the one that shows it, or after.
void findCutNear(Clip& clip, FrameIndex change) {
    for (const FrameIndex frame : {change, change + 1, change - 1}) {
        for (const Part part : cameraParts) {
            const Spike* spike = clip[part].spikeAt(frame);
            if (spike != nullptr && !clip.isExplained(frame) && standsAlone(clip[part], *spike)) {
                clip.report({Cause::Cut, part, {frame, frame}, frame, spike->pixels, spike->size});
                clip.cutOut({frame, frame});
                return;
            }
        }
    }
    // Whatever else it does on that frame, such as turning over, is the new camera's right.
    clip.cutOut({change, change});
}

} // namespace

void findBreaks(Clip& clip) {
    for (FrameIndex frame = 1; frame < clip.size(); ++frame) {
        const Sample& sample = clip.sample(frame);
        // The eye goes back on the frame after a quake.
        if (sample.isCut || sample.isShaken || clip.sample(frame - 1).isShaken)
            clip.cutOut({frame, frame});
        else if (sample.changesMode)
            findCutNear(clip, frame);
        const double seconds = clip.secondsOf({frame, frame});
        if (seconds - clip.footage().clockStep > Clip::longFrame * clip.usualSeconds(frame))
            clip.report({.cause = Cause::Hitch, .frames = {frame, frame}, .worst = frame, .size = seconds});
    }
}

void findJumps(Clip& clip) {
    const std::map<FrameIndex, Jump> jumps = jumpsOf(clip);
    for (const int steps : {0, 2}) {
        findCameraBeat(clip, jumps, Part::Eye, steps);
        findCameraBeat(clip, jumps, Part::Aim, steps);
        findSubjectBeat(clip, steps);
    }
    findStrayTicks(clip, jumps);
    std::map<Part, double> least;
    for (const Part part : cameraParts)
        least[part] = std::min(timesEverydayChange * everydayChange(clip[part], jumps), pictureHeight / 10);
    for (const auto& [frame, jump] : jumps) {
        if (clip.isExplained(frame) || jump.spike.pixels < least[jump.part])
            continue;
        const Symptom symptom = symptomOf(clip, jump);
        clip.report(symptom);
        clip.cutOut(symptom.frames);
    }
}

} // namespace camscope::diagnosis
