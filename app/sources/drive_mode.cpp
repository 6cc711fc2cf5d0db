#include "app/sources/drive_mode.h"

#include "app/document/document.h"
#include "app/sources/gamepad.h"
#include "app/sources/keyboard_pad.h"
#include "core/model/run/driver.h"
#include "widgets/common/theme.h"

namespace camscope {
namespace {

/// After a longer stall the game pauses, rather than rushing to catch up.
constexpr double maxSecondsDue = 0.25;

Stick either(Stick keys, Stick pad) {
    return keys.x != 0 || keys.y != 0 ? keys : pad;
}

} // namespace

struct DriveMode::Session {
    explicit Session(Driver started) : driver(std::move(started)) {}

    void readControls() {
        const Controls keys = keyboard.poll();
        const Controls pad = gamepad.poll();
        controls = {either(keys.left, pad.left), either(keys.right, pad.right), keys.down | pad.down,
                    controls.down};
    }

    Driver driver;
    KeyboardPad keyboard;
    Gamepad gamepad;
    Controls controls;
    double secondsDue = 0;
};

DriveMode::DriveMode(Document& document) : m_document(document) {
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.setInterval(4);
    connect(&m_timer, &QTimer::timeout, this, &DriveMode::tick);
    connect(&document, &Document::opened, this, &DriveMode::end);
}

DriveMode::~DriveMode() = default;

void DriveMode::start(Driver driver) {
    m_session = std::make_unique<Session>(std::move(driver));
    m_clock = {};
    m_timer.start();
    Q_EMIT drivingChanged(true);
}

void DriveMode::stop() {
    if (!m_session)
        return;
    const std::optional<GroupId> selection = m_document.selection();
    m_document.open(std::make_shared<const Recording>(std::move(m_session->driver).finish()), {},
                    maxFrameCount);
    m_document.select(selection);
}

void DriveMode::end() {
    if (!m_session)
        return;
    m_timer.stop();
    m_session.reset();
    Q_EMIT overlayChanged({});
    Q_EMIT drivingChanged(false);
}

void DriveMode::tick() {
    Session& session = *m_session;
    const double frameSeconds = 1.0 / m_document.run().rig().info().framesPerSecond;
    session.secondsDue = std::min(session.secondsDue + m_clock.lap(), maxSecondsDue);
    if (session.secondsDue < frameSeconds)
        return;
    while (session.secondsDue >= frameSeconds) {
        session.secondsDue -= frameSeconds;
        session.readControls();
        if (const auto fault = session.driver.advance(session.controls, m_document.selection())) {
            stop();
            Q_EMIT faulted(
                tr("Driving ended at %1. The frames before it are kept.").arg(toQt(fault->message)));
            return;
        }
    }
    m_document.showLive(session.driver.snapshot());
    Q_EMIT overlayChanged(overlay());
}

QStringList DriveMode::overlay() const {
    const QString pad = m_session->gamepad.name();
    QStringList rows{tr("Recording frame %1 · Esc stops").arg(m_session->driver.snapshot().frame)};
    for (const ControlHelp& help : m_document.run().rig().info().controls) {
        const QString padName = pad.isEmpty() ? QString() : " / " + KeyboardPad::padNameOf(help.control);
        rows << KeyboardPad::keysOf(help.control) + padName + '\t' + toQt(help.does);
    }
    rows << tr("Shift\tLean a stick gently") << (pad.isEmpty() ? tr("No gamepad found") : pad);
    return rows;
}

} // namespace camscope
