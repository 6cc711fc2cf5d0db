#include "core/rigs/match/rig.h"
#include "scenes/world_view.h"
#include "widgets/input/gamepad.h"
#include "widgets/layout/hint_line.h"

#include "tests/app/window_driver.h"

#include <SDL.h>

using namespace camscope;
using namespace camscope::test;

namespace {

/// A gamepad that exists only inside SDL.
class VirtualPad {
public:
    VirtualPad() {
        m_joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
            SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
        lean(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    }

    ~VirtualPad() {
        SDL_JoystickClose(m_joystick);
        SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    }

    void lean(SDL_GameControllerAxis axis, Sint16 value) {
        SDL_JoystickSetVirtualAxis(m_joystick, axis, value);
    }
    void hold(SDL_GameControllerButton button) {
        SDL_JoystickSetVirtualButton(m_joystick, button, SDL_PRESSED);
    }

private:
    Gamepad m_keepsSdlRunning;
    SDL_Joystick* m_joystick = nullptr;
};

} // namespace

class DrivingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> m_ui;

    void driveFrom(const char* demo, FrameIndex frame) {
        QVERIFY(m_ui->open(demo));
        m_ui->goToFrame(frame);
        m_ui->press(Qt::Key_D, Qt::ControlModifier);
        QTRY_VERIFY(m_ui->document().snapshot()->frame > frame);
    }

private Q_SLOTS:
    void initTestCase() {
        // A real gamepad on the desk must not join in.
        qputenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000");
    }

    void init() { m_ui = std::make_unique<WindowDriver>(); }
    void cleanup() { m_ui.reset(); }

    void theKeyboardMovesTheChosenSubjectIntoANewRecording() {
        driveFrom("demo:match", 20);
        m_ui->document().view().select(match::subjectGroup(1));
        const double other = m_ui->value("in.subject.0.pos.x");
        QTest::keyPress(m_ui->window().windowHandle(), Qt::Key_A);
        QTRY_VERIFY(m_ui->value("in.subject.1.pos.x") < 30);
        QTest::keyRelease(m_ui->window().windowHandle(), Qt::Key_A);
        QCOMPARE(m_ui->value("in.subject.0.pos.x"), other);

        m_ui->press(Qt::Key_Escape);
        QCOMPARE(qt(m_ui->document().recording().source.name), "demo:match (driven)");
        QCOMPARE(m_ui->document().view().cursor(), m_ui->document().recording().frameCount - 1);
        QVERIFY(m_ui->value("in.subject.1.pos.x") < 30);
        m_ui->goToFrame(20);
        QCOMPARE(m_ui->value("in.subject.1.pos.x"), 55.0);

        m_ui->press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(qt(m_ui->document().recording().source.name), "demo:match");
        QCOMPARE(m_ui->document().contents().sources.size(), 2U);
        QVERIFY(m_ui->window().isWindowModified());
    }

    void theControlsAreListedWhileDriving() {
        const auto& hint = m_ui->find<HintLine>();
        driveFrom("demo:boss", 10);
        QTRY_VERIFY(hint.text().contains("lean a stick"));
        m_ui->press(Qt::Key_Escape);
        QVERIFY(!hint.text().contains("lean a stick"));
    }

    void aTapBetweenFramesIsNotMissed() {
        driveFrom("demo:room", 10);
        m_ui->press(Qt::Key_Q);
        QTRY_VERIFY(m_ui->value("glance.pitch") > 0);
    }

    void aGamepadWalksThePlayer() {
        VirtualPad pad;
        driveFrom("demo:boss", 10);
        const double before = m_ui->value("player.y");
        pad.lean(SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
        QTRY_VERIFY(m_ui->value("player.y") < before - 100);
    }

    void aGamepadIsReadAsItComesAndGoes() {
        Gamepad gamepad;
        QVERIFY(gamepad.poll().down.none() && gamepad.name().isEmpty());
        {
            VirtualPad pad;
            gamepad.poll();
            pad.lean(SDL_CONTROLLER_AXIS_LEFTX, 1000);
            pad.lean(SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MIN);
            pad.lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
            pad.hold(SDL_CONTROLLER_BUTTON_X);
            const Controls controls = gamepad.poll();
            QCOMPARE(controls.left.x, 0.0F);
            QCOMPARE(controls.right.y, 1.0F);
            QVERIFY(controls.held(Control::R2) && controls.held(Control::West));
            QCOMPARE(controls.down.count(), 2U);
        }
        QVERIFY(gamepad.poll().down.none() && gamepad.name().isEmpty());
    }
};

QTEST_MAIN(DrivingTest)
#include "driving_test.moc"
