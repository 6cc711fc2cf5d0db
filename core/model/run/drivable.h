#pragma once

#include "camscope/model/stepper.h"
#include "core/model/run/controls.h"

namespace camscope {

/// A run that goes on from one of its frames with the user's controls as the inputs, and records the result.
class Drivable {
public:
    virtual ~Drivable() = default;

    virtual std::span<const ControlHelp> controls() const = 0;

    /// Runs one more frame. If it faults, it is not recorded.
    virtual std::optional<RunFault> advance(const Controls& controls, std::optional<GroupId> chosen) = 0;

    /// The newest frame.
    virtual const FrameSnapshot& snapshot() const = 0;

    virtual Recording finish() && = 0;
};

} // namespace camscope
