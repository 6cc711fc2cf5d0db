#include "core/rigs/boss/display/explanation.h"

#include "core/rigs/boss/display/legend.h"
#include "core/rigs/boss/step.h"

#include <fmt/format.h>

#include <cstdlib>

namespace camscope::boss {
namespace {

double degrees(int angle16) {
    return angle16 * (360.0 / 65536);
}

/// To five digits, and with no -0.
std::string shown(Float number) {
    return fmt::format("{:.5g}", toDouble(number) + 0.0);
}

std::string shown(const Vec4& v) {
    return fmt::format("({}, {}, {})", shown(v.x), shown(v.y), shown(v.z));
}

class Explainer {
public:
    explicit Explainer(const FrameSnapshot& snapshot)
        : m_snapshot(snapshot), m_before(snapshot.before.as<Frame>()), m_after(snapshot.after.as<Frame>()),
          m_parameters(m_after.parameters), m_commands(m_after.inputs.commands), m_state(m_after.state),
          m_cam(m_state.cam), m_intermediates(intermediatesOf(m_before)) {}

    Explanation explain() && {
        explainPlayerTask();
        if (m_commands.randSkip != 0) {
            say(fmt::format("The rest of the game draws {} from the random generator.", m_commands.randSkip),
                {&m_commands.randSkip, &m_state.randDraws}, layer::quake);
        }
        if (m_parameters.cameraExists) {
            explainSettings();
            explainSetMode();
            explainOtherCalls();
        }
        explainEnding();
        explainUpdate();
        return std::move(m_rules);
    }

private:
    void say(std::string text, std::initializer_list<const void*> members, const Layer& layer) {
        m_rules.push_back({std::move(text), m_snapshot.fieldsOf(members), layer});
    }

    void explainPlayerTask() {
        if (m_commands.setScheme >= 0) {
            say(fmt::format("The controls become scheme {}-{}.", isSchemeA(m_state.scheme) ? 'A' : 'B',
                            isReversed(m_state.scheme) ? 2 : 1),
                {&m_commands.setScheme, &m_state.scheme}, layer::range);
        }
        const Player& player = m_state.player;
        if (m_parameters.playerWalks && (player.step.x != 0_f || player.step.y != 0_f)) {
            const Lean& stick = m_after.inputs.pad.left;
            say(fmt::format(
                    "The player moves by ({}, {}): the left stick is read from camera {}'s heading, {} rad.",
                    shown(player.step.x), shown(player.step.y), static_cast<int>(m_before.state.cameraId),
                    shown(player.cameraHeading)),
                {&stick.power, &stick.angle, &player.step.x, &player.step.y, &player.cameraHeading},
                layer::figures);
        }
        if (m_before.state.cameraId == CameraSlot::Field) {
            const FieldOrbit& orbit = m_state.orbit;
            say(fmt::format("Camera 1 follows the player from {} away, at heading {:.1f}° and {:.1f}° down.",
                            shown(orbit.distance), degrees(orbit.yaw16), degrees(orbit.pitch16)),
                {&orbit.distance, &orbit.yaw16, &orbit.pitch16}, layer::cameras);
        }
    }

    void explainSettings() {
        if (m_commands.setMoveTransfer) {
            say(fmt::format("MoveTransfer is overwritten with {}.", shown(m_commands.moveTransfer)),
                {&m_commands.setMoveTransfer, &m_cam.moveTransfer.y}, layer::range);
        }
        if (m_commands.setPitch != PitchCommand::None) {
            say(fmt::format("The pitch becomes {} rad.", shown(m_cam.pitch)),
                {&m_commands.setPitch, &m_commands.pitch, &m_cam.pitch}, common::cameraLayer);
        }
        if (m_commands.setRotXLimit) {
            say(fmt::format("SetRotXLimit leaves {} of the pitch at the far end.", shown(m_cam.pitchBase)),
                {&m_commands.rotXLimit, &m_cam.pitchBase, &m_cam.pitchSpan}, common::cameraLayer);
        }
    }

    std::string effectOfSetMode() const {
        switch (m_commands.setMode) {
        case Mode::DrawingBack:
            return fmt::format("asks for a range of {} and shuts out the pad", shown(m_commands.modeRange));
        case Mode::ComingBack:
            return "ends mode 3's hold on the pad and starts the way back";
        case Mode::Free:
            return "keeps the view and locks the camera";
        case Mode::EndFree:
            return "unlocks the camera and puts back the view that mode 5 kept";
        default:
            return "starts an ease";
        }
    }

    void explainSetMode() {
        if (m_commands.setMode != Mode::Pad) {
            say(fmt::format("SetMode {} {}.", static_cast<int>(m_commands.setMode), effectOfSetMode()),
                {&m_commands.setMode, &m_commands.modeRange, &m_cam.exLock, &m_cam.lock}, layer::range);
        }
    }

    void explainOtherCalls() {
        if (m_commands.freeCam) {
            say(m_cam.mode == Mode::Free
                    ? fmt::format("SetFreeCamPosView puts the eye at {}.", shown(m_commands.freeEye))
                    : "SetFreeCamPosView does nothing outside mode 5.",
                {&m_commands.freeCam, &m_cam.mode}, common::cameraLayer);
        }
        if (m_commands.setInitLock)
            say("InitLock is set.", {&m_commands.setInitLock, &m_cam.chase.initLock}, layer::turn);
        if (m_commands.quake) {
            say(fmt::format("QuakeCam draws three random numbers, which makes {} in all.", m_state.randDraws),
                {&m_commands.quake, &m_state.randDraws}, layer::quake);
        }
    }

    void explainEnding() {
        if (isRunning(m_parameters, m_before.state) && !m_state.running) {
            say("OffBossCamera stops the boss camera and hands its view to camera 1.",
                {&m_commands.off, &m_state.running, &m_state.cameraId}, layer::cameras);
        } else if (m_commands.off) {
            say("OffBossCamera does nothing, since no boss camera is running.",
                {&m_commands.off, &m_state.running}, layer::cameras);
        }
        if (m_commands.bossDies) {
            say(fmt::format("The boss dies. Camera 3 takes over, {} in front of it and {} up.",
                            shown(m_parameters.deathDistance), shown(m_parameters.deathHeight)),
                {&m_commands.bossDies, &m_parameters.deathDistance, &m_parameters.deathHeight},
                layer::cameras);
        } else if (m_state.cameraId == CameraSlot::Event) {
            say("Camera 3 holds still.", {&m_state.cameraId}, layer::cameras);
        }
    }

    void explainUpdate() {
        if (!m_parameters.cameraExists) {
            say(m_commands.quake ? "There is no boss camera, so the quake draws no random numbers."
                                 : "There is no boss camera.",
                {&m_parameters.cameraExists}, layer::cameras);
        } else if (!m_state.running) {
            say(m_cam.quakePending ? "The boss camera has stopped, so its quake stays pending."
                                   : "The boss camera has stopped.",
                {&m_state.running, &m_cam.quakePending}, layer::cameras);
        } else if (!m_intermediates.moved) {
            say("The boss camera is locked: it neither zooms nor turns.", {&m_cam.lock}, common::cameraLayer);
        } else {
            explainZoom();
            explainTurn();
            explainPlacement();
        }
        if (m_state.shaken) {
            say(fmt::format("A quake moves the eye and the look-at by {}, for this frame only.",
                            shown(m_intermediates.shake)),
                {&m_commands.quakeSize.x, &m_commands.quakeSize.y, &m_commands.quakeSize.z}, layer::quake);
        }
    }

    void explainZoom() {
        const Zoom& zoom = m_intermediates.zoom;
        const auto mode = static_cast<int>(zoom.mode);
        const Float& y = m_cam.moveTransfer.y;
        if (zoom.mode == Mode::Pad) {
            explainPad();
        } else if (m_intermediates.placement.bare) {
            say(fmt::format("Mode {} without the lock has no zoom, sway, tilt or lift.", mode),
                {&m_cam.mode, &m_cam.lock}, layer::range);
        } else if (zoom.prepared) {
            say(fmt::format("Mode {} spends this frame working out its goal: {}.", mode, m_cam.range.goal),
                {&m_cam.mode, &m_cam.range.goal, &m_cam.range.saved}, layer::range);
        } else if (m_cam.mode == Mode::Pad) {
            say(fmt::format("Mode {} has less than 8 to go, so MoveTransfer lands on {} and the mode ends.",
                            mode, shown(y)),
                {&m_cam.mode, &y}, layer::range);
        } else {
            say(fmt::format("Mode {} takes MoveTransfer a quarter of the way to {}: from {} to {}.", mode,
                            goalOf(zoom.mode), shown(zoom.from), shown(y)),
                {&m_cam.mode, &y}, layer::range);
        }
    }

    std::string goalOf(Mode mode) const {
        if (mode == Mode::EasingIn)
            return "the near end";
        return mode == Mode::EasingOut ? "the far end" : std::to_string(m_cam.range.goal);
    }

    void explainPad() {
        if (m_cam.exLock != 0) {
            say(fmt::format("ExLock is 0x{:02X}, so the pad is shut out.", m_cam.exLock), {&m_cam.exLock},
                layer::range);
            return;
        }
        const Zoom& zoom = m_intermediates.zoom;
        const Float& y = m_cam.moveTransfer.y;
        if (zoom.outward && zoom.inward) {
            say(fmt::format("R1 and R2 together add {} twice, and only the first is held to the far end: "
                            "MoveTransfer is {}.",
                            shown(zoom.step), shown(y)),
                {&m_after.inputs.pad.r1.held, &m_after.inputs.pad.r2.held, &y}, layer::range);
        } else if (zoom.outward || zoom.inward) {
            const char* const end = zoom.outward ? ", held to the far end" : ", held to the near end";
            say(fmt::format("The pad zooms by {}: MoveTransfer goes from {} to {}{}.", shown(zoom.step),
                            shown(zoom.from), shown(y), y == zoom.asked ? "" : end),
                {&m_state.scheme, &y, &m_parameters.transfer.y, &m_parameters.maxRange}, layer::range);
        }
        if (m_cam.mode != Mode::Pad) {
            say(fmt::format("The pad asks for {}; mode {} eases there from the next frame.",
                            goalOf(m_cam.mode), static_cast<int>(m_cam.mode)),
                {&m_state.scheme, &m_cam.mode}, layer::range);
        }
        if (m_cam.sway != m_before.state.cam.sway) {
            say(fmt::format("The pad sways the eye to {} rad.", shown(m_cam.sway)),
                {&m_cam.sway, &m_parameters.swayEnabled}, layer::range);
        }
    }

    std::string turnInWords() const {
        const Turn& turn = m_intermediates.turn;
        const Chase& was = m_before.state.cam.chase;
        if (was.initLock || (m_commands.setInitLock && turn.snapped))
            return "InitLock sends the heading straight there";
        if (turn.difference == INT16_MIN)
            return "exactly half a turn overflows the size test, so the heading snaps to it";
        if (turn.snapped)
            return "the heading is put on it";

        std::string text;
        if (turn.limited)
            text = fmt::format("turn held to {}, frame {} at the limit, ", was.turnLimit, turn.count);
        if (turn.doubled)
            text += turn.limited ? "doubled, "
                                 : fmt::format("still doubled after {} frames at the limit, ", turn.count);
        const int moved = std::abs(turn.pull >> 2);
        text += fmt::format("{}the heading moves a quarter of {}, {} ({:.2f}°)", text.empty() ? "" : "so ",
                            std::abs(turn.pull), moved, degrees(moved));
        if (turn.arrived)
            text += fmt::format(", comes within {} and is put on the boss", arrivalGap);
        return text;
    }

    void explainTurn() {
        const Chase& chase = m_cam.chase;
        const int difference = m_intermediates.turn.difference;
        // Converting the heading to 16 bits can itself be off by one.
        const bool isAhead = std::abs(difference) <= 1 && m_intermediates.turn.snapped;
        say(isAhead ? "The boss is straight ahead."
                    : fmt::format("The boss is {} ({:.1f}°) to the {}: {}.", std::abs(difference),
                                  degrees(std::abs(difference)), difference > 0 ? "left" : "right",
                                  turnInWords()),
            {&chase.heading, &chase.target16, &chase.turnLimit, &chase.count}, layer::turn);
    }

    void explainPlacement() {
        const Placement& placed = m_intermediates.placement;
        const Vec4& offset = m_cam.moveTransfer;
        say(fmt::format("The eye stands {} behind the player and {} up; the pad's range is {} to {}.",
                        shown(offset.y), shown(offset.z), shown(m_parameters.nearEnd()),
                        shown(m_parameters.farEnd())),
            {&offset.y, &offset.z, &m_parameters.transfer.y, &m_parameters.maxRange}, layer::range);
        if (placed.lift != 0_f)
            say(fmt::format("The lift raises it by {}.", shown(placed.lift)), {&m_parameters.lift},
                layer::range);
        if (placed.tilt != 0_f) {
            say(fmt::format("It looks {} rad down, for a pitch of {}.", shown(placed.tilt),
                            shown(m_cam.pitch)),
                {&m_cam.pitch, &m_parameters.pitchFollowsZoom, &m_cam.pitchBase, &m_cam.pitchSpan},
                common::cameraLayer);
        }
    }

    const FrameSnapshot& m_snapshot;
    const Frame& m_before;
    const Frame& m_after;
    const Parameters& m_parameters;
    const Commands& m_commands;
    const State& m_state;
    const BossCam& m_cam;
    Intermediates m_intermediates;
    Explanation m_rules;
};

} // namespace

Explanation explainFrame(const FrameSnapshot& snapshot) {
    return Explainer(snapshot).explain();
}

} // namespace camscope::boss
