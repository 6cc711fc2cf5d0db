#include "core/formats/demo.h"
#include "core/model/run/run.h"
#include "core/rigs/boss/display/legend.h"

#include "tests/support/support.h"

#include <algorithm>

using namespace camscope;
using namespace camscope::boss;
using namespace camscope::test;

class BossDemoTest : public QObject {
    Q_OBJECT

    RecordingPtr m_demo = std::make_shared<const Recording>(loadDemo("demo:boss"));
    Run m_run{m_demo};

    std::vector<FrameRange> spansOf(LaneMark mark) const {
        std::vector<FrameRange> spans;
        for (const Lane& lane : m_run.lanes()) {
            for (const LaneSpan& span : lane.spans) {
                if (span.mark == mark)
                    spans.push_back(span.frames);
            }
        }
        return spans;
    }

    QString explanationAt(FrameIndex frame) const {
        QString text;
        for (const Rule& rule : m_run.snapshotAt(frame).explain())
            text += qt(rule.text) + '\n';
        return text;
    }

private Q_SLOTS:
    void initTestCase() { m_run.advanceThrough(FrameRange::open); }

    void dashesTakeTheCountPastTwenty() {
        const std::vector<FrameRange> doubled = spansOf({legend::doubled});
        QVERIFY(doubled.size() >= 2);
        QVERIFY2(spansOf({legend::heading}).size() > doubled.size(),
                 "one dash must be caught up with in time");

        const FrameIndex first = doubled.front().first;
        QCOMPARE(valuesOf(*m_demo, "count")[first], 21);
        VERIFY_CONTAINS(explanationAt(first), "turn held to 1280, frame 21 at the limit, doubled");
        VERIFY_CONTAINS(explanationAt(first), "a quarter of 2560, 640");
        VERIFY_CONTAINS(explanationAt(first - 1), "a quarter of 1280, 320");
    }

    void aBossOutOfThePictureIsMarkedOnTheSideThatTheExplanationNames() {
        QVERIFY(m_run.camera().shapes(m_run.snapshotAt(0)).offScreen.empty());
        QStringList sides;
        for (FrameIndex frame = 0; frame < m_run.computed(); ++frame) {
            const FrameSnapshot snapshot = m_run.snapshotAt(frame);
            const Lens lens = m_run.camera().lens(snapshot.after);
            for (const OffScreenMark& mark : m_run.camera().shapes(snapshot).offScreen) {
                QCOMPARE(qt(mark.text), "Skeith");
                sides << (dot(mark.at - lens.eye, lens.right) > 0 ? "to the right" : "to the left");
                VERIFY_CONTAINS(explanationAt(frame), sides.back());
            }
        }
        QVERIFY(sides.contains("to the left") && sides.contains("to the right"));
    }

    void bothResetsRunToTheirEnds() {
        const std::vector<double> zoom = valuesOf(*m_demo, "move_transfer.y");
        const FrameRange out = spansOf({legend::range, 2}).at(0);
        QCOMPARE(zoom[out.first], 1000);
        QCOMPARE(zoom[out.last + 1], 2000);
        const FrameRange in = spansOf({legend::range, 1}).at(0);
        QCOMPARE(zoom[in.first], 2000);
        QCOMPARE(zoom[in.last + 1], 1000);
        VERIFY_CONTAINS(explanationAt(in.first + 1), "to the near end: from 2000 to 1750");
    }

    void quakesShakeTheEye() {
        const std::vector<FrameRange> quakes = spansOf({legend::quake});
        QCOMPARE(quakes.size(), 2);
        const std::vector<double> height = valuesOf(*m_demo, "eye.z");
        for (const FrameRange quake : quakes) {
            QVERIFY(height[quake.first] != 200 && std::abs(height[quake.first] - 200) <= 35);
            QCOMPARE(height[quake.last + 1], 200);
        }
    }

    void theDeathGoesStraightToCameraThree() {
        const FrameRange death = spansOf({legend::eventCamera, 3}).at(0);
        QCOMPARE(death.last, m_demo->frameCount - 1);
        QVERIFY(spansOf({legend::bossCamera, 2}).at(0) == FrameRange(0, death.first - 1));
        QCOMPARE(valuesOf(*m_demo, "eye.z").back(), 2000);
        VERIFY_CONTAINS(explanationAt(death.first), "The boss dies");
    }

    void anEarlyEditOfMoveTransferDrawsTheEyeBackAndLasts() {
        for (const std::string_view edit : {"0:move_transfer.y=1600", "20:move_transfer.y=1600"}) {
            Run edited(m_demo, parseEdits(*m_demo, {edit}));
            edited.advanceThrough(FrameRange::open);
            for (const FrameIndex frame : {edited.edits().front().frames.first, 250}) {
                const Lens was = m_run.camera().lens(m_run.snapshotAt(frame).after);
                const Lens now = m_run.camera().lens(edited.snapshotAt(frame).after);
                QVERIFY(std::abs(dot(was.eye - now.eye, was.forward) - 600) < 1);
            }
        }
    }
};

QTEST_APPLESS_MAIN(BossDemoTest)
#include "boss_demo_test.moc"
