#include "core/formats/demo.h"
#include "core/model/edit/edit_sweep.h"
#include "core/model/run/run.h"

#include "tests/support/support.h"

#include <random>

using namespace camscope;
using namespace camscope::test;

class RunTest : public QObject {
    Q_OBJECT

    const RecordingPtr m_demo = std::make_shared<const Recording>(loadDemo("demo:match"));

private Q_SLOTS:
    void computesOnlyWhatIsAskedFor() {
        Run run(m_demo);
        QVERIFY(!run.reaches(0));
        run.advanceThrough(300);
        QCOMPARE(run.computed(), 2 * Run::checkpointInterval);
        QVERIFY(!run.finished());
        run.advanceThrough(FrameRange::open);
        QCOMPARE(run.computed(), m_demo->frameCount);
        QVERIFY(run.finished());
    }

    void anEditKeepsTheFramesBeforeIt() {
        Run run(m_demo);
        run.advanceThrough(FrameRange::open);
        const Run before = run;
        run.setEdits(parseEdits(*m_demo, {"800..:stage.fov=40"}));
        QCOMPARE(run.computed(), 3 * Run::checkpointInterval);
        QVERIFY(before.finished());
    }

    void aFaultKeepsTheFramesBeforeIt() {
        Run run(m_demo, parseEdits(*m_demo, {"700:in.subject.1.bone_pos.x=60000"}));
        run.advanceThrough(FrameRange::open);
        QVERIFY(run.finished());
        QCOMPARE(run.computed(), 700);
        VERIFY_CONTAINS(qt(run.fault().value_or(RunFault{}).message),
                        "frame 700: in.subject.1.bone_pos.x is 60000: ");
        QVERIFY(!run.snapshotAt(699).stopped && run.snapshotAt(700).stopped);

        const Field& eye = run.camera().schema().require("eye.x");
        QVERIFY(run.snapshotAt(900).after.get(eye) == run.snapshotAt(699).after.get(eye));
        const Field& input = run.camera().schema().require("in.subject.1.pos.x");
        QVERIFY(run.snapshotAt(900).after.get(input) == (*m_demo->findColumn(input.name))[900]);

        run.setEdits({});
        run.advanceThrough(FrameRange::open);
        QCOMPARE(run.computed(), m_demo->frameCount);
    }

    void theTrailIsTheTwoSecondsBefore() {
        Run run(m_demo);
        run.advanceThrough(300);
        QCOMPARE(run.snapshotAt(0).trail.size(), 0U);
        const FrameSnapshot snapshot = run.snapshotAt(300);
        QCOMPARE(snapshot.trail.size(), 120U);
        QVERIFY(snapshot.trail.front().eye == run.camera().lens(run.snapshotAt(180).after).eye);
        QVERIFY(snapshot.trail.back().eye == run.camera().lens(run.snapshotAt(299).after).eye);
    }

    void theSweepAgreesWithLookingAtEveryEdit() {
        std::seed_seq seed{5};
        std::mt19937 random(seed);
        const auto below = [&](unsigned count) { return static_cast<FrameIndex>(random() % count); };
        EditList edits;
        for (int i = 0; i < 60; ++i) {
            const FrameIndex first = below(300);
            edits.push_back({static_cast<FieldId>(below(3)),
                             Value::ofInteger(i),
                             {first, i % 20 == 7 ? FrameRange::open : first + below(25)}});
        }
        EditSweep sweep(edits);
        for (const FrameIndex start : {0, 150, 40}) {
            for (FrameIndex frame = start; frame < 340; ++frame) {
                sweep.moveTo(frame);
                EditList expected;
                for (const Edit& edit : edits) {
                    if (editAt(edits, edit.field, frame) == &edit)
                        expected.push_back(edit);
                }
                QVERIFY(std::ranges::equal(sweep.deciding(), expected, {}, [](const Edit* e) { return *e; }));
            }
        }
    }

    void anEditBringsASlotIntoUse() {
        Run run(m_demo);
        const std::size_t groups = run.groups().size();
        run.setEdits(parseEdits(*m_demo, {"10..19:in.subject.69.present=1"}));
        run.advanceThrough(30);
        QCOMPARE(run.groups().size(), groups + 1);
        const Lane& lane = run.lanes().at(run.lanes().size() - 2);
        QCOMPARE(lane.spans.size(), 1U);
        QVERIFY(lane.spans.front().frames == (FrameRange{10, 19}));
    }
};

QTEST_APPLESS_MAIN(RunTest)
#include "run_test.moc"
