#include "core/analysis/diagnosis/findings.h"
#include "core/analysis/diagnosis/view_quantities.h"
#include "core/analysis/search/quantities.h"
#include "core/base/text.h"
#include "core/model/scene/geometry.h"

#include <fmt/format.h>

namespace camscope::diagnosis {
namespace {

std::string roughly(double number) {
    return number < 100 ? fmt::format("{:.3g}", number) : fmt::format("{:.0f}", number);
}

/// The phrases that the sentences are made of.
class Phrases {
public:
    Phrases(const Symptom& symptom, bool knowsTime) : m_symptom(symptom), m_knowsTime(knowsTime) {}

    std::string_view part() const {
        constexpr std::array names{"The eye", "The aim", "The field of view", "The subject", "The subject"};
        return names.at(static_cast<std::size_t>(m_symptom.part));
    }

    std::string pixels() const {
        return m_symptom.pixels > pictureHeight
                   ? "more than the picture's height"
                   : "about " + counted(std::max(1LL, std::llround(m_symptom.pixels)), "pixel");
    }

    /// Such as "0.5", or for repeats "12 times, by up to 0.5".
    std::string size() const {
        const double degrees = std::min(m_symptom.size * degreesPerRadian,
                                        m_symptom.cause == Cause::LongWayRound ? 360.0 : 180.0);
        const std::string amount =
            m_symptom.part == Part::Eye ? roughly(m_symptom.size) + " units" : roughly(degrees) + "°";
        return m_symptom.count > 1 ? fmt::format("{} times, by up to {}", m_symptom.count, amount) : amount;
    }

    std::string times() const {
        return m_symptom.count > 1 ? fmt::format(", {} times", m_symptom.count) : "";
    }

    std::string steps() const {
        if (!m_knowsTime)
            return fmt::format("in steps, {:.3g} to a frame", m_symptom.rate / m_symptom.frameRate);
        return fmt::format("in steps at {} while frames are drawn at {}", hertz(m_symptom.rate),
                           hertz(m_symptom.frameRate));
    }

    std::string ringing() const {
        return m_knowsTime ? fmt::format("at {:.2g} Hz", m_symptom.rate)
                           : fmt::format("every {:.0f} frames", m_symptom.frameRate / m_symptom.rate);
    }

    std::string duration() const {
        return m_knowsTime ? fmt::format("{:.{}f} s", m_symptom.size, m_symptom.size < 1 ? 2 : 1)
                           : fmt::format("{:.0f} frames", m_symptom.size * Timebase::assumedRate);
    }

    std::string hitch() const {
        if (m_symptom.size == 0)
            return "The camera and the subject both go several frames' way at once, as on a long frame" +
                   times();
        const std::string count =
            m_symptom.count > 1 ? fmt::format("{} frames take up to", m_symptom.count) : "A frame takes";
        return fmt::format("{} {:.0f} ms, where {:.0f} is usual", count, 1000 * m_symptom.size,
                           1000 / m_symptom.frameRate);
    }

    /// The quantities in which the part's motion shows.
    std::vector<std::string> plots(std::string_view also = {}) const {
        constexpr std::array<std::array<std::string_view, 2>, 5> byPart{
            {{motion::speed},
             {viewed::yaw, viewed::pitch},
             {viewed::fov},
             {viewed::subjectSpeed},
             {viewed::subjectX, viewed::subjectY}}};
        const auto& [first, second] = byPart.at(static_cast<std::size_t>(m_symptom.part));
        std::vector<std::string> names{std::string(first), std::string(second), std::string(also)};
        std::erase(names, "");
        return names;
    }

private:
    /// A rate near the frame rate needs its decimal.
    std::string hertz(double rate) const {
        const bool isClose = std::abs(m_symptom.rate - m_symptom.frameRate) < 0.9;
        return fmt::format("{:.{}f} Hz", rate, isClose || rate < 10 ? 1 : 0);
    }

    const Symptom& m_symptom;
    bool m_knowsTime;
};

Wording jumpWording(const Symptom& symptom, const Phrases& say) {
    const std::string text =
        fmt::format("{} jumps {}, which shows as {}", say.part(), say.size(), say.pixels());
    if (symptom.part == Part::Aim)
        return {EventKind::AimPop, text,
                "Ease the aim toward its new target. If it is a cut, log a camera_id",
                say.plots(viewed::roll)};
    if (symptom.part == Part::Fov)
        return {EventKind::FovPop, text, "Ease the field of view toward its new value", say.plots()};
    return {EventKind::Pop, text,
            symptom.count > 2 ? "Look for two pieces of code that both place the camera, or for corrections "
                                "that are applied at once"
                              : "Ease the camera to its new place. If it is a cut, log a camera_id",
            say.plots()};
}

} // namespace

Wording wordingOf(const Symptom& symptom, bool knowsTime) {
    using enum EventKind;
    const Phrases say(symptom, knowsTime);
    const std::string shakes = symptom.part == Part::Aim ? "the view shakes" : "it shakes";
    switch (symptom.cause) {
    case Cause::Cut:
        return {Cut, "The view jumps as the mode or the camera changes", {}, say.plots()};
    case Cause::Teleport:
        return {
            Cut, "The subject is moved far away, and the camera goes with it" + say.times(), {}, say.plots()};
    case Cause::Hitch:
        return {Hitch, say.hitch(), {}, say.plots(viewed::frameTime)};
    case Cause::Shake:
        return {Shake,
                fmt::format("The view shakes by {} and settles{}", say.pixels(), say.times()),
                {},
                say.plots()};
    case Cause::Jump:
        break;
    case Cause::JumpWithSubject:
        return {Pop,
                fmt::format("The eye jumps {} with the subject, which shows as {}", say.size(), say.pixels()),
                "Damp the camera's following, so that a step of the subject is spread over some frames",
                say.plots(viewed::subjectSpeed)};
    case Cause::Excursion:
        return {jumpWording(symptom, say).kind,
                fmt::format("{} jumps {} and is back on the next frame, which shows as {}", say.part(),
                            say.size(), say.pixels()),
                "Look for a value that is reset, or used before it is set, on that frame", say.plots()};
    case Cause::Hold:
        return {Stutter,
                fmt::format("{} stands still for a frame while moving{}, which shows as {}", say.part(),
                            say.times(), say.pixels()),
                "Update the camera on every frame that is drawn", say.plots()};
    case Cause::Ticks:
        return {
            Stutter,
            fmt::format("{} moves {}, so the picture stutters by {}", say.part(), say.steps(), say.pixels()),
            "Update the camera on every frame that is drawn, or interpolate between its steps", say.plots()};
    case Cause::TicksWithSubject:
        return {Stutter,
                fmt::format("The subject and the camera move {}, so the picture stutters by {}", say.steps(),
                            say.pixels()),
                "Interpolate the subject between its steps, and follow that place",
                say.plots(viewed::subjectSpeed)};
    case Cause::SubjectTicks:
        return {Jitter, fmt::format("The subject moves {}, so {} by {}", say.steps(), shakes, say.pixels()),
                "Interpolate it between its steps, and follow that place", say.plots(viewed::subjectSpeed)};
    case Cause::UnevenSteps:
        return {Stutter,
                fmt::format("{} moves unevenly from frame to frame, by {}", say.part(), say.pixels()),
                "Scale its motion by the frame time. If it is, check that the log's clock is the game's own",
                say.plots(viewed::frameTime)};
    case Cause::UpdateOrder:
        return {
            Stutter,
            fmt::format(
                "{} misses a frame's move and then makes two, again and again, so the picture stutters by {}",
                say.part(), say.pixels()),
            "Update the camera after the subject on every frame, as in a late update",
            say.plots(viewed::subjectSpeed)};
    case Cause::Lag:
        return {Jitter,
                fmt::format("The camera is a frame behind the subject and frames vary in length, so {} by {}",
                            symptom.part == Part::Aim ? shakes : "the subject shakes", say.pixels()),
                "Update the camera after the subject, as in a late update", say.plots(viewed::frameTime)};
    case Cause::FixedDamping:
        return {Jitter,
                fmt::format("The camera eases by the same share however long a frame takes, so {} by {}",
                            symptom.part == Part::Aim ? shakes : "the subject shakes", say.pixels()),
                "Ease by 1 - exp(-rate * dt) in place of a constant", say.plots(viewed::frameTime)};
    case Cause::CameraShakes:
        return {Jitter,
                fmt::format("{} shakes by {}: it is the camera that jitters", say.part(), say.pixels()),
                "Look for two rules that undo each other on alternate frames, or smooth a noisy input",
                say.plots(symptom.part == Part::Eye ? motion::acceleration : "")};
    case Cause::SubjectShakes:
        return {Jitter,
                fmt::format("The subject itself shakes by {}, while the camera moves smoothly", say.pixels()),
                "Smooth or interpolate the subject's drawn place", say.plots(viewed::subjectSpeed)};
    case Cause::Pole:
        return {Flip,
                "The picture turns over as the camera looks straight up or down" + say.times(),
                "Keep the pitch short of 90°, or carry the up vector over from the last frame",
                {std::string(viewed::pitch), std::string(viewed::yaw)}};
    case Cause::Rollover:
        return {Flip,
                "The picture turns over in one frame" + say.times(),
                "Look for an up vector or a quaternion whose sign changes",
                {std::string(viewed::roll)}};
    case Cause::LongWayRound:
        return {Spin,
                fmt::format("The view whirls {}, the long way round", say.size()),
                "Wrap the difference of the two angles to within 180° before easing it",
                {std::string(viewed::yaw)}};
    case Cause::Ringing:
        return {Ringing,
                fmt::format("{} overshoots and swings {}, by {}, when it starts or stops", say.part(),
                            say.ringing(), say.pixels()),
                symptom.rate > 0.45 * symptom.frameRate ? "Its easing goes past the goal within a frame: use "
                                                          "1 - exp(-rate * dt) in place of rate * dt"
                                                        : "Raise the spring's damping ratio toward 1",
                say.plots(symptom.part == Part::Eye ? viewed::subjectSpeed : "")};
    case Cause::EyeThroughSurface:
        return {Clipping, "The eye goes through " + symptom.place,
                "Sweep a sphere from the subject to the eye, and stop the eye where it hits"};
    case Cause::NearPlaneInSurface:
        return {
            Clipping, fmt::format("The near plane cuts into {} for {}", symptom.place, say.duration()),
            "Keep the eye farther from walls than the near plane's corners reach, or bring that plane in"};
    case Cause::SubjectHidden:
        return {Occlusion, fmt::format("{} hides the subject for {}", symptom.place, say.duration()),
                "Pull the eye in front of it, swing round it, or fade it out"};
    }
    return jumpWording(symptom, say);
}

} // namespace camscope::diagnosis
