#include "core/formats/demo.h"
#include "core/model/run/run.h"
#include "core/rigs/match/display/legend.h"
#include "core/rigs/match/rig.h"
#include "core/rigs/match/step.h"
#include "core/rigs/match/view.h"

#include "tests/support/support.h"

#include <algorithm>

using namespace camscope;
using namespace camscope::match;
using namespace camscope::test;

namespace {

bool advance(Frame& frame) {
    return !step(frame.parameters, frame.inputs, frame.state);
}

SubjectInputs& addSubject(Frame& frame, int slot, SubjectMode mode = SubjectMode::Active) {
    SubjectInputs& subject = frame.inputs.subjects[slot];
    subject.present = true;
    subject.mode = mode;
    subject.pos = {0, 30, 0};
    return subject;
}

QString explanationAt(const Run& run, FrameIndex frame) {
    QString text;
    for (const Rule& rule : run.snapshotAt(frame).explain())
        text += qt(rule.text) + '\n';
    return text;
}

Run finishedDemo(std::initializer_list<std::string_view> edits = {}) {
    const auto demo = std::make_shared<const Recording>(loadDemo("demo:match"));
    Run run(demo, parseEdits(*demo, edits));
    run.advanceThrough(FrameRange::open);
    return run;
}

} // namespace

/// The rules that the reference vectors leave out, and some that must hold without them.
class MatchRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLockoutIsCountedInChecks_data() {
        QTest::addColumn<bool>("inCompany");
        QTest::addColumn<int>("timerAfterArming");
        QTest::addColumn<int>("frames");
        QTest::newRow("in company") << true << 596 << 120;
        QTest::newRow("alone") << false << 598 << 200;
    }

    void aLockoutIsCountedInChecks() {
        QFETCH(const bool, inCompany);
        Frame frame{};
        addSubject(frame, 0).present = inCompany;
        SubjectInputs& item = addSubject(frame, 1, SubjectMode::Auto);
        QVERIFY(advance(frame));
        item.pos.x = 100;
        QVERIFY(advance(frame));
        QTEST(int{frame.state.subjects[1].stateTimer}, "timerAfterArming");

        item.pos.x = 0;
        int frames = 0;
        while (frame.state.subjects[1].verdict != Verdict::Framed && frames < 1000 && advance(frame))
            ++frames;
        QTEST(frames, "frames");
    }

    void aNegativeTimerWrapsAsSixteenBits() {
        Frame frame{};
        addSubject(frame, 0, SubjectMode::Auto);
        frame.state.subjects[0].present = true;
        frame.state.subjects[0].stateTimer = -32767;
        QVERIFY(advance(frame));
        QCOMPARE(frame.state.subjects[0].stateTimer, 32766);
    }

    void aFullPoolIsFramed() {
        Frame frame{};
        for (int slot = 0; slot < maxSubjects; ++slot)
            addSubject(frame, slot).pos.x = static_cast<float>(slot);
        QVERIFY(advance(frame));
        QCOMPARE(frame.state.main.box.count, 70);
        QCOMPARE(frame.state.main.box.edges.right, 70.0F);
    }

    void anUnknownStateIsActive() {
        const Run run = finishedDemo({"0..:in.subject.0.state=9"});
        QCOMPARE(run.snapshotAt(5).after.as<Frame>().state.main.box.count, 4);
    }

    void aZoomOfZeroMovesTheLookAtAllTheWay() {
        Frame frame{};
        frame.state.zoom = 0;
        QVERIFY(advance(frame));
        QCOMPARE(frame.state.main.lookAt.y, frame.state.main.targetLookAt.y);
    }

    void aPointBehindTheEyeIsOffScreen() {
        Frame frame{};
        addSubject(frame, 0).bonePos = {5, 40, 2000};
        QVERIFY(advance(frame));
        QVERIFY(!frame.state.subjects[0].onScreen);
        QVERIFY(frame.state.subjects[0].screen.x > screenWidth);
    }

    void screenEdgesAreCutTowardZero() {
        QVERIFY(isOnScreen({-0.5F, 479.9F}));
        QVERIFY(!isOnScreen({-1, 0}) && !isOnScreen({640, 0}) && !isOnScreen({0, 480}));
    }

    void faultsNameTheFrameAndTheField_data() {
        QTest::addColumn<QString>("edit");
        QTest::addColumn<QString>("message");
        QTest::newRow("wide") << "0..:stage.fov=175"
                              << "frame 1: stage.fov is 175: half the field of view and the pitch";
        QTest::newRow("steep") << "9:stage.pan_degrees=-89"
                               << "frame 9: stage.pan_degrees is -89: half the field";
        QTest::newRow("far") << "9:in.subject.2.bone_pos.z=-50001"
                             << "frame 9: in.subject.2.bone_pos.z is -50001: ";
        QTest::newRow("overflow") << "9:in.quake.x=3e38"
                                  << "frame 9: shake.x is inf: ";
    }

    void faultsNameTheFrameAndTheField() {
        QFETCH(const QString, edit);
        QFETCH(const QString, message);
        const Run run = finishedDemo({edit.toStdString()});
        VERIFY_CONTAINS(qt(run.fault().value_or(RunFault{}).message), message);
    }

    void theDemosItemRunsThroughItsLockout() {
        const Run run = finishedDemo();
        const Lane& item = *std::ranges::find(run.lanes(), subjectGroup(4), &Lane::owner);
        QVERIFY(item.spans.size() >= 3);
        QVERIFY(item.spans[0].mark.legendEntry == legend::framed &&
                item.spans[2].mark.legendEntry == legend::framed);
        QVERIFY(item.spans[1].mark.legendEntry == legend::lockedOut);
        QCOMPARE(item.spans[2].frames.first - item.spans[1].frames.first, 120);

        const FrameIndex armed = item.spans[1].frames.first;
        VERIFY_CONTAINS(explanationAt(run, armed),
                        "Item left the Auto zone: locked out for 600 checks, 596 of them");
        VERIFY_CONTAINS(explanationAt(run, armed + 1),
                        "Item is locked out: 5 checks this frame, 591 to come.");
    }

    void explainsWhoSetsTheEdgesAndWhatPushesTheView() {
        VERIFY_CONTAINS(explanationAt(finishedDemo(), 10), "Left edge set by P1; right edge by P2.");
        const Run run = finishedDemo({"0..:in.subject.0.state=Inactive", "0..:stage.bounds.left=-50"});
        VERIFY_CONTAINS(explanationAt(run, 10), "P1 is Inactive");
        VERIFY_CONTAINS(explanationAt(run, 10), "Left edge set by P3 (at the bound)");
        VERIFY_CONTAINS(explanationAt(run, 10), "The left bound pushes the view");
    }
};

QTEST_APPLESS_MAIN(MatchRulesTest)
#include "match_rules_test.moc"
