#include "core/rigs/room/driving.h"

#include "core/rigs/room/box_world.h"
#include "core/rigs/room/camera_byte.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace camscope::room {
namespace {

constexpr double runSpeed = 17;
constexpr double climbSpeed = 60;
constexpr Word unitsPerSpeed = 10;

/// How near to a wall the player comes. Any nearer, and his figure would stand in it.
constexpr Word radius = 300;

Word rounded(double number) {
    return static_cast<std::int32_t>(std::lround(number));
}

Word headingOf(Stick stick, const Matrix& view) {
    const Matrix::Row right = view.rows[0];
    const double radians = std::atan2(-right.z, right.x) + std::atan2(stick.x, stick.y);
    return rounded(radians * ps1::fullTurn / (2 * std::numbers::pi)).value() & (ps1::fullTurn - 1);
}

/// Goes along one axis at a time, which slides him along walls. Outside every room nothing stops him, so
/// that he can walk back in.
Vector walk(const World& world, Vector position, const Vector& stride) {
    for (const auto axis : {&Vector::x, &Vector::y, &Vector::z}) {
        Vector ahead = position;
        ahead.*axis += stride.*axis + (stride.*axis > 0 ? radius : -radius);
        if (world.trace(position, ahead).outcome != Trace::Outcome::Hit)
            position.*axis += stride.*axis;
    }
    return position;
}

void movePlayer(const Controls& controls, Frame& frame) {
    Player& player = frame.inputs.player;
    const Stick stick = controls.left;
    const Word speed = rounded(runSpeed * std::min(std::hypot(stick.x, stick.y), 1.0F));
    if (speed != 0)
        player.heading = headingOf(stick, frame.state.view);

    Vector stride = scaled(Vector{ps1::sine(player.heading), 0, ps1::cosine(player.heading)},
                           speed * unitsPerSpeed, ps1::one);
    stride.y = rounded(-climbSpeed * controls.right.y);
    const Vector moved = walk(BoxWorld(frame.parameters), player.position, stride) - player.position;

    player.position = player.position + moved;
    player.floorY += moved.y;
    player.speed = (ps1::length(ps1::flat(moved)) + unitsPerSpeed / 2) / unitsPerSpeed;
    player.moved = Moved::WorkItOut;
}

Flags padOf(const Controls& controls) {
    Flags pad;
    for (const auto& [control, mask] : {std::pair{Control::L1, button::l1},
                                        {Control::L2, button::l2},
                                        {Control::R1, button::r1},
                                        {Control::R2, button::r2}}) {
        if (controls.held(control))
            pad.set(mask);
    }
    return pad;
}

/// The next byte that does something, going round after the last.
std::uint8_t nextByte(std::uint8_t byte) {
    ++byte;
    while (kindOf(byte) == ByteKind::Other)
        ++byte;
    return byte;
}

} // namespace

void driveFrame(const Controls& controls, Frame& frame) {
    movePlayer(controls, frame);
    Inputs& inputs = frame.inputs;
    inputs.pad = padOf(controls);
    inputs.cineEnd = controls.pressed(Control::South);
    inputs.reenter = controls.pressed(Control::East);
    inputs.levelStart = controls.pressed(Control::North);

    if (controls.pressed(Control::West) && frame.parameters.hasRoom(frame.state.playerRoom)) {
        std::uint8_t& byte = frame.parameters.rooms[frame.state.playerRoom].cameraByte;
        byte = nextByte(byte);
    }
}

} // namespace camscope::room
