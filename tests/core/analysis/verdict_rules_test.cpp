#include "camscope/analysis/check.h"
#include "camscope/model/simulate.h"
#include "core/analysis/compare/report.h"
#include "core/analysis/compare/sides.h"
#include "core/base/text.h"
#include "core/formats/demo.h"
#include "core/formats/log/trace_reader.h"
#include "core/formats/take_choice.h"

#include "tests/support/random_log.h"
#include "tests/support/support.h"

#include <QRegularExpression>

#include <numbers>

using namespace camscope;
using namespace camscope::test;

namespace {

constexpr unsigned seedCount = 400;

/// "match", "incomplete: ..." or "FRAME COLUMN".
QString verdictOf(const Comparison& result) {
    if (result.first)
        return QString("%1 %2").arg(result.a->numberOf(result.first->frame)).arg(qt(result.first->column));
    return result.isComplete ? "match"
                             : qt("incomplete: " + describeOmission(result.omissions.front(), "A", "B"));
}

QString verdictOf(const std::string& a, const std::string& b, const CompareOptions& options = {}) {
    QString verdict;
    const QString error = errorFrom([&] {
        verdict = verdictOf(compare(sideToCompare(parseTrace(a)), sideToCompare(parseTrace(b)), options));
    });
    return verdict.isEmpty() ? "error: " + error : verdict;
}

/// A log with a camera that stands still, and the column `name` with the space-separated `cells`.
std::string logWith(const QString& name, const QString& cells) {
    QString text = "frame,eye.x,eye.y,eye.z,look_at.x,look_at.y,look_at.z," + name + '\n';
    int frame = 0;
    for (const QString& cell : cells.split(' '))
        text += QString("%1,1,2,3,4,5,6,%2\n").arg(frame++).arg(cell);
    return text.toStdString();
}

/// Changes the value of `cell` as little as its digits allow, unless those are a float's, which has more ways
/// than one to be printed.
std::string changed(std::string cell, bool isFloat) {
    const std::size_t last = cell.substr(0, cell.starts_with("0x") ? cell.size() : cell.find('e'))
                                 .find_last_of("0123456789ABCDEF");
    if (last == std::string::npos || cell == "Boss" || cell == "=1+1")
        return "other";
    const bool isLong = cell.find('.') != std::string::npos && cell.size() > 15;
    const std::size_t at = isFloat ? cell.find_first_of("123456789") : isLong ? last - 3 : last;
    cell[at] = cell[at] == '1'     ? '2'
               : cell[at] == '0'   ? '1'
               : isDigit(cell[at]) ? static_cast<char>(cell[at] - 1)
                                   : '0';
    return cell;
}

/// Six hundred frames of an orbit, each lap the same to the digit. `lead` frames of something else come
/// first.
std::string orbit(int count, FrameRange faulty = {-1, -1}, int lead = 0, int skipped = 0) {
    QString text = "frame,eye.x,eye.y,eye.z,look_at.x,look_at.y,look_at.z\n";
    for (int row = 0; row < count + lead; ++row) {
        const double angle = (row - lead + skipped) % 120 * std::numbers::pi / 60;
        const double height = row < lead ? 50 : faulty.contains(row - lead) ? 9 : 2.5;
        text += QString::asprintf("%d,%.3f,%.1f,%.3f,0,0,0\n", row, row < lead ? 99 : 10 * std::sin(angle),
                                  height, 10 * std::cos(angle));
    }
    return text.toStdString();
}

/// The lines of `run` for those frames, in that order, under its head.
std::string replayed(const std::string& run, const std::vector<FrameRange>& takes) {
    const QStringList lines = qt(run).split('\n');
    const qsizetype header = lines.indexOf(QRegularExpression("frame,.*"));
    QStringList result = lines.first(header + 1);
    for (const FrameRange take : takes)
        result += lines.mid(header + 1 + take.first, take.last - take.first + 1);
    return result.join('\n').toStdString() + '\n';
}

} // namespace

class VerdictRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLogMatchesItselfItsCleanCopyAndItsFloatsPrintedOtherwise() {
        for (unsigned seed = 0; seed < seedCount; ++seed) {
            const std::string text = RandomLog(seed).text();
            const QString verdicts =
                verdictOf(text, text) + ", " + verdictOf(text, traceText(parseTrace(text))) + ", " +
                verdictOf(RandomLog(seed, seed % 5).text(), RandomLog(seed, seed % 4 + 1).text());
            QVERIFY2(verdicts == "match, match, match",
                     qPrintable(QString("seed %1: %2").arg(seed).arg(verdicts)));
        }
    }

    void oneChangedCellIsFoundAndNoOtherWithIt() {
        for (unsigned seed = 0; seed < 3 * seedCount; ++seed) {
            const RandomLog log(seed);
            RandomLog other = log;
            const std::size_t column =
                RandomLog::firstEyeColumn + other.below(other.header.size() - RandomLog::firstEyeColumn);
            std::string& cell = other.rows[other.below(other.rows.size())][column];
            const std::string before = cell;
            const bool isFloat =
                QRegularExpression(R"(^-?\d{1,5}(\.\d{1,12})?(e-\d+)?$)").match(qt(cell)).hasMatch() &&
                cell != "-0.0" && cell != "0";
            cell =
                column >= RandomLog::firstOtherColumn && seed % 4 == 0 ? "planted" : changed(cell, isFloat);
            const Comparison result = compare(parseTrace(log.text()), parseTrace(other.text()));
            const QString place = QString("seed %1: %2 became %3").arg(seed).arg(qt(before), qt(cell));
            QVERIFY2(result.first && result.first->column == log.header[column],
                     qPrintable(place + ": " + verdictOf(result)));
            QVERIFY2(result.matchingCount == std::ssize(log.rows) - 1, qPrintable(place));
        }
    }

    void aChangedFrameNumberALostRowOrALostCameraCellIsNeverAMatch() {
        for (unsigned seed = 0; seed < 3 * seedCount; ++seed) {
            const RandomLog log(seed);
            RandomLog other = log;
            const unsigned row = seed % 7 == 0   ? 0
                                 : seed % 7 == 1 ? static_cast<unsigned>(other.rows.size()) - 1
                                                 : other.below(other.rows.size());
            if (seed % 3 == 0)
                other.rows.erase(other.rows.begin() + row);
            else if (seed % 3 == 1)
                other.rows[row][RandomLog::firstEyeColumn + other.below(6)] = seed % 2 == 0 ? "" : "null";
            else
                other.rows[row][0] = changed(other.rows[row][0], false);
            QVERIFY2(verdictOf(log.text(), other.text()) != "match" &&
                         verdictOf(other.text(), log.text()) != "match",
                     qPrintable(QString("seed %1").arg(seed)));
            if (seed % 3 == 1)
                QCOMPARE(verdictOf(log.text(), other.text(), {.overlap = true}), "match");
        }
    }

    void cellsMatchByWhatTheySay_data() {
        QTest::addColumn<QString>("a");
        QTest::addColumn<QString>("b");
        QTest::addColumn<QString>("tolerance");
        QTest::addColumn<QString>("verdict");
        const auto row = [](const char* name, const char* a, const char* b, const char* tolerance,
                            const char* verdict) { QTest::newRow(name) << a << b << tolerance << verdict; };
        row("padded double", "0.1 2.3", "0.100000000000 2.300000000000", "", "match");
        row("a zero that counts", "100000.008", "100000.010", "", "0 x");
        row("ties either way", "100000.062", "100000.063", "", "match");
        row("floats among doubles", "0.1 1e39 0.123456789012", "0.100000001 1e39 0.123456789012", "",
            "match");
        row("floats among text", "0.1 lost", "0.100000001 lost", "", "match");
        row("a ninth digit", "0.100000001", "0.100000002", "", "0 x");
        row("filled up with zeros", "134217728.0 0.5", "134217730.0 0.5", "", "match");
        row("but not integers", "134217728 0.5", "134217730 0.5", "", "0 x");
        row("bits against decimals", "0x3DCCCCCD 0x41200000", "0.1 10", "", "match");
        row("bits against whole decimals", "0x41200000", "10", "", "match");
        row("a word against its decimal", "0x40000001", "1073741825", "", "match");
        row("hex has either sign", "0xFFFFFFFF 0xFFFFFFFE", "-1 4294967294", "", "match");
        row("a decimal has one", "4294967295", "-1", "", "0 x");
        row("the bits of doubles", "0x3FB999999999999A", "0.1", "", "match");
        row("neighbours in 64 bits", "18446744073709551615", "18446744073709551614", "x=0.5", "0 x");
        row("zero has a sign", "0 1", "-0 1", "", "0 x");
        row("None is a state", "None None", "None follow", "", "1 x");
        row("but no number", "1 None", "1 2", "", "match");
        row("integers", "1 2", "1 3", "5", "1 x");
        row("integers by name", "1 2", "1 3", "x=1", "match");
        row("whole in one file only", "1 2", "1 2.5", "1", "match");
        row("whole with a point", "45.0", "46.0", "2", "match");
        row("a NaN makes no measure", "1 nan", "2 nan", "5", "0 x");
        row("hex that may be flags", "0x40000001", "0x40000100", "1", "0 x");
        row("hex floats by name", "0x40000001", "0x40000100", "x=0.001", "match");
        row("hex floats by the other file", "0x40000001", "2.0001", "0.001", "match");
        row("text", "a", "b", "x=1e30", "0 x");
    }

    void cellsMatchByWhatTheySay() {
        QFETCH(const QString, a);
        QFETCH(const QString, b);
        QFETCH(const QString, tolerance);
        QFETCH(const QString, verdict);
        CompareOptions options;
        if (!tolerance.isEmpty())
            options.rules.push_back(parseToleranceRule(tolerance.toStdString()));
        QCOMPARE(verdictOf(logWith("x", a), logWith("x", b), options), verdict);
        QCOMPARE(verdictOf(logWith("x", b), logWith("x", a), options), verdict);
    }

    void aMapSettlesWhatHexIs() {
        const auto verdict = [](const char* map) {
            const auto read = [&](const char* cell) {
                InputFile file = InputFile::ofBytes(logWith("x", cell));
                return TraceReader(file, {parseMapping(map)}).read().recording;
            };
            return verdictOf(
                compare(read("0x40000001"), read("0x40000100"), {.rules = {parseToleranceRule("0.001")}}));
        };
        QCOMPARE(verdict(R"({"types": {"x": "float"}})"), "match");
        QCOMPARE(verdict(R"({"types": {"x": "integer"}})"), "0 x");
    }

    void aTraceKeepsDigitsThatItsRigCannot() {
        const std::string head = "# rig: match\nframe,in.quake.x,eye.x\n0,";
        QCOMPARE(verdictOf(head + "0,5000000.01\n", head + "0,5000000.21\n"), "0 eye.x");
        QCOMPARE(verdictOf(head + "0.123456789012,1\n", head + "0.123456789013,1\n"), "0 in.quake.x");
        QCOMPARE(valuesOf(parseTrace(head + "0.123456789012,1\n"), "in.quake.x").front(),
                 double{0.123456789012F});
    }

    void aColumnOfTheCameraThatOneSideLacksIsMissing() {
        const std::string full = logWith("fov", "45");
        QCOMPARE(verdictOf(full, logWith("other", "45")), "incomplete: B lacks the column fov");
        QCOMPARE(verdictOf(full, logWith("other", "45"), {.rules = {{"fov", {.ignored = true}}}}), "match");
        QCOMPARE(verdictOf(logWith("one", "1"), logWith("other", "2")), "match");
        QCOMPARE(verdictOf("frame,cx,n\n0,1,2\n", "frame,px,n\n0,9,2\n"),
                 "incomplete: B lacks the column cx");
    }

    void aLostLineOfAFrameIsMissing() {
        const std::string first =
            "{\"frame\":0,\"eye\":[1,2,3],\"at\":[4,5,6]}\n{\"frame\":0,\"player\":[7,8,9]}\n"
            "{\"frame\":1,\"eye\":[1,2,3],\"at\":[4,5,6]}\n";
        QCOMPARE(verdictOf(first + "{\"frame\":1,\"player\":[7,8,9]}\n", first),
                 "incomplete: B lacks player.x, player.y, player.z on frame 1");
    }

    void anOffsetExcusesOnlyTheStart() {
        const std::string late = orbit(90, {-1, -1}, 0, 10);
        QCOMPARE(verdictOf(orbit(100), late, {.offset = -10}), "match");
        QCOMPARE(verdictOf(orbit(100), late, {.findOffset = true}), "match");
        QCOMPARE(verdictOf(orbit(105), late, {.offset = -10}), "incomplete: B lacks frames 100..104");
    }

    void aFoundOffsetHidesNoDifference() {
        const CompareOptions find{.findOffset = true, .overlap = true};
        QCOMPARE(verdictOf(orbit(600), orbit(600, {30, 39}), find), "30 eye.y");
        QCOMPARE(verdictOf(orbit(600, {0, 9}), orbit(600), find), "0 eye.y");
        QCOMPARE(verdictOf(orbit(480), orbit(600, {30, 39}), find), "30 eye.y");
        QCOMPARE(verdictOf(orbit(600), orbit(600, {30, 39}, 7), find), "30 eye.y");
        // A lead-in is no lap, and a bump that both have is no difference.
        QCOMPARE(verdictOf(orbit(600), orbit(600, {-1, -1}, 7), find), "match");
        QCOMPARE(verdictOf(orbit(600, {30, 39}), orbit(600, {30, 39}), find), "match");
    }

    void countersWithOtherStepsPairByRowOrByNumber() {
        const std::string every = "frame,x\n0,0.5\n1,1.5\n2,2.5\n3,3.5\n4,4.5\n";
        QCOMPARE(verdictOf(every, "frame,x\n0,0.5\n2,1.5\n4,2.5\n6,3.5\n8,4.5\n"), "match");
        QCOMPARE(verdictOf(every, "frame,x\n0,0.5\n2,1.5\n4,2.5\n6,9.5\n8,4.5\n"), "3 x");
        const std::string sampled = "frame,x\n0,0.5\n2,2.5\n4,4.5\n";
        QCOMPARE(verdictOf(every, sampled), "incomplete: B lacks frames 1, 3");
        QCOMPARE(verdictOf(sampled, every), "incomplete: A lacks frames 1, 3");
        QCOMPARE(verdictOf(sampled, every, {.overlap = true}), "match");
    }

    void aGapThatALiveRecordingAccountsForIsExcused() {
        const std::string rows = "# rig: match\nframe,fov\n0,30\n1,\n2,30\n";
        QCOMPARE(verdictOf(check(parseTrace(rows))), "incomplete: A lacks frame 1");
        const Recording live = parseTrace("# Missed on frames 1\n" + rows);
        QCOMPARE(verdictOf(check(live)), "match");
        QCOMPARE(verdictOf(check(parseTrace(traceText(live)))), "match");
        QCOMPARE(verdictOf(check(parseTrace("# Unsettled on frames 1\n" + rows))),
                 "incomplete: A lacks frame 1");
    }

    void theRigGoesBackWithEachStateLoad_data() {
        QTest::addColumn<QString>("demo");
        for (const char* demo : {"demo:match", "demo:boss", "demo:room"})
            QTest::newRow(demo) << demo;
    }

    void theRigGoesBackWithEachStateLoad() {
        QFETCH(const QString, demo);
        Recording run =
            recordRun(loadDemo(demo.toStdString()), {}, std::vector<std::string>{"in.*", "eye.*"});
        const std::string trace =
            replayed(traceText(run), {{0, 150}, {100, 170}, {170, 180}, {33, 90}, {0, 40}, {32, 200}});
        QCOMPARE(takeCountOf(parseTrace(trace)), 6U);
        QCOMPARE(verdictOf(check(parseTrace(trace))), "match");
        QCOMPARE(verdictOf(check(parseTrace(trace), {}, {.resync = true})), "match");

        std::erase_if(run.columns, [](const Column& column) { return !column.isInput(); });
        const std::string inputs =
            replayed(traceText(run), {{0, 150}, {100, 170}, {170, 180}, {33, 90}, {0, 40}, {32, 200}});
        QCOMPARE(verdictOf(trace, inputs), "match");
    }

    void aFrameThatAnEarlierTakeLacksIsMissing() {
        QCOMPARE(verdictOf(check(parseTrace("# rig: match\nframe,fov\n0,30\n1,30\n3,30\n0,30\n1,30\n"))),
                 "incomplete: A lacks frame 2 of take 1");
    }
};

QTEST_APPLESS_MAIN(VerdictRulesTest)
#include "verdict_rules_test.moc"
