#include "camscope/analysis/check.h"
#include "camscope/model/simulate.h"
#include "core/analysis/compare/sides.h"
#include "core/analysis/score/evidence.h"
#include "core/formats/demo.h"
#include "core/model/run/excerpt.h"

#include "tests/support/support.h"

#include <random>

using namespace camscope;
using namespace camscope::test;

namespace {

/// "FRAME COLUMN" of the first difference. The rig keeps fov at 30 and counts 1, 2, 3 in bounds_width.count.
QString firstDifference(const std::string& header, const std::string& rows) {
    const auto first =
        check(parseTrace("# rig: match\n" + header + "frame,fov,bounds_width.count,look_at.z\n" + rows))
            .first;
    return first ? QString("%1 %2").arg(first->frame).arg(qt(first->column)) : "none";
}

/// The run of a room demo whose spring was knocked on frames 20 and 40, without a word of it.
Recording portWithTwoFaults() {
    const Recording demo = loadDemo("demo:room");
    Recording port = recordRun(demo, parseEdits(demo, {"20:spring.x=9000", "40:spring.x=-9000"}));
    port.script = demo.script;
    return port;
}

/// Seeded edits, near each field's default so that most runs go on to their end.
EditList randomEdits(const Recording& recording, std::mt19937& random, std::size_t count) {
    const Schema& schema = recording.schema();
    const std::vector<GroupId> groups = groupsInUse(recording, {});
    const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
    EditList edits;
    while (edits.size() < count) {
        const std::vector<FieldId>& fields = schema[groups[below(groups.size())]].fields;
        const Field& field = schema[fields[below(fields.size())]];
        const Value value =
            Value::nearest(field.type, field.defaultValue.number() + field.step * (below(13) - 6));
        const FrameIndex first = below(4) == 0 ? 0 : below(recording.frameCount);
        const std::array lasts{first, first + below(400), FrameRange::open};
        if (field.editable() && field.accepts(value))
            edits.push_back({field.id, value, {first, lasts[below(lasts.size())]}});
    }
    return edits;
}

/// What is wrong with an excerpt once it has been written and read again; empty if nothing is.
QString flawOfExcerpt(const Recording& source, const EditList& edits, const Recording& run,
                      FrameRange frames) {
    const Recording part = parseTrace(traceText(excerpt(source, edits, frames)));
    const Comparison result = compare(run, part, {.offset = -frames.first});
    if (const auto first = result.first ? result.first : check(part).first)
        return qt(toText(frames) + ": " + first->column);
    return result.matching == std::vector{frames} && result.rowsOnlyInB.empty() ? "" : "other frames";
}

} // namespace

class CheckTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void comparesBitsByDefault() {
        QCOMPARE(firstDifference("", "0,30,1,0\n1,30,2,0\n"), "none");
        QCOMPARE(firstDifference("", "0,30,1,0\n1,30.000002,2,0\n"), "1 fov");
        QCOMPARE(firstDifference("", "0,30,1,-0\n1,31,2,0\n"), "0 look_at.z");
    }

    void aToleranceIsForFloatsOnly() {
        QCOMPARE(firstDifference("# tolerance: 2\n", "0,32,1,-0\n"), "none");
        QCOMPARE(firstDifference("# tolerance: 2\n", "0,32.01,1,0\n"), "0 fov");
        QCOMPARE(firstDifference("# tolerance: 2\n", "0,30,2,0\n"), "0 bounds_width.count");
    }

    void nanNeverPasses() { QCOMPARE(firstDifference("# tolerance: 1e30\n", "0,nan,1,0\n"), "0 fov"); }

    void nothingToCompareIsAnError() {
        const Recording inputs = parseTrace("# rig: match\nframe,in.snap\n0,1\n");
        VERIFY_CONTAINS(errorFrom([&] { check(inputs); }), "nothing to check");
        QVERIFY(!evidenceFor({inputs}));
    }

    void theEvidenceSaysWhereATraceDiffers() {
        const auto property = evidenceFor({parseTrace("# rig: match\nframe,fov\n0,30\n1,31\n")});
        QCOMPARE(qt(property.value_or(Property{}).text), "differs from the trace at frame 1, in fov");
    }

    void rulesWinOverTheToleranceLine() {
        const Recording trace = parseTrace("# rig: match\n# tolerance: 2\nframe,fov,look_at.z\n0,31,0\n");
        QVERIFY(check(trace, {}, {.rules = {{"fov", {.limit = 0.5}}}}).first);
        QVERIFY(!check(trace, {}, {.rules = {{"*", {}}, {"fov", {.ignored = true}}}}).first);
    }

    void aRecordedSourceIsNotHandedItsOwnAnswers() {
        Recording trace = parseTrace("# rig: match\nframe,fov\n0,30\n1,31\n");
        trace.setMode(RunMode::PlayBack);
        QVERIFY(check(trace).first);
        const Recording run = recordRun(trace, {});
        QCOMPARE(run.source.provenance, Provenance::Simulated);
        QCOMPARE((*run.findColumn("fov"))[1].number(), 30.0);
    }

    void aFaultIsAnErrorOnlyIfNothingDiffersBeforeIt() {
        const std::string head =
            "# rig: match\n# set in.subject.0.present = 1\nframe,in.subject.0.bone_pos.x,fov\n";
        VERIFY_CONTAINS(errorFrom([&] { check(parseTrace(head + "0,0,30\n1,1e6,30\n")); }), "frame 1");
        const CheckResult result = check(parseTrace(head + "0,0,31\n1,1e6,30\n"));
        QVERIFY(result.first && result.fault);
    }

    void aResyncShowsEachFaultyStepAlone() {
        const Recording port = portWithTwoFaults();
        QVERIFY(countFrames(check(port).differing) > 20);
        const std::vector<FrameRange> steps{{20, 20}, {40, 40}};
        QCOMPARE(check(port, {}, {.resync = true}).differing, steps);
        QVERIFY(unrecordedState(port).empty());
    }

    void aResyncNamesTheStateThatItLacks() {
        Recording port = portWithTwoFaults();
        std::erase_if(port.columns,
                      [](const Column& c) { return c.name() == "spring.x" || c.name() == "eye.y"; });
        QCOMPARE(unrecordedState(port), std::vector{port.schema().require("spring.x").id});
        QVERIFY(countFrames(check(port, {}, {.resync = true}).differing) > 2);
    }

    void aResyncLeavesOutStateThatTheRigCannotHold() {
        const Recording trace = parseTrace("# rig: boss\nframe,camera_id\n0,2\n1,200\n2,2\n");
        QCOMPARE(check(trace, {}, {.resync = true}).differing, (std::vector<FrameRange>{{1, 1}}));
    }

    void bakingKeepsFrameNumbersAndTheGapsThatNoEditFills() {
        Recording log = parseTrace("# rig: room\nframe,in.pad\n0,0\n1,0\n2,0\n3,0\n");
        log.firstNumber = 500;
        log.columns = {Column("in.pad", ValueType::Integer, {0, 0, 0, 0}, {false, true, true, true})};
        const Recording run = recordRun(log, parseEdits(log, {"1:in.pad=256"}));
        const Column& pad = *run.findColumn("in.pad");
        QCOMPARE(run.firstNumber, 500);
        QVERIFY(!pad.isGap(1) && !pad.isGap(2) && pad.isGap(3));
    }

    void anExcerptPassesAndEqualsItsRun_data() {
        QTest::addColumn<QString>("location");
        for (const DemoInfo& demo : allDemos()) {
            if (!demo.isLog)
                QTest::newRow(demo.location.c_str()) << qt(demo.location);
        }
    }

    void anExcerptPassesAndEqualsItsRun() {
        QFETCH(const QString, location);
        const Recording demo = loadDemo(location.toStdString());
        int compared = 0;
        for (unsigned seed = 0; seed < 24; ++seed) {
            std::mt19937 random(seed);
            const EditList edits = randomEdits(demo, random, seed);
            Recording run;
            if (errorFrom([&] { run = recordRun(demo, edits); }) != "no error")
                continue;
            for (int turn = 0; turn < 4; ++turn, ++compared) {
                const auto first = turn == 0 ? 0 : static_cast<FrameIndex>(random() % demo.frameCount);
                const FrameRange frames{first, std::min(first + 40, demo.frameCount - 1)};
                QCOMPARE(flawOfExcerpt(demo, edits, run, frames), "");
            }
        }
        QVERIFY(compared > 60);
    }

    void anExcerptMayStartInsideAFreeCamera() {
        const Recording demo = loadDemo("demo:boss");
        const EditList edits =
            parseEdits(demo, {"10:in.set_mode=5", "11:in.free_cam=1", "20:in.set_mode=6", "20:in.off=1"});
        QCOMPARE(flawOfExcerpt(demo, edits, recordRun(demo, edits), {15, 30}), "");
    }

    void anExcerptNeedsAFrame() {
        const Recording demo = loadDemo("demo:room");
        VERIFY_CONTAINS(errorFrom([&] { excerpt(demo, {}, {demo.frameCount}); }), "no frame");
    }
};

QTEST_APPLESS_MAIN(CheckTest)
#include "check_test.moc"
