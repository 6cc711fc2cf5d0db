#include "core/analysis/diagnosis/ticks.h"

namespace camscope::diagnosis {
namespace {

/// With more ticks than this to a frame, one more or less is too slight to be counted.
constexpr double maxTicksPerFrame = 4.5;

/// Any short stretch of jerky motion fits some tick rate, all the more if no frame need stand still.
constexpr double minTickSeconds = 0.25;
constexpr double minFastTickSeconds = 1.5;

/// The share of frames that must bear a pattern out.
constexpr double minAgreement = 0.85;

/// How far one tick goes, as seen at each spike: neighbouring frames differ by a whole tick or not at all.
std::vector<Spike> tickLengths(const Signal& signal, Spikes spikes) {
    std::vector<Spike> lengths;
    for (const Spike& spike : spikes) {
        const double here = signal[spike.frame].distance();
        const double before = signal[spike.frame - 1].distance();
        const double after = signal[spike.frame + 1].distance();
        const double least = std::max({before, here, after}) / (maxTicksPerFrame + 1);
        const auto [less, more] = std::minmax({std::abs(here - before), std::abs(here - after)});
        if (more > least)
            lengths.push_back({spike.frame, less > least ? less : more});
    }
    return lengths;
}

/// The ticks in each of `frames`, or NaN where that is not a whole number.
std::vector<double> tickCounts(const Signal& signal, FrameRange frames, Spikes lengths) {
    std::array<double, 7> nearby{};
    const std::size_t width = std::min(nearby.size(), lengths.size());
    std::vector<double> counts;
    std::size_t next = 0;
    double unit = 0;
    for (FrameIndex frame = frames.first; frame <= frames.last; ++frame) {
        while (next < lengths.size() && (next == 0 || lengths[next].frame <= frame)) {
            const std::size_t first = std::min(next - std::min(next, width / 2), lengths.size() - width);
            std::ranges::transform(lengths.subspan(first, width), nearby.begin(), &Spike::size);
            unit = quantile(std::span(nearby).first(width), 0.34);
            ++next;
        }
        const double ticks = signal[frame].distance() / unit;
        const double whole = std::round(ticks);
        const bool goesBack = whole > 0 && signal[frame - 1].distance() > unit / 2 &&
                              dot(signal[frame].velocity, signal[frame - 1].velocity) < 0;
        counts.push_back(std::abs(ticks - whole) < 0.3 && !goesBack ? whole : unknown);
    }
    return counts;
}

/// Over any run of frames, a clock's ticks are within one of what its rate gives.
bool keepsTime(const Signal& signal, FrameRange frames, std::span<const double> counts, double rate) {
    for (const std::size_t width : {1, 4, 16}) {
        double asked = 0;
        double agreed = 0;
        for (std::size_t first = 0; first + width <= counts.size(); first += width) {
            double error = 0;
            for (std::size_t i = first; i < first + width; ++i)
                error += counts[i] - rate * signal[frames.first + static_cast<FrameIndex>(i)].seconds;
            asked += std::isnan(error) ? 0 : 1;
            agreed += std::abs(error) < 1.1 ? 1 : 0;
        }
        if (agreed < minAgreement * asked)
            return false;
    }
    return true;
}

} // namespace

std::optional<Stepping> steppingOf(const Clip& clip, Part part, FrameRange frames) {
    const Signal& signal = clip[part];
    const Spikes spikes = signal.spikesIn(frames);
    const std::vector<Spike> lengths = tickLengths(signal, spikes);
    if (lengths.size() < Signal::lastingCount / 2 || 2 * lengths.size() < spikes.size())
        return std::nullopt;

    // From one spike to another that goes the same way, so that the range holds whole periods.
    const auto isLong = [&](const Spike& spike) {
        return 2 * signal[spike.frame].distance() >
               signal[spike.frame - 1].distance() + signal[spike.frame + 1].distance();
    };
    const auto last = std::ranges::find_if(lengths.rbegin(), lengths.rend(), [&](const Spike& spike) {
        return isLong(spike) == isLong(lengths.front());
    });
    frames = {lengths.front().frame + 1, last->frame};
    const std::vector<double> counts = tickCounts(signal, frames, lengths);

    double whole = 0;
    double ticks = 0;
    double seconds = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (!std::isnan(counts[i])) {
            ++whole;
            ticks += counts[i];
            seconds += signal[frames.first + static_cast<FrameIndex>(i)].seconds;
        }
    }
    if (ticks < 3 || whole < minAgreement * static_cast<double>(counts.size()) ||
        ticks > maxTicksPerFrame * whole || seconds < (ticks > whole ? minFastTickSeconds : minTickSeconds))
        return std::nullopt;

    const auto [fewer, more] =
        std::minmax({std::ranges::count(counts, 0.0), std::ranges::count(counts, 2.0)});
    return Stepping{.rate = ticks / seconds,
                    .frameRate = whole / seconds,
                    .isRegular = keepsTime(signal, frames, counts, ticks / seconds),
                    .dropsAndDoubles = 2 * fewer > more};
}

std::optional<double> beatOf(const Clip& clip, Spikes slips) {
    std::vector<double> pauses;
    for (std::size_t i = 1; i < slips.size(); ++i)
        pauses.push_back(clip.secondsOf({slips[i - 1].frame + 1, slips[i].frame}));
    if (pauses.size() < 2)
        return std::nullopt;
    const double period = quantile(pauses, 0.34);
    const double tolerance = 1.5 * clip.usualSeconds(slips.front().frame) + 0.02 * period;
    double onBeat = 0;
    double single = 0;
    double seconds = 0;
    for (const double pause : pauses) {
        const double beats = std::max(1.0, std::round(pause / period));
        if (std::abs(pause - beats * period) > tolerance * beats)
            continue;
        ++onBeat;
        single += beats == 1 ? 1 : 0;
        seconds += beats == 1 ? pause : 0;
    }
    if (single < 2 || onBeat < minAgreement * static_cast<double>(pauses.size()))
        return std::nullopt;
    return single / seconds;
}

} // namespace camscope::diagnosis
