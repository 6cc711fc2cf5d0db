#include "camscope/analysis/compare.h"
#include "core/analysis/compare/sides.h"
#include "core/formats/demo.h"

#include "tests/support/support.h"

#include <cmath>
#include <random>

using namespace camscope;
using namespace camscope::test;

namespace {

using Ranges = std::vector<FrameRange>;
using Names = std::vector<std::string>;

Column floats(std::string name, const std::vector<float>& values, const std::vector<bool>& gaps = {}) {
    std::vector<std::uint32_t> cells(values.size());
    std::ranges::transform(values, cells.begin(), [](float value) { return Value::ofFloat(value).bits(); });
    return {std::move(name), ValueType::Float, std::move(cells), gaps};
}

Recording logOf(std::vector<Column> columns, std::int64_t firstNumber = 0) {
    Recording log;
    log.frameCount = static_cast<FrameIndex>(columns.front().cells().size());
    log.firstNumber = firstNumber;
    log.columns = std::move(columns);
    return log;
}

QString placeOf(const std::optional<Difference>& difference) {
    return difference ? QString("%1 %2").arg(difference->frame).arg(qt(difference->column)) : "none";
}

/// A camera that stands still for 50 frames and then wanders.
std::vector<float> wander(unsigned seed, std::size_t count) {
    std::mt19937 random(seed);
    std::vector<float> values(count, 100);
    for (std::size_t i = 50; i < count; ++i)
        values[i] = values[i - 1] + static_cast<float>(random() % 2001) / 1000 - 1;
    return values;
}

/// The offset that is found between three wandering columns and what `change` makes of each.
template <class Change>
FrameIndex foundOffset(Change change) {
    std::vector<Column> a;
    std::vector<Column> b;
    for (unsigned seed = 0; seed < 3; ++seed) {
        std::vector<float> values = wander(seed, 3000);
        a.push_back(floats(std::to_string(seed), values));
        change(values);
        b.push_back(floats(std::to_string(seed), values));
    }
    return compare(logOf(a), logOf(b), {.findOffset = true}).rowOffset;
}

Recording roomSide(const std::string& text) {
    return sideToCompare(parseTrace("# rig: room\n" + text));
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theFrameBetweenAGapAndARestartIsNotCompared() {
        const std::string rows = "frame,smooth_eye.x\n0,1\n1,\n2,3\n3,4\n";
        const Recording rig = parseTrace("# rig: match\nframe,smooth_eye.x\n0,1\n1,2\n2,9\n3,4\n");
        const Comparison restarted = compare(parseTrace("# rig: match\n# at 3:smooth_eye.x=3\n" + rows), rig);
        QCOMPARE(placeOf(restarted.first), "none");
        QVERIFY((restarted.gaps == Ranges{{1, 2}}));
        QCOMPARE(placeOf(compare(parseTrace("# rig: match\n" + rows), rig).first), "2 smooth_eye.x");
    }
    void findsTheFirstAndTheWorstAndTheRanges() {
        const Comparison result = compare(
            logOf({floats("y", {0, 1, 2, 3, 4}), floats("x", {0, 1, 2, 3, 4}), floats("a", {0, 0, 0, 0, 0})}),
            logOf({floats("x", {0, 2, 2, 9, 4, 5}), floats("y", {0, 2, 2, 3, 4, 5}),
                   floats("b", {0, 0, 0, 0, 0, 0})}));
        QCOMPARE(placeOf(result.first), "1 y");
        QCOMPARE(placeOf(result.findColumn("x")->worst), "3 x");
        QCOMPARE(result.findColumn("x")->differingCount, 2);
        QCOMPARE(result.matching, (Ranges{{0, 0}, {2, 2}, {4, 4}}));
        QCOMPARE(result.differing, (Ranges{{1, 1}, {3, 3}}));
        QCOMPARE(result.rowsOnlyInB, (Ranges{{5, 5}}));
        QVERIFY(result.onlyInA == Names{"a"} && result.onlyInB == Names{"b"});
        QCOMPARE(result.agreementAt("x", 3), Agreement::Differs);
        QCOMPARE(result.agreementAt("y", 3), Agreement::Matches);
        QCOMPARE(result.agreementAt("y", 5), Agreement::NotCompared);
        QVERIFY(result.nextDifference(1) == 3 && !result.nextDifference(3));
        QVERIFY(result.previousDifference(3) == 1 && !result.previousDifference(1));
    }

    void countsUlpsAcrossZero() {
        const float least = std::numeric_limits<float>::denorm_min();
        QVERIFY(ulpsBetween(Value::ofFloat(-least), Value::ofFloat(least)) == 2);
        QVERIFY(ulpsBetween(Value::ofFloat(1), Value::ofFloat(2)) == 0x800000);
        QVERIFY(!ulpsBetween(Value::ofFloat(NAN), Value::ofFloat(2)));
        QCOMPARE(qt(toHex(Value::ofFloat(30))), "0x41F00000");
    }

    void aLaterRuleWins() {
        const Recording a = logOf({floats("eye.x", {1}), floats("eye.y", {1})});
        const Recording b = logOf({floats("eye.x", {1.5}), floats("eye.y", {3})});
        const ToleranceRule ignore{"eye.y", {.ignored = true}};
        const ToleranceRule half = parseToleranceRule("eye.*=0.5");
        QCOMPARE(placeOf(compare(a, b, {.rules = {ignore, half}}).first), "0 eye.y");
        const Comparison result = compare(a, b, {.rules = {half, ignore}});
        QVERIFY(!result.first && result.ignored == Names{"eye.y"});
        QCOMPARE(placeOf(result.columns.front().worst), "0 eye.x");
        for (const char* text : {"", "-1", "nan", "=1", "eye.x"})
            VERIFY_CONTAINS(errorFrom([&] { parseToleranceRule(text); }), "expected");
    }

    void anIntegerMeetsAFloatByValue() {
        const Recording integers = logOf({Column("x", ValueType::Integer, {5, 0, 0x3F800000})});
        QCOMPARE(placeOf(compare(integers, logOf({floats("x", {5, 0, 1})})).first), "2 x");
    }

    void aGapIsNeitherAMatchNorAMismatch() {
        const Column inputs = floats("in.x", {0, 0, 0});
        const Comparison result = compare(logOf({inputs, floats("x", {1, 1, 3}, {false, true, false})}),
                                          logOf({inputs, floats("x", {1, 2, 3})}));
        QVERIFY(!result.first);
        QCOMPARE(result.matching, (Ranges{{0, 0}, {2, 2}}));
        QCOMPARE(result.gaps, (Ranges{{1, 1}}));
    }

    void nothingInCommonIsAnError() {
        const Column input = floats("in.x", {1});
        const Recording a = logOf({input, floats("x", {1})});
        const auto errorWith = [&](const Recording& b, const CompareOptions& options = {}) {
            return errorFrom([&] { compare(a, b, options); });
        };
        VERIFY_CONTAINS(errorWith(logOf({floats("y", {1})})), "no column in common");
        VERIFY_CONTAINS(errorWith(logOf({input, floats("y", {1})})), "no column of the camera");
        VERIFY_CONTAINS(errorWith(logOf({floats("x", {1}, {true})})), "is a gap");
        VERIFY_CONTAINS(errorWith(a, {.rules = {{"*", {.ignored = true}}}}), "ignored");
        VERIFY_CONTAINS(errorWith(a, {.offset = 1}), "no frame in common");
    }

    void framesPairByNumberUnlessTheyShareNone() {
        const Recording a = logOf({floats("x", {1, 2, 3})}, 100);
        const Comparison byNumber = compare(a, logOf({floats("x", {2, 3})}, 101));
        QVERIFY(!byNumber.first && byNumber.rowOffset == -1 && byNumber.alignment == Alignment::ByNumber);
        const Recording far = logOf({floats("x", {1, 2})}, 7);
        const Comparison linedUp = compare(a, far);
        QVERIFY(!linedUp.first && linedUp.alignment == Alignment::FirstFrames);
        QCOMPARE(numberOffsetOf(linedUp), -93);
    }

    void findsAnOffsetEitherWay() {
        QCOMPARE(foundOffset([](auto& v) { v.insert(v.begin(), 700, 100); }), 700);
        QCOMPARE(foundOffset([](auto& v) { v = {v.begin() + 2000, v.begin() + 2030}; }), -2000);
    }

    void findsTheOffsetFromBeforeTheyPart() {
        QCOMPARE(foundOffset([](auto& v) {
                     std::transform(v.begin() + 60, v.end(), v.begin() + 60, [](float x) { return 2 * x; });
                     v.erase(v.begin(), v.begin() + 9);
                 }),
                 -9);
        // Most frames agree at -10, but the dropped frame is the difference to be found.
        QCOMPARE(foundOffset([](auto& v) {
                     v.erase(v.begin() + 200);
                     v.erase(v.begin(), v.begin() + 9);
                 }),
                 -9);
    }

    void findsAnOffsetThroughNoiseAndABadStart() {
        std::mt19937 random(1);
        QCOMPARE(foundOffset([&](auto& v) {
                     for (float& x : v)
                         x += static_cast<float>(random() % 100) / 1000;
                     std::fill_n(v.begin(), 300, NAN);
                     v.insert(v.begin(), 33, 0);
                 }),
                 33);
    }

    void findsNoOffsetInACameraThatStandsStill() {
        const Recording still = logOf({floats("x", {1, 1, 1})});
        QCOMPARE(compare(still, still, {.findOffset = true}).alignment, Alignment::ByNumber);
    }

    void saysWhatPartedFirst() {
        const std::string head = "frame,height,in.player.x\n";
        const Recording a = roomSide(head + "0,1,0\n1,1,0\n");
        QCOMPARE(compare(a, roomSide(head + "0,1,0\n1,2,5\n")).divergence, Divergence::Inputs);
        QCOMPARE(compare(a, roomSide(head + "0,2,0\n1,2,5\n")).divergence, Divergence::Camera);
        QCOMPARE(compare(a, roomSide("# set level = 4\n" + head + "0,1,0\n1,2,0\n")).divergence,
                 Divergence::Settings);
        QCOMPARE(compare(a, roomSide("# at 1:level=4\n" + head + "0,2,0\n1,2,0\n")).divergence,
                 Divergence::Camera);

        const Comparison same =
            compare(a, roomSide("# set level = 4\n# set character = 1\n" + head + "0,1,0\n"));
        QVERIFY(!same.first && same.settings.size() == 1 && same.settings[0].name == "level");
    }

    void anAbsentInputIsItsDefault() {
        const Recording a =
            roomSide("frame,in.player.y,in.player.floor_y,in.pad,height\n0,7,7,0,1\n1,7,7,256,1\n");
        const Comparison result = compare(a, roomSide("frame,in.player.y,height\n0,7,1\n1,7,2\n"));
        QCOMPARE(result.divergence, Divergence::Inputs);
        QVERIFY(result.settings.size() == 1 && result.settings[0].name == "in.pad" &&
                result.settings[0].frame == 1);
        QCOMPARE(compare(a, roomSide("frame,height\n0,1\n1,2\n")).divergence, Divergence::Camera);
    }

    void aSideIsRecordedUnlessItMustBeRun() {
        const Recording trace = parseTrace("# rig: match\nframe,fov\n0,31\n");
        QCOMPARE((*sideToCompare(trace).findColumn("fov"))[0].number(), 31.0);
        const Recording run = sideToCompare(trace, parseEdits(trace, {"0:aspect=2"}));
        QCOMPARE((*run.findColumn("fov"))[0].number(), 30.0);
        const Recording log = logOf({floats("x", {1})});
        VERIFY_CONTAINS(errorFrom([&] { sideToCompare(log, {Edit{}}); }), "names no rig");
        QVERIFY(!accountFor(log, 0));
    }

    void saysWhyOneCameraSnapped() {
        const Recording snap = sideToCompare(loadDemo("demo:room-snap"));
        const Recording ease = sideToCompare(loadDemo("demo:room-ease"));
        const FrameIndex row = compare(snap, ease).first.value_or(Difference{}).frame;
        const StepAccount a = accountFor(snap, row).value_or(StepAccount{});
        const StepAccount b = accountFor(ease, row).value_or(StepAccount{});
        QVERIFY(a.reproduces && b.reproduces);
        VERIFY_CONTAINS(qt(rulesNotIn(a.rules, b.rules).at(0).text), "snapped");
        VERIFY_CONTAINS(qt(rulesNotIn(b.rules, a.rules).at(0).text), "snap_on_switch is 0");

        Recording silent = ease;
        silent.settings = snap.settings;
        QVERIFY(!accountFor(silent, row).value_or(a).reproduces);
    }
};

QTEST_APPLESS_MAIN(CompareTest)
#include "compare_test.moc"
