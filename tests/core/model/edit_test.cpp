#include "core/model/edit/bake.h"
#include "core/rigs/match/rig.h"

#include "tests/support/support.h"

using namespace camscope;
using namespace camscope::test;

class EditTest : public QObject {
    Q_OBJECT

    using Values = std::vector<double>;

    const Schema& m_schema = match::rig().schema();
    const Recording m_recording = parseTrace("# rig: match\n# set stage.fov = 20\n"
                                             "frame,in.player_z\n0,1\n1,2\n2,3\n3,4\n4,5\n");

    EditList edits(std::initializer_list<std::string_view> texts) const {
        return parseEdits(m_recording, texts);
    }

private Q_SLOTS:
    void readsAndWritesEachFormOfRange() {
        for (const char* text : {"3:zoom=0.5", "3..7:in.snap=1", "3..:stage.fov=40"})
            QCOMPARE(qt(toText(m_schema, parseEdit(m_schema, text))), text);
        QVERIFY(parseEdit(m_schema, "3..7:in.snap=1").frames == (FrameRange{3, 7}));
    }

    void refusesBadEdits() {
        const auto complaint = [&](const char* text) {
            return errorFrom([&] { parseEdit(m_schema, text); });
        };
        for (const char* text : {"zoom=1", "-1:zoom=1", "..4:zoom=1", "1..x:zoom=1", "99999999999:zoom=1"})
            VERIFY_CONTAINS(complaint(text), "expected FRAMES:NAME=VALUE");
        QCOMPARE(complaint("7..3:zoom=1"), "the range 7..3 ends before it begins");
        QCOMPARE(complaint("4:zoom"), "frame 4: expected NAME=VALUE");
        VERIFY_CONTAINS(complaint("4:eye.x=1"), "eye.x is worked out afresh on every frame");
    }

    void aValueReturnsWhenItsEditEnds() {
        QCOMPARE(valuesOf(m_recording, "stage.fov", edits({"1..2:stage.fov=40"})),
                 (Values{20, 40, 40, 20, 20}));
        QCOMPARE(valuesOf(m_recording, "in.player_z", edits({"3:in.player_z=9"})), (Values{1, 2, 3, 9, 5}));
    }

    void theLaterEditWins() {
        QCOMPARE(valuesOf(m_recording, "stage.fov", edits({"1..:stage.fov=40", "2..3:stage.fov=50"})),
                 (Values{20, 40, 50, 50, 40}));
    }

    void stateIsWrittenBeforeTheStep() {
        QCOMPARE(valuesOf(m_recording, "bounds_width.count", edits({"1..2:bounds_width.count=100"})),
                 (Values{1, 101, 101, 102, 103}));
    }

    void anEditReplacesOnlyWhatItHides() {
        const EditList before = edits({"2..3:zoom=0.5", "0..9:zoom=0.6", "2:fov=9"});
        QVERIFY(withEdit(before, edits({"1..4:zoom=0.7"}).front()) ==
                edits({"0..9:zoom=0.6", "2:fov=9", "1..4:zoom=0.7"}));
    }

    void findsTheFirstFrameThatChanges() {
        QVERIFY(!firstChange(edits({"5:zoom=1"}), edits({"5:zoom=1"})));
        QVERIFY(firstChange(edits({"5:zoom=1"}), edits({"5:zoom=1", "900..:fov=9"})) == 900);
        QVERIFY(firstChange(edits({"900:fov=8", "5:zoom=1"}), edits({"5:zoom=1", "900:fov=9"})) == 900);
        QVERIFY(firstChange(edits({"5..:zoom=1", "7..:zoom=2"}), edits({"7..:zoom=2", "5..:zoom=1"})) == 7);
    }

    void bakingUsesThePlainestForm() {
        const Recording baked =
            bakeEdits(m_recording, edits({"0..:aspect=2", "0:zoom=0.5", "1:in.player_z=9", "3..:stage.fov=40",
                                          "2..:quake_scale=3", "2:fov=10"}));
        QCOMPARE(qt(traceText(baked)),
                 "# rig: match\n# set stage.fov = 20\n# set aspect = 2\n# set zoom = 0.5\n"
                 "# at 2..:quake_scale=3\n# at 2:fov=10\n"
                 "frame,in.player_z,in.stage.fov\n0,1,20\n1,9,20\n2,3,20\n3,4,40\n4,5,40\n");
    }
};

QTEST_APPLESS_MAIN(EditTest)
#include "edit_test.moc"
