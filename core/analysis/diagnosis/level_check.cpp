#include "core/analysis/diagnosis/level_check.h"

#include "core/analysis/diagnosis/signal.h"
#include "core/model/level/contacts.h"

#include <fmt/format.h>

#include <set>

namespace camscope::diagnosis {
namespace {

/// A post that flicks past hides nothing that a player would miss.
constexpr double minHiddenSeconds = 0.1;

constexpr std::size_t maxWaypoints = 512;

std::string textOf(Point p) {
    return fmt::format("({:.4g}, {:.4g}, {:.4g})", p.x, p.y, p.z);
}

} // namespace

void LevelCheck::note(Symptoms& runs, Cause cause, const std::optional<LevelHit>& hit, double seconds) const {
    if (!hit)
        return;
    if (runs.empty() || runs.back().frames.last < m_frame - 1 || cause == Cause::EyeThroughSurface)
        runs.push_back({.cause = cause, .frames = {m_frame, m_frame}, .worst = m_frame, .place = hit->part});
    Symptom& run = runs.back();
    run.frames.last = m_frame;
    run.size += seconds;
}

void LevelCheck::add(const Sample& sample) {
    if (m_levels.empty())
        return;
    const Lens& lens = sample.lens;
    const double seconds = sample.seconds - m_last.seconds;
    if (!sample.isCut && !sample.changesMode)
        note(m_crossings, Cause::EyeThroughSurface, firstHit(m_levels, m_last.lens.eye, lens.eye), seconds);
    if (isFinite(lens.eye) && m_knowsDirection) {
        note(m_nearCuts, Cause::NearPlaneInSurface, contacts::atNearPlane(m_levels, lens), seconds);
        note(m_hidings, Cause::SubjectHidden, contacts::beforeSubject(m_levels, lens, sample.subject),
             seconds);
    }

    if (isFinite(lens.eye) && (m_frame % m_waypointStride == 0 || m_waypoints.empty()))
        m_waypoints.push_back(sample);
    if (m_waypoints.size() == maxWaypoints) {
        for (std::size_t i = 0; i < maxWaypoints / 2; ++i)
            m_waypoints[i] = m_waypoints[2 * i];
        m_waypoints.resize(maxWaypoints / 2);
        m_waypointStride *= 2;
    }
    m_last = sample;
    ++m_frame;
}

Symptoms LevelCheck::symptoms(const Symptoms& others) const {
    std::set<FrameIndex> leaps;
    for (const Symptom& other : others) {
        if (other.cause == Cause::Cut || other.cause == Cause::Teleport || other.cause == Cause::Excursion ||
            (other.cause == Cause::Jump && other.pixels > pictureHeight))
            leaps.insert({other.frames.first, other.frames.last});
    }
    Symptoms found = m_nearCuts;
    std::ranges::copy_if(m_crossings, std::back_inserter(found),
                         [&](const Symptom& crossing) { return !leaps.contains(crossing.worst); });
    std::ranges::copy_if(m_hidings, std::back_inserter(found),
                         [](const Symptom& hiding) { return hiding.size >= minHiddenSeconds; });
    // These fill the picture, or take away the very thing that is watched.
    for (Symptom& symptom : found) {
        symptom.pixels = symptom.cause == Cause::EyeThroughSurface ? pictureHeight : pictureHeight / 4;
        if (symptom.cause == Cause::SubjectHidden)
            symptom.worst += (symptom.frames.last - symptom.frames.first) / 2;
    }
    return found;
}

std::vector<std::string> LevelCheck::hints() const {
    if (m_waypoints.empty())
        return {};
    Point low = m_waypoints.front().lens.eye;
    Point high = low;
    std::vector<double> distances;
    for (const Sample& sample : m_waypoints) {
        const Point eye = sample.lens.eye;
        low = {std::min(low.x, eye.x), std::min(low.y, eye.y), std::min(low.z, eye.z)};
        high = {std::max(high.x, eye.x), std::max(high.y, eye.y), std::max(high.z, eye.z)};
        distances.push_back(lengthOf((isFinite(sample.subject) ? sample.subject : sample.lens.lookAt) - eye));
    }
    std::erase_if(distances, [](double distance) { return !std::isfinite(distance); });
    const double sight = std::max(quantile(distances, 0.5), lengthOf(high - low) / 40);

    std::vector<std::string> hints;
    for (const LevelPtr& level : m_levels) {
        const auto [least, most] = level->bounds();
        const bool isNear = std::ranges::any_of(
            m_waypoints, [&](const Sample& sample) { return level->comesNear(sample.lens.eye, 3 * sight); });
        if (isNear && lengthOf(most - least) > sight / 4)
            continue;
        hints.push_back(fmt::format(
            "{} {}, so it may have other axes or another scale. It lies from {} to {}, and the eye from {} "
            "to {}.",
            level->name(), isNear ? "is tiny beside the camera's path" : "is never near the camera",
            textOf(level->origin() + least), textOf(level->origin() + most), textOf(low), textOf(high)));
    }
    return hints;
}

} // namespace camscope::diagnosis
