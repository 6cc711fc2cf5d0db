#pragma once

#include <bitset>
#include <cstdint>
#include <string_view>

namespace camscope {

/// The parts of a gamepad. The keyboard stands in for each of them.
enum class Control : std::uint8_t { LeftStick, RightStick, South, East, West, North, L1, R1, L2, R2 };

constexpr std::size_t controlCount = 10;

/// x is right and y is up. Its length is at most 1, and exactly 0 at rest.
struct Stick {
    float x = 0;
    float y = 0;
};

/// The state of the gamepad on one frame of drive mode.
struct Controls {
    Stick left;
    Stick right;
    std::bitset<controlCount> down;
    std::bitset<controlCount> downBefore;

    void hold(Control button, bool isDown) { down[static_cast<std::size_t>(button)] = isDown; }
    bool held(Control button) const { return down[static_cast<std::size_t>(button)]; }
    bool pressed(Control button) const {
        return held(button) && !downBefore[static_cast<std::size_t>(button)];
    }
};

/// What a control does when a rig is driven.
struct ControlHelp {
    Control control = Control::LeftStick;
    std::string_view does;
};

} // namespace camscope
