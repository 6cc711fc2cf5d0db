#include "widgets/input/keyboard_pad.h"

#include <QCoreApplication>
#include <QKeyEvent>

#include <array>
#include <cmath>

namespace camscope {
namespace {

struct Binding {
    const char* keys = nullptr;
    const char* padName = nullptr;
    Qt::Key key = Qt::Key_unknown;
};

/// By Control.
constexpr std::array<Binding, controlCount> bindings{{
    {"W A S D", "left stick"},
    {"Arrows", "right stick"},
    {"Space", "A", Qt::Key_Space},
    {"F", "B", Qt::Key_F},
    {"R", "X", Qt::Key_R},
    {"T", "Y", Qt::Key_T},
    {"Q", "L1", Qt::Key_Q},
    {"E", "R1", Qt::Key_E},
    {"Z", "L2", Qt::Key_Z},
    {"C", "R2", Qt::Key_C},
}};

/// How far Shift leans a stick: past the games' dead zones, and short of a run.
constexpr float gentleLean = 0.65F;

} // namespace

KeyboardPad::KeyboardPad() {
    QCoreApplication::instance()->installEventFilter(this);
}

Controls KeyboardPad::poll() {
    std::set<int> down = std::exchange(m_tapped, {});
    down.insert(m_held.begin(), m_held.end());
    const auto stick = [&](Qt::Key left, Qt::Key right, Qt::Key back, Qt::Key ahead) {
        const auto axis = [&](Qt::Key less, Qt::Key more) {
            return static_cast<float>(down.count(more)) - static_cast<float>(down.count(less));
        };
        const Stick raw{axis(left, right), axis(back, ahead)};
        const float scale =
            (down.contains(Qt::Key_Shift) ? gentleLean : 1) / std::max(std::hypot(raw.x, raw.y), 1.0F);
        return Stick{raw.x * scale, raw.y * scale};
    };

    Controls controls;
    controls.left = stick(Qt::Key_A, Qt::Key_D, Qt::Key_S, Qt::Key_W);
    controls.right = stick(Qt::Key_Left, Qt::Key_Right, Qt::Key_Down, Qt::Key_Up);
    for (std::size_t i = 0; i < controlCount; ++i)
        controls.down[i] = bindings[i].key != Qt::Key_unknown && down.contains(bindings[i].key);
    return controls;
}

QString KeyboardPad::keysOf(Control control) {
    return bindings[static_cast<std::size_t>(control)].keys;
}

QString KeyboardPad::padNameOf(Control control) {
    return bindings[static_cast<std::size_t>(control)].padName;
}

bool KeyboardPad::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    // A key that is let go in another window would otherwise stay down for good.
    if (type == QEvent::WindowDeactivate)
        m_held.clear();
    if (type != QEvent::KeyPress && type != QEvent::KeyRelease && type != QEvent::ShortcutOverride)
        return false;

    const auto* key = static_cast<QKeyEvent*>(event);
    if (type == QEvent::KeyRelease && !key->isAutoRepeat())
        m_held.erase(key->key());
    if (key->key() == Qt::Key_Escape || key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return false;
    if (type == QEvent::KeyPress) {
        m_held.insert(key->key());
        m_tapped.insert(key->key());
    }
    event->accept();
    return true;
}

} // namespace camscope
