#include "app/window/sources/drive_controller.h"

#include "app/sources/drive_source.h"
#include "app/sources/emulated_source.h"
#include "app/window/actions.h"
#include "app/window/workspace.h"
#include "widgets/common/qt_text.h"
#include "widgets/input/gamepad.h"
#include "widgets/input/keyboard_pad.h"
#include "widgets/layout/hint_line.h"

#include <QAction>

namespace camscope {
namespace {

/// After a longer stall the game pauses, rather than rushing to catch up.
constexpr std::chrono::milliseconds maxStall(250);

Stick either(Stick keys, Stick pad) {
    return keys.x != 0 || keys.y != 0 ? keys : pad;
}

} // namespace

struct DriveController::Drive {
    void readControls() {
        const Controls keys = keyboard.poll();
        const Controls pad = gamepad.poll();
        controls = {either(keys.left, pad.left), either(keys.right, pad.right), keys.down | pad.down,
                    controls.down};
    }

    std::shared_ptr<DriveSource> source;
    KeyboardPad keyboard;
    Gamepad gamepad;
    Controls controls;
    std::chrono::steady_clock::time_point lastFrame = std::chrono::steady_clock::now();
};

DriveController::DriveController(Document& document, const Actions& actions, Workspace& workspace)
    : m_document(document), m_workspace(workspace), m_preparing(document.jobs()) {
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.setInterval(4);
    connect(&m_timer, &QTimer::timeout, this, &DriveController::tick);
    connect(&document, &Document::changed, this, &DriveController::followDocument);
    connect(&document, &Document::opened, &m_preparing, &JobSlot::cancel);
    connect(actions.deselect, &QAction::triggered, &document, &Document::flush);
    connect(actions.drive, &QAction::triggered, this, [this, &actions] {
        actions.drive->setChecked(false);
        if (m_document.isDriving())
            m_document.flush();
        else
            prepare();
    });
    connect(actions.leaveDriven, &QAction::triggered, this, [this] {
        m_document.chooseTracks({m_document.contents().a.source->origin()}, m_document.contents().b);
    });
}

DriveController::~DriveController() = default;

void DriveController::prepare() {
    const std::weak_ptr origin = m_document.contents().entryOf(m_document.contents().a.source).source;
    m_preparing.start(
        tr("Preparing to drive"),
        [this, origin,
         start = origin.lock()->driveFrom(m_document.run(), m_document.view().cursor())](const Job&) {
            return [this, origin, driver = within("Driving cannot start here", start)] {
                // The views can show its frames only beside a run of the same source.
                if (origin.lock().get() != m_document.contents().a.source)
                    return;
                auto drive = std::make_unique<Drive>();
                drive->source = DriveSource::addTo(m_document, driver, origin.lock());
                m_drive = std::move(drive);
                m_workspace.setDriving(true);
                m_timer.start();
            };
        });
}

void DriveController::followDocument() {
    if (!m_drive || m_document.isDriving())
        return;
    m_timer.stop();
    const std::shared_ptr<DriveSource> driven = std::exchange(m_drive, nullptr)->source;
    // A guest with no rig runs again on what was driven, so that it can be tuned there.
    if (const auto* guest = qobject_cast<EmulatedSource*>(driven->origin());
        guest != nullptr && m_document.contents().has(driven.get()) && !canSimulate(*driven->recording()))
        EmulatedSource::addTo(m_document, guest->profile(), guest->files(), driven,
                              driven->recording()->script);
    m_workspace.hint().setHint({});
    m_workspace.setDriving(false);
    m_workspace.setFocus();
}

void DriveController::tick() {
    const auto now = std::chrono::steady_clock::now();
    const auto period =
        std::chrono::nanoseconds(std::llround(std::nano::den / m_document.run().timebase().rate()));
    m_drive->lastFrame = std::max(m_drive->lastFrame, now - maxStall);
    // A fault ends the drive from within advance().
    while (m_drive && m_drive->lastFrame + period <= now) {
        m_drive->lastFrame += period;
        m_drive->readControls();
        showHelp();
        m_drive->source->advance(m_drive->controls);
    }
}

void DriveController::showHelp() {
    const QString pad = m_drive->gamepad.name();
    QStringList parts;
    for (const ControlHelp& each : m_drive->source->controls()) {
        const QString padName = pad.isEmpty() ? QString() : " / " + KeyboardPad::padNameOf(each.control);
        parts << KeyboardPad::keysOf(each.control) + padName + ": " + toQt(each.does);
    }
    parts << tr("Shift: lean a stick gently") << (pad.isEmpty() ? tr("No gamepad found") : pad);
    if (const QString text = parts.join("  ·  "); text != m_workspace.hint().text())
        m_workspace.hint().setHint(
            {tr("Driving"), text, {{tr("Stop (Esc)"), [this] { m_document.flush(); }}}});
}

} // namespace camscope
