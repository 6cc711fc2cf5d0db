#pragma once

#include "core/model/run/controls.h"

#include <QString>

#include <memory>

namespace camscope {

/// The first gamepad that SDL knows. One may be plugged in or pulled out at any time.
class Gamepad {
public:
    Gamepad();
    ~Gamepad();

    /// All at rest if there is none. `downBefore` is left empty.
    Controls poll();

    /// Empty if there is none.
    QString name() const;

private:
    struct Device;

    std::unique_ptr<Device> m_device;
};

} // namespace camscope
