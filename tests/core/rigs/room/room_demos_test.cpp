#include "tests/core/rigs/room/room_support.h"

#include <algorithm>

using namespace camscope;
using namespace camscope::room;
using namespace camscope::test;

namespace {

const std::vector<LaneSpan>& spansOf(const Run& run, const std::string& title) {
    return std::ranges::find(run.lanes(), title, &Lane::title)->spans;
}

QList<int> numbersOn(const Run& run, const std::string& title) {
    QList<int> numbers;
    for (const LaneSpan& span : spansOf(run, title))
        numbers << span.mark.number.value_or(-1);
    return numbers;
}

/// The house is walked in the order of its rooms' numbers.
FrameIndex entryInto(const Run& house, int number) {
    return spansOf(house, "Room").at(number).frames.first;
}

QList<int> roomsThatSnap(const Run& run) {
    QList<int> rooms;
    for (const LaneSpan& span : spansOf(run, "Snap"))
        rooms << stateAt(run, span.frames.first).playerRoom;
    return rooms;
}

} // namespace

/// Each demo must show what its `watch` line says.
class RoomDemosTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theHouseHasEveryKindOfByte() {
        const Run house = finishedDemo("demo:room");
        QCOMPARE(numbersOn(house, "Room"), (QList{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}));
        QCOMPARE(numbersOn(house, "Byte"), (QList{1, 8, 6, 7, 11, 9, 13, 3, 10, 4}));
        QCOMPARE(roomsThatSnap(house), (QList{0, 1, 3, 4, 6, 7, 10}));
        for (const auto& [number, height] :
             {std::pair{1, 1600}, {3, 200}, {4, 500}, {6, 500}, {7, 2000}, {10, 1024}})
            QCOMPARE(eyeOverLookAt(stateAt(house, entryInto(house, number))), height);
        QCOMPARE(stateAt(house, entryInto(house, 9)).eye, (Vector{5200, -2900, 15000}));
    }

    void eachEntryIsExplained() {
        const Run house = finishedDemo("demo:room");
        for (const auto& [number, words] : {std::pair{2, "byte 8 is the same as the last"},
                                            {3, "byte 6 differs from 8: height 200, snapped"},
                                            {5, "it has no camera"},
                                            {8, "height 1024, and this byte never snaps"},
                                            {9, "on the post of room 9, at (5200, -2900, 15000)"},
                                            {10, "Leaving a post always snaps"},
                                            {11, "byte 4 does nothing but replace 10"}})
            VERIFY_CONTAINS(explanationAt(house, entryInto(house, number)), words);
    }

    void anotherByteMakesRoom2Snap() {
        const Run house = finishedDemo("demo:room", {"0..:room.2.camera_byte=7"});
        const FrameIndex entry = entryInto(house, 2);
        QVERIFY(stateAt(house, entry).snapped);
        QCOMPARE(eyeOverLookAt(stateAt(house, entry - 1)), 1600);
        QCOMPARE(eyeOverLookAt(stateAt(house, entry)), 500);
    }

    void aByteEditedFromInsideWaitsToBeEnteredAgain() {
        const CameraInfo& info = finishedDemo("demo:room").camera().info();
        const std::string command = "120:" + std::string(info.poolCommands.front().settings.front());
        const Run house = finishedDemo("demo:room", {"110..:room.2.camera_byte=7", command});
        QCOMPARE(eyeOverLookAt(stateAt(house, 119)), 1600);
        QCOMPARE(eyeOverLookAt(stateAt(house, 120)), 500);
        VERIFY_CONTAINS(explanationAt(house, 120), "Room 2 is entered again");
    }

    void theSnapLandsWhereTheGamesDid() {
        const Run run = finishedDemo("demo:room-snap");
        QCOMPARE(numbersOn(run, "Room"), (QList{23, 19}));
        QCOMPARE(eyeOverLookAt(stateAt(run, 29)), 1024);
        QCOMPARE(eyeOverLookAt(stateAt(run, 30)), 200);
        QCOMPARE(stateAt(run, 30).eye, (Vector{24281, -189, 20153}));
    }

    void withoutTheSnapTheEyeWaitsForThePlayer() {
        const Run run = finishedDemo("demo:room-ease");
        QCOMPARE(roomsThatSnap(run), QList{23});
        QCOMPARE(eyeOverLookAt(stateAt(run, 74)), 1024);
        VERIFY_CONTAINS(explanationAt(run, 74), "at height 1024, not 200");
        QVERIFY(eyeOverLookAt(stateAt(run, 75)) < 1024);
        QVERIFY(std::abs(eyeOverLookAt(stateAt(run, run.computed() - 1)) - 200) <= 64);
    }

    void thePairDifferOnlyInTheSnap() {
        const Recording snap = loadDemo("demo:room-snap");
        const Recording ease = loadDemo("demo:room-ease");
        for (const char* field : {"eye.x", "eye.y", "eye.z"})
            QCOMPARE(valuesOf(snap, field, parseEdits(snap, {"0..:snap_on_switch=0"})),
                     valuesOf(ease, field));
    }
};

QTEST_APPLESS_MAIN(RoomDemosTest)
#include "room_demos_test.moc"
