#include "core/rigs/match/display/explanation.h"

#include "core/math/melee_math.h"
#include "core/rigs/match/display/legend.h"
#include "core/rigs/match/rig.h"
#include "core/rigs/match/step.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace camscope::match {
namespace {

float inDegrees(float radians) {
    return radians / melee::radians(1) + 0.0F; // Adding zero turns -0 into 0.
}

float farthestFromTarget(const Extents& ext, const Extents& target) {
    return std::max({std::abs(target.left - ext.left), std::abs(target.right - ext.right),
                     std::abs(target.top - ext.top), std::abs(target.bottom - ext.bottom)});
}

class Explainer {
public:
    explicit Explainer(const FrameSnapshot& snapshot)
        : m_snapshot(snapshot), m_before(snapshot.before.as<Frame>()), m_after(snapshot.after.as<Frame>()),
          m_stage(m_after.parameters.stage), m_main(m_after.state.main),
          m_intermediates(intermediatesOf(m_before)) {}

    Explanation explain() && {
        for (int slot = 0; slot < maxSubjects; ++slot)
            explainSubject(slot);
        explainZoomControl();
        explainBox();
        if (m_intermediates.held) {
            say(fmt::format("The player is {:.1f} off the plane, so the targets are held.",
                            m_after.inputs.playerZ),
                {&m_after.inputs.holdOffPlane, &m_after.inputs.playerZ}, layer::targets);
        } else {
            explainAim();
            explainPushes();
        }
        explainZoomPull();
        explainMotion();
        return std::move(m_rules);
    }

private:
    void say(std::string text, std::initializer_list<const void*> members, const Layer& layer,
             std::optional<GroupId> owner = {}) {
        m_rules.push_back({std::move(text), m_snapshot.fieldsOf(members), layer, owner});
    }

    std::string nameOf(int slot) const { return m_snapshot.nameOf(subjectGroup(slot)); }

    void explainSubject(int slot) {
        const SubjectInputs& given = m_after.inputs.subjects[slot];
        const SubjectState& was = m_before.state.subjects[slot];
        const SubjectState& now = m_after.state.subjects[slot];
        const auto tell = [&](const std::string& text, std::initializer_list<const void*> members) {
            say(nameOf(slot) + ' ' + text, members, layer::extents, subjectGroup(slot));
        };

        if (was.present != now.present)
            tell(now.present ? "appears." : "is removed.", {&given.present});
        if (now.verdict == Verdict::Inactive) {
            tell(given.forceInactive ? "is forced inactive, so it is not framed."
                                     : "is Inactive, so it is not framed.",
                 {&given.mode, &given.forceInactive});
        } else if (now.verdict == Verdict::LockedOut && now.stateTimer > was.stateTimer) {
            tell(fmt::format("left the Auto zone: locked out for {} checks, {} of them to come.",
                             lockoutChecks, now.stateTimer),
                 {&given.pos.x, &given.pos.y, &now.stateTimer, &now.wasFramed});
        } else if (now.verdict == Verdict::LockedOut) {
            tell(fmt::format("is locked out: {} checks this frame, {} to come.",
                             was.stateTimer - now.stateTimer, now.stateTimer),
                 {&given.mode, &now.stateTimer});
        } else if (now.verdict == Verdict::OutsideZone) {
            tell("is Auto and outside the Auto zone, so it is not framed.",
                 {&given.mode, &given.pos.x, &given.pos.y});
        } else if (const float gap = farthestFromTarget(now.ext, given.targetExt); now.present && gap > 0) {
            tell(fmt::format("eases its extents by 0.5, with {:.1f} to go.", gap),
                 {&now.ext.left, &now.ext.right, &now.ext.top, &now.ext.bottom});
        }
    }

    void explainZoomControl() {
        if (m_after.state.zoom == m_before.state.zoom)
            return;
        say(fmt::format("A stick value of {:.2f} takes the zoom to {:.3f}.", m_intermediates.zoomDrive,
                        m_after.state.zoom),
            {&m_after.inputs.cstickY, &m_after.state.zoom, &m_after.state.zoomHold}, layer::targets);
    }

    void explainBox() {
        const Framing& framing = m_intermediates.framing;
        const Rect& edges = m_main.box.edges;
        if (m_main.box.count == 0) {
            say("Nothing is framed, so the box is 40 each way from the stage's centre.",
                {&m_main.box.count, &m_stage.offset.x, &m_stage.offset.y}, layer::framingBox);
            return;
        }
        say(fmt::format("{} framed, with extents scaled by {:.2f}.", m_main.box.count, framing.scale),
            {&m_main.box.count, &m_stage.trackRatio}, layer::framingBox);

        const auto by = [&](int slot, bool isAtBound) {
            return nameOf(slot) + (isAtBound ? " (at the bound)" : "");
        };
        say(fmt::format("Left edge set by {}; right edge by {}.",
                        by(framing.leftBy, edges.left == m_stage.bounds.left),
                        by(framing.rightBy, edges.right == m_stage.bounds.right)),
            {&edges.left, &edges.right}, layer::framingBox);
        say(fmt::format("Top edge set by {}; bottom edge by {}, less a margin of {:.1f}.",
                        by(framing.topBy, edges.top == m_stage.bounds.top),
                        by(framing.bottomBy, edges.bottom == m_stage.low() - framing.bottomMargin),
                        framing.bottomMargin),
            {&edges.top, &edges.bottom}, layer::framingBox);
    }

    void explainAim() {
        const Aim& aim = m_intermediates.aim;
        const auto limited = [](float wanted, float held) {
            return wanted == held ? "" : fmt::format(" (limited from {:.1f}°)", inDegrees(wanted));
        };
        say(fmt::format("Yaw {:.1f}°{}; pitch {:.1f}°{}, plus the stage's {:.1f}°.", inDegrees(aim.yaw),
                        limited(aim.wantedYaw, aim.yaw), inDegrees(aim.heldPitch),
                        limited(aim.wantedPitch, aim.heldPitch), m_stage.panDegrees),
            {&m_stage.yawGain, &m_stage.pitchGain, &m_stage.panDegrees}, layer::targets);

        const float fit = std::max(aim.fitX, aim.fitY);
        const float depth = melee::limit(fit, m_stage.minDepth, m_stage.maxDepth);
        say(fmt::format("The box's {} needs a distance of {:.1f}{}.",
                        aim.fitX > aim.fitY ? "width" : "height", fit,
                        depth == fit ? "" : fmt::format(", which the depth limits hold to {:.1f}", depth)),
            {&m_main.targetEye.z, &m_stage.minDepth, &m_stage.maxDepth}, layer::targets);
    }

    void explainPushes() {
        const Aim& aim = m_intermediates.aim;
        const auto axis = [&](float shift, float lowPush, float highPush, const float& low, const float& high,
                              std::array<const char*, 2> sides, std::array<const char*, 2> ways) {
            const char* way = ways[shift > 0 ? 1 : 0];
            if (lowPush != 0 && highPush != 0) {
                say(fmt::format("The view crosses both the {} and the {} bound, and moves {:.1f} {} to share "
                                "the excess.",
                                sides[0], sides[1], std::abs(shift), way),
                    {&low, &high}, layer::bounds);
            } else if (shift != 0) {
                say(fmt::format("The {} bound pushes the view {:.1f} {}.", sides[shift > 0 ? 0 : 1],
                                std::abs(shift), way),
                    {shift > 0 ? &low : &high}, layer::bounds);
            }
        };
        const Rect& bounds = m_stage.bounds;
        axis(aim.shift.x, aim.pushes.left, aim.pushes.right, bounds.left, bounds.right, {"left", "right"},
             {"left", "right"});
        axis(aim.shift.y, aim.pushes.bottom, aim.pushes.top, bounds.bottom, bounds.top, {"bottom", "top"},
             {"down", "up"});
    }

    void explainZoomPull() {
        const float& zoom = m_after.state.zoom;
        if (m_intermediates.zoomFocus) {
            say(fmt::format("A zoom of {:.3f} pulls the targets toward {}.", zoom,
                            nameOf(*m_intermediates.zoomFocus)),
                {&zoom, &m_after.state.zoomDistance}, layer::targets);
        } else if (zoom != 1) {
            say(fmt::format("The zoom is {:.3f}, but it has no subject to aim at.", zoom),
                {&zoom, &m_after.parameters.playerSubject, &m_after.inputs.playerDead}, layer::targets);
        }
    }

    void explainMotion() {
        if (m_after.inputs.snap) {
            say("A snap puts the eye and the look-at on their targets.", {&m_after.inputs.snap},
                common::cameraLayer);
        } else {
            say(fmt::format("The eye moves {:.1f}% of the way to its target, and the look-at {:.1f}%.",
                            100 * m_intermediates.rates.eye, 100 * m_intermediates.rates.lookAt),
                {&m_after.parameters.tuning.eyeRate, &m_stage.trackSmooth}, common::cameraLayer);
        }
        const Vec2& shake = m_after.state.shake;
        if (shake.x != 0 || shake.y != 0) {
            say(fmt::format("A quake moves the view by ({:.2f}, {:.2f}).", shake.x, shake.y),
                {&m_after.inputs.quake.x, &m_after.inputs.quake.y, &shake.x, &shake.y}, common::cameraLayer);
        }
        if (m_main.smoothEye.y + shake.y < m_stage.eyeFloor) {
            say(fmt::format("The eye is raised to the floor at {:.1f}.", m_stage.eyeFloor),
                {&m_stage.eyeFloor, &m_main.eye.y}, common::cameraLayer);
        }
    }

    const FrameSnapshot& m_snapshot;
    const Frame& m_before;
    const Frame& m_after;
    const Stage& m_stage;
    const Transform& m_main;
    Intermediates m_intermediates;
    Explanation m_rules;
};

} // namespace

Explanation explainFrame(const FrameSnapshot& snapshot) {
    return Explainer(snapshot).explain();
}

} // namespace camscope::match
