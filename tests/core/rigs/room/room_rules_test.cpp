#include "core/model/run/controls.h"
#include "core/rigs/room/box_world.h"
#include "core/rigs/room/rig.h"
#include "core/rigs/room/step.h"

#include "tests/core/rigs/room/room_support.h"

#include <algorithm>
#include <random>

using namespace camscope;
using namespace camscope::room;
using namespace camscope::test;

namespace {

/// Nothing but open air, all of it room 0.
class OpenAir final : public World {
public:
    RoomNumber find(const Vector&, RoomNumber) const override { return 0; }
    std::optional<Headroom> column(const Vector&) const override { return Headroom{99999, -99999}; }
    Trace trace(const Vector&, const Vector&) const override { return {}; }
};

void moveTo(Frame& frame, int x) {
    frame.inputs.player.position.x = x;
    step(frame);
}

/// The fields of the camera and of three rooms.
std::vector<const Field*> fewFields() {
    const Schema& schema = rig().schema();
    std::vector<const Field*> fields;
    for (const Field& field : schema.fields()) {
        if (field.editable() && schema[field.group].slot.value_or(0) < 3)
            fields.push_back(&field);
    }
    return fields;
}

} // namespace

/// The rules that the reference vectors leave out, and our own choices.
class RoomRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTraceCrossesSharedFacesButNotGaps() {
        Frame frame;
        addRoom(frame, 4, 0, 100);
        addRoom(frame, 2, 100, 200);
        addRoom(frame, 127, 201, 300);
        const BoxWorld world(frame.parameters);
        QVERIFY(!world.trace({10, 0, 0}, {200, 0, 70}).isBlocked());

        const Trace hit = world.trace({10, 0, 0}, {250, 0, -100});
        QCOMPARE(hit.outcome, Trace::Outcome::Hit);
        QCOMPARE(hit.point, (Vector{200, 0, -79}));
        QCOMPARE(hit.normal, (Vector{-4096, 0, 0}));

        const Trace buried = world.trace({-8, 0, 0}, {8, 0, 0});
        QCOMPARE(buried.outcome, Trace::Outcome::Buried);
        QCOMPARE(buried.normal, (Vector{-4096, 0, 0}));

        QCOMPARE(world.find({100, 0, 0}, noRoom), 2);
        QCOMPARE(world.find({100, 0, 0}, 4), 4);
        QCOMPARE(world.find({300, 0, 0}, 0), 127);
    }

    void aCornerIsLeftByXBeforeYBeforeZ() {
        const Frame frame;
        const BoxWorld world(frame.parameters);
        QCOMPARE(world.trace({}, {20000, 20000, 20000}).normal, (Vector{-4096, 0, 0}));
        QCOMPARE(world.trace({}, {0, -20000, 20000}).normal, (Vector{0, 4096, 0}));
    }

    void aRoomThatIsInsideOutIsSolid() {
        Frame frame;
        addRoom(frame, 0, 0, 100);
        addRoom(frame, 1, 200, 100);
        const BoxWorld world(frame.parameters);
        QCOMPARE(world.find({150, 0, 0}, 1), noRoom);
        QCOMPARE(world.trace({}, {250, 0, 0}).point.x.value(), 100);
    }

    void room0StandsInOnlyWhileNoOtherIsSet() {
        const std::string rows = "frame,in.player.x\n0,0\n";
        QCOMPARE(valuesOf(parseTrace("# rig: room\n" + rows), "player_room").front(), 0);
        QCOMPARE(valuesOf(parseTrace("# rig: room\n# set room.7.post.z = 0\n" + rows), "player_room").front(),
                 7);
    }

    void theStepAsksOnlyTheWorldAboutWalls() {
        Frame frame;
        addRoom(frame, 0, -100, 100).box.min.z = -100;
        step(frame.parameters, frame.inputs, OpenAir(), frame.state);
        QCOMPARE(frame.state.eye, (Vector{0, -768 - 1024, -4096}));
    }

    void byte1AfterACinematicIsNotNew() {
        Frame frame;
        addRoom(frame, 0, -9000, 1000, 8);
        addRoom(frame, 1, 1000, 9000, 1);
        step(frame);
        frame.inputs.cineEnd = true;
        moveTo(frame, 2000);
        QCOMPARE(frame.state.playerRoom, 1);
        QCOMPARE(frame.state.height.value(), 1600);
    }

    void levelsWithNoVectorOfTheirOwn() {
        for (const auto& [level, byte, height] : {std::array{4, 1, 512}, {21, 8, 1024}, {22, 8, 1600}}) {
            Frame frame;
            frame.parameters.level = level;
            frame.parameters.rooms[0].cameraByte = static_cast<std::uint8_t>(byte);
            step(frame);
            QCOMPARE(frame.state.height.value(), height);
        }
    }

    void removingThePostsRoomSnapsBackToThePlayer() {
        Frame frame;
        addRoom(frame, 0, -9000, 1000, 3).post = {0, -3000, 5000};
        addRoom(frame, 1, 1000, 9000).hasCamera = false;
        moveTo(frame, 0);
        moveTo(frame, 2000);
        QCOMPARE(frame.state.postRoom, 0);

        frame.parameters.declared[0] = false;
        step(frame);
        QVERIFY(frame.state.snapped && !frame.state.isOnPost());
        QCOMPARE(frame.state.cameraRoom, 1);
    }

    void aRoomThatDoesNotExistCountsAsNone() {
        const Run edited = finishedDemo("demo:room", {"60:camera_room=99", "60:spring.y=-900000"});
        QCOMPARE(stateAt(edited, 60).cameraRoom, 0);
    }

    /// Many extremes at once, which single edits of a demo seldom reach. The sanitizers are the main check.
    void extremesTogetherLeaveTheStateValid() {
        static constexpr std::array numbers{0,      1,     -1,      2,          3,         7,
                                            15,     127,   3840,    4096,       -4096,     32767,
                                            -32768, 65536, 1 << 30, -(1 << 30), INT32_MAX, INT32_MIN};
        const std::vector<const Field*> fields = fewFields();
        const auto demo = std::make_shared<const Recording>(loadDemo("demo:room"));
        Controls controls;
        controls.left = {0.6F, -0.8F};
        std::mt19937 random(1);
        FrameSnapshot snapshot{demo, 0, {}, {}, {}};
        for (int turn = 0; turn < 20000; ++turn) {
            if (turn % 100 == 0)
                snapshot.after = rig().schema().defaults();
            for (int write = 0; write < 4; ++write) {
                const Field& field = *fields[random() % fields.size()];
                const Value value = Value::nearest(field.type, numbers[random() % numbers.size()]);
                if (field.accepts(value))
                    snapshot.after.set(field, value);
            }
            if (turn % 7 == 0)
                rig().drive(controls, std::nullopt, snapshot.after);
            snapshot.before = snapshot.after;
            QVERIFY(!rig().step(snapshot.after));
            QVERIFY(std::ranges::all_of(fields,
                                        [&](const Field* f) { return f->accepts(snapshot.after.get(*f)); }));
            if (turn % 5 == 0)
                QVERIFY(!snapshot.explain().empty() && !rig().shapes(snapshot).solids.empty());
        }
    }
};

QTEST_APPLESS_MAIN(RoomRulesTest)
#include "room_rules_test.moc"
