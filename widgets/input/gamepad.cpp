#include "widgets/input/gamepad.h"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace camscope {
namespace {

/// Small, since a rig applies its own game's dead zone.
constexpr float deadZone = 0.12F;

float lean(SDL_GameController* pad, SDL_GameControllerAxis axis) {
    return static_cast<float>(SDL_GameControllerGetAxis(pad, axis)) / SDL_JOYSTICK_AXIS_MAX;
}

Stick stickOf(SDL_GameController* pad, SDL_GameControllerAxis across, SDL_GameControllerAxis down) {
    const Stick raw{lean(pad, across), -lean(pad, down)};
    const float length = std::hypot(raw.x, raw.y);
    const float excess = std::max(length, 1.0F);
    return length < deadZone ? Stick{} : Stick{raw.x / excess, raw.y / excess};
}

} // namespace

struct Gamepad::Device {
    SDL_GameController* pad = nullptr;
};

Gamepad::Gamepad() : m_device(std::make_unique<Device>()) {
    // SDL has no window here, so it would think itself in the background. Ctrl-C is not its business either.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_JoystickEventState(SDL_IGNORE);
    SDL_GameControllerEventState(SDL_IGNORE);
}

Gamepad::~Gamepad() {
    SDL_GameControllerClose(m_device->pad);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

Controls Gamepad::poll() {
    SDL_GameController*& pad = m_device->pad;
    SDL_GameControllerUpdate();
    if (pad != nullptr && SDL_GameControllerGetAttached(pad) == SDL_FALSE)
        SDL_GameControllerClose(std::exchange(pad, nullptr));
    for (int i = 0; pad == nullptr && i < SDL_NumJoysticks(); ++i)
        pad = SDL_IsGameController(i) == SDL_TRUE ? SDL_GameControllerOpen(i) : nullptr;

    Controls controls;
    if (pad == nullptr)
        return controls;
    controls.left = stickOf(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    controls.right = stickOf(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    for (const auto& [control, button] : {std::pair(Control::South, SDL_CONTROLLER_BUTTON_A),
                                          std::pair(Control::East, SDL_CONTROLLER_BUTTON_B),
                                          std::pair(Control::West, SDL_CONTROLLER_BUTTON_X),
                                          std::pair(Control::North, SDL_CONTROLLER_BUTTON_Y),
                                          std::pair(Control::L1, SDL_CONTROLLER_BUTTON_LEFTSHOULDER),
                                          std::pair(Control::R1, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER)})
        controls.hold(control, SDL_GameControllerGetButton(pad, button) != 0);
    controls.hold(Control::L2, lean(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT) > 0.5F);
    controls.hold(Control::R2, lean(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > 0.5F);
    return controls;
}

QString Gamepad::name() const {
    return m_device->pad == nullptr ? QString() : QString::fromUtf8(SDL_GameControllerName(m_device->pad));
}

} // namespace camscope
