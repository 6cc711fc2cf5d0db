#pragma once

#include "core/model/run/controls.h"

#include <QObject>

#include <set>

namespace camscope {

/// The keyboard as a gamepad. While one exists it takes every key but Esc and those pressed with Ctrl or Alt.
class KeyboardPad : public QObject {
public:
    KeyboardPad();

    /// A key that went down and up since the last poll counts once. `downBefore` is left empty.
    Controls poll();

    /// The keys for `control`, and then its name on a gamepad.
    static QString keysOf(Control control);
    static QString padNameOf(Control control);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::set<int> m_held;
    std::set<int> m_tapped;
};

} // namespace camscope
