#include "core/rigs/room/display/legend.h"
#include "core/rigs/room/lens.h"
#include "core/rigs/room/rig.h"
#include "core/rigs/room/step.h"

#include "tests/core/rigs/room/room_support.h"

#include <QPointF>

#include <algorithm>
#include <cmath>
#include <numbers>

using namespace camscope;
using namespace camscope::room;
using namespace camscope::test;

namespace {

/// In the game's 512 by 240 pixels, from the middle, with y down.
QPointF throughLens(const Lens& lens, const Vector& point) {
    const Point d = pointOf(point) - lens.eye;
    const double depth = dot(lens.forward, d);
    return {256 * dot(lens.right, d) / depth / lens.halfWidth,
            -120 * dot(lens.up, d) / depth / lens.halfHeight};
}

QPointF asTheGameDoes(const State& state, const Vector& point) {
    const Vector seen = state.view * (point - state.eye);
    return QPointF(512.0 / 320 * seen.x.value(), seen.y.value()) * 315 / seen.z.value();
}

double degreesAcross(float halfExtent) {
    return 360 * std::atan(halfExtent) / std::numbers::pi;
}

QStringList labelsOf(const Shapes& shapes, const LegendEntry& legendEntry) {
    QStringList texts;
    for (const Label& label : shapes.labels) {
        if (label.style.legendEntry == legendEntry)
            texts << qt(label.text);
    }
    return texts;
}

Shapes shapesAt(const Run& run, FrameIndex frame) {
    return run.camera().shapes(run.snapshotAt(frame));
}

} // namespace

class RoomViewsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theFrustumIsTheGames() {
        const Lens lens = lensOf(stateAt(finishedDemo("demo:room"), 0));
        QCOMPARE(std::lround(100 * degreesAcross(lens.halfWidth)), 5386);
        QCOMPARE(std::lround(100 * degreesAcross(lens.halfHeight)), 4171);
        QCOMPARE(lens.pictureAspect, 4.0F / 3);
    }

    void theLensProjectsAsTheViewMatrixDoes() {
        const Run house = finishedDemo("demo:room", {"100:in.pad=1024", "230:in.pad=512"});
        for (FrameIndex frame = 0; frame < house.computed(); frame += 13) {
            const State state = stateAt(house, frame);
            for (const Vector offset : {Vector{}, {600, -500, 0}, {-400, 300, 700}}) {
                const Vector point = state.lookAt + offset;
                // The game rounds to whole units before it divides, which is worth under half a pixel here.
                QVERIFY((throughLens(lensOf(state), point) - asTheGameDoes(state, point)).manhattanLength() <
                        0.5);
            }
        }
    }

    void aGlanceLeftMovesTheLookAtToTheRight() {
        const Run house = finishedDemo("demo:room", {"1:in.pad=256"});
        const auto lookAtX = [&](FrameIndex frame) {
            const State state = stateAt(house, frame);
            return throughLens(lensOf(state), state.lookAt).x();
        };
        QVERIFY(std::abs(lookAtX(0)) < 0.5);
        QVERIFY(lookAtX(20) > 100);
    }

    void upIsUpAndNothingIsMirrored() {
        Frame frame;
        step(frame);
        const Lens lens = lensOf(frame.state);
        const Axes& axes = rig().info().axes;
        QCOMPARE(cross(axes.right, axes.up), axes.back);
        QVERIFY(dot(lens.right, axes.right) > 0.9F && dot(lens.up, axes.up) > 0.9F);
        QVERIFY(dot(lens.forward, axes.back) < -0.9F);
    }

    void aZeroViewStillHasALens() {
        Frame frame;
        addRoom(frame, 0, -9000, 9000, 3).post = {0, -4000, 0};
        step(frame);
        QCOMPARE(frame.state.view, Matrix{});
        const Lens lens = lensOf(frame.state);
        QCOMPARE(lens.forward, (Point{0, 1, 0}));
        QCOMPARE(cross(lens.right, lens.up), -lens.forward);
    }

    void roomsAreLabelledAndThePlayersIsLit() {
        const Shapes shapes = shapesAt(finishedDemo("demo:room", {"0..:room.11.min.y=9000"}), 150);
        QCOMPARE(labelsOf(shapes, legend::currentRoom), QStringList{"3: byte 6, height 200"});
        QCOMPARE(labelsOf(shapes, legend::noCamera), QStringList{"5: no camera"});
        QCOMPARE(labelsOf(shapes, legend::post), (QStringList{"9: byte 3, post", "post 9"}));
        QCOMPARE(labelsOf(shapes, legend::otherByte), QStringList{"11: inside out"});
    }

    void aProbeIsMarkedWhereItMeetsAWall() {
        const Shapes shapes = shapesAt(finishedDemo("demo:room", {"0..:room.0.min.x=-3000"}), 0);
        const auto hit = std::ranges::find(shapes.markers, legend::blockedProbe,
                                           [](const Marker& marker) { return marker.style.legendEntry; });
        QVERIFY(hit != shapes.markers.end());
        QCOMPARE(hit->at, (Point{-3000, -1392 - 750, 0}));
    }
};

QTEST_APPLESS_MAIN(RoomViewsTest)
#include "room_views_test.moc"
