#pragma once

#include <string>

namespace camscope {

/// The log that a small game with a follow camera might print. It has three faults:
///
/// - On the cart the player is moved by physics at 60 Hz, with no interpolation.
/// - Taking aim pulls the camera in at once.
/// - Nothing keeps the camera out of the level.
std::string followDemoLog();

} // namespace camscope
