#include "core/rigs/room/driving.h"
#include "core/rigs/room/step.h"

#include "tests/core/rigs/room/room_support.h"

#include <cmath>

using namespace camscope;
using namespace camscope::room;
using namespace camscope::test;

namespace {

void play(Frame& frame, const Controls& controls, int frames = 1) {
    for (int i = 0; i < frames; ++i) {
        driveFrame(controls, frame);
        step(frame);
    }
}

Controls leaning(Stick left, Stick right = {}) {
    Controls controls;
    controls.left = left;
    controls.right = right;
    return controls;
}

Controls pressing(Control button) {
    Controls controls;
    controls.down.set(static_cast<std::size_t>(button));
    return controls;
}

/// Two rooms in a row, with the player and the camera facing +x in the first.
Frame twoRooms() {
    Frame frame;
    addRoom(frame, 0, -9000, 2000, 8);
    addRoom(frame, 1, 2000, 9000, 6);
    frame.inputs.player.heading = 1024;
    step(frame);
    return frame;
}

} // namespace

class RoomDrivingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theStickIsRelativeToTheCamera() {
        Frame frame = twoRooms();
        const Player& player = frame.inputs.player;
        play(frame, leaning({0, 1}));
        QCOMPARE(player.position, (Vector{170, 0, 0}));
        QCOMPARE(player.speed.value(), 17);

        play(frame, leaning({0.5F, 0}));
        QCOMPARE(player.heading.value(), 2048);
        QCOMPARE(player.position, (Vector{170, 0, -90}));
        QVERIFY((frame.state.view * (player.position - frame.state.eye)).x > 0);

        play(frame, {});
        QCOMPARE(player.speed.value(), 0);
        QCOMPARE(player.heading.value(), 2048);
    }

    void thePlayerCrossesRoomsAndStopsAtWalls() {
        Frame frame = twoRooms();
        play(frame, leaning({0, 1}), 100);
        const Player& player = frame.inputs.player;
        QCOMPARE(frame.state.playerRoom, 1);
        QVERIFY(player.position.x > 8500 && player.position.x <= 8700);

        // Against a wall, his speed is only that of his slide along it.
        const Vector before = player.position;
        play(frame, leaning({0, 1}));
        QCOMPARE(player.position.x, before.x);
        QCOMPARE(player.speed.wide(), std::lround(std::abs((player.position - before).z.value()) / 10.0));

        play(frame, leaning({-0.6F, 0.8F}), 5);
        QVERIFY(player.position.x <= 8700 && player.position.z > before.z + 300);

        play(frame, leaning({}, {0, 1}), 200);
        QVERIFY(player.position.y < -4500 && player.position.y >= -4700);
        QCOMPARE(player.floorY, player.position.y);
    }

    void aPlayerOutsideEveryRoomCanWalkBackIn() {
        Frame frame = twoRooms();
        frame.inputs.player.position.x = -9500;
        frame.inputs.levelStart = true;
        step(frame);
        QCOMPARE(frame.state.playerRoom, noRoom);
        play(frame, leaning({0, 1}), 4);
        QCOMPARE(frame.state.playerRoom, 0);
    }

    void theShouldersAreThePads() {
        const auto after = [](Control button) {
            Frame frame = twoRooms();
            play(frame, pressing(button));
            return frame.state;
        };
        QCOMPARE(after(Control::L1).glance.toPitch.value(), 341);
        QCOMPARE(after(Control::L2).glance.toYaw.value(), -341);
        QCOMPARE(after(Control::R2).glance.toYaw.value(), 341);
        QCOMPARE(eyeOverLookAt(after(Control::R1)), 1600);
    }

    void theFaceButtonsGiveCommands() {
        Frame frame = twoRooms();
        play(frame, pressing(Control::West));
        QCOMPARE(frame.parameters.rooms[0].cameraByte, 9);
        QVERIFY(!frame.state.snapped);

        play(frame, pressing(Control::East));
        QCOMPARE(eyeOverLookAt(frame.state), 2000);
        play(frame, pressing(Control::North));
        QCOMPARE(eyeOverLookAt(frame.state), 1024);
        play(frame, pressing(Control::South));
        QCOMPARE(eyeOverLookAt(frame.state), 2000);

        Controls stillHeld = pressing(Control::South);
        stillHeld.downBefore = stillHeld.down;
        play(frame, stillHeld);
        QVERIFY(!frame.state.snapped);

        frame.parameters.rooms[0].cameraByte = 13;
        play(frame, pressing(Control::West));
        QCOMPARE(frame.parameters.rooms[0].cameraByte, 1);
    }
};

QTEST_APPLESS_MAIN(RoomDrivingTest)
#include "room_driving_test.moc"
