#include "core/rigs/boss/driving.h"

#include "core/rigs/boss/lens.h"

#include <cmath>

namespace camscope::boss {
namespace {

/// In units a frame: faster than the player runs, and up close faster than the camera turns.
constexpr float bossSpeed = 60;

/// Converts a stick as the game does: each axis reads up to 128, with a dead zone of 48. The game also reads
/// an exactly sideways stick as down. That is left out, since a keyboard is always exactly sideways.
Lean leanOf(Stick stick) {
    const float longer = std::max(std::abs(stick.x), std::abs(stick.y));
    if (longer == 0)
        return {};
    // Stretches the circle to a square, or a full diagonal would only walk.
    const float reach = 128 * std::hypot(stick.x, stick.y);
    const auto live = [&](float axis) { return std::max(reach * (std::abs(axis) / longer) - 48, 0.0F); };
    const auto power =
        static_cast<std::uint8_t>(std::min(255 * std::hypot(live(stick.x), live(stick.y)) / 80, 255.0F));
    return {power, power == 0 ? 0_f : Float::ofHost(std::atan2(0 - stick.x, -stick.y))};
}

void placeBoss(Point at, Point player, Inputs& inputs) {
    const auto rounded = [](double number) { return Float::ofHost(static_cast<float>(number)); };
    inputs.boss.x = rounded(at.x);
    inputs.boss.y = rounded(at.y);
    inputs.bossHeading = rounded(std::atan2(player.x - at.x, at.y - player.y));
}

} // namespace

void driveFrame(const Controls& controls, bool movesBoss, Frame& frame) {
    Inputs& inputs = frame.inputs;
    frame.parameters.playerWalks = true;
    inputs.pad = {.left = movesBoss ? Lean{} : leanOf(controls.left),
                  .right = leanOf(controls.right),
                  .l1 = {controls.held(Control::L1)},
                  .r1 = {controls.held(Control::R1)},
                  .r2 = {controls.held(Control::R2)},
                  .l2Held = controls.held(Control::L2)};

    inputs.commands.quake = controls.held(Control::South);
    inputs.commands.bossDies = controls.pressed(Control::East);
    if (controls.pressed(Control::West))
        inputs.commands.setScheme = static_cast<std::int16_t>((static_cast<int>(frame.state.scheme) + 1) % 4);

    const Point player = toPoint(frame.state.player.pos);
    if (movesBoss && (controls.left.x != 0 || controls.left.y != 0)) {
        const Point right = lensOf(frame.state.shown).right;
        const Point move = right * controls.left.x + cross(axes.up, right) * controls.left.y;
        placeBoss(toPoint(inputs.boss) + move * bossSpeed, player, inputs);
    }
    if (controls.pressed(Control::North))
        placeBoss(player + cross(axes.up, toPoint(inputs.boss) - player), player, inputs);
}

} // namespace camscope::boss
