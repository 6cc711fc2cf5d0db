#include "camscope/formats/save.h"
#include "camscope/model/simulate.h"
#include "core/analysis/search/search.h"
#include "core/base/text.h"
#include "core/formats/log/cells/cell.h"
#include "core/formats/log/trace_reader.h"
#include "core/formats/take_choice.h"
#include "core/model/run/run.h"

#include "tests/support/random_log.h"
#include "tests/support/support.h"

#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

namespace {

/// The cells of a column, with "_" for a gap.
QString cellsOf(const Recording& recording, const char* name) {
    QStringList cells;
    const Column* column = recording.findColumn(name);
    for (FrameIndex row = 0; column != nullptr && row < column->size(); ++row)
        cells << (column->isGap(row) ? "_" : qt(cellText(*column, row)));
    return cells.join(' ');
}

/// "FIRST: CELLS" of the column x for each take, with its camera in front if it has a name.
QString takesOf(const Recording& recording) {
    QStringList takes;
    const std::vector<std::string> names = cameraNames(recording);
    for (std::size_t camera = 0; camera < std::max<std::size_t>(names.size(), 1); ++camera) {
        for (std::size_t take = 0; take < takeCountOf(withTake(recording, {camera, 0})); ++take) {
            const Recording shown = withTake(recording, {camera, take});
            takes << (names.empty() ? "" : qt(names[camera] + ' ')) +
                         QString("%1: %2").arg(shown.firstNumber).arg(cellsOf(shown, "x"));
        }
    }
    return takes.join(" | ");
}

std::string lines(QString text) {
    return text.replace(' ', '\n').append('\n').toStdString();
}

} // namespace

class RowsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyDigitIsKept_data() {
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("type");
        const auto row = [](const char* cells, const char* type) { QTest::newRow(cells) << cells << type; };
        row("-2147483648 2147483647", "int");
        row("4294967295 -1", "int64");
        row("18446744073709551615 0", "uint64");
        row("0.1 0.100000001 100000.0078 nan -inf 16777216", "float");
        row("0.1 0.100000001 100000.0078 5000000.01 16777217 1e+39 100000.010", "double");
        row("18446744073709551615 -1", "text");
        row("9007199254740993 0.5", "text");
        row("007 1.50 true None follow", "text");
    }

    void everyDigitIsKept() {
        QFETCH(const QString, cells);
        QFETCH(const QString, type);
        std::string text = "frame,x\n";
        for (int frame = 0; const QString& cell : cells.split(' '))
            text += std::to_string(frame++) + ',' + cell.toStdString() + '\n';
        const Recording log = parseTrace(text);
        QCOMPARE(qt(nameOf(log.columns.front().type())), type);
        QCOMPARE(cellsOf(log, "x"), cells);
        QCOMPARE(qt(traceText(log)), qt(text));
    }

    void aColumnThatWidensLateKeepsItsEarlierDigits() {
        for (const char* last : {"5000000.01", "lost"}) {
            std::string text = "frame,x\n";
            for (int frame = 0; frame < 300; ++frame)
                text += QString::asprintf("%d,%.9g\n", frame, double{0.37F * static_cast<float>(frame)})
                            .toStdString();
            text += std::string("300,") + last + '\n';
            QCOMPARE(qt(traceText(parseTrace(text))), qt(text));
        }
    }

    void longDecimalsRoundAsTheLibraryDoes() {
        std::seed_seq seed{2};
        std::mt19937_64 random(seed);
        for (int i = 0; i < 200'000; ++i) {
            std::string text = std::to_string(random() >> (random() % 16));
            text.insert(1 + random() % (text.size() - 1), ".");
            text = i % 5 == 0 ? "0." + text.substr(text.find('.') + 1) : text;
            QVERIFY2(parseCell(text).number == parseNumber<double>(text), text.c_str());
        }
    }

    void textStaysTextInACleanCopy() {
        const Recording log =
            parseTrace("{\"frame\":0,\"x\":\"=1+1\"}\n{\"frame\":1,\"x\":\"a,\\\"b\\\"\\nc \\u00e9\"}\n"
                       "{\"frame\":2,\"x\":\"'@x\"}\n{\"frame\":3,\"x\":-5}\n");
        const std::string clean = traceText(log);
        QCOMPARE(qt(clean), "frame,x\n0,'=1+1\n1,\"a,\"\"b\"\"\nc é\"\n2,''@x\n3,-5\n");
        QCOMPARE(cellsOf(parseTrace(clean), "x"), "=1+1 a,\"b\"\nc é '@x -5");
    }

    void rowsFindTheirFramesTakesAndCameras_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("takes");
        const auto row = [](const char* name, const char* text, const char* takes) {
            QTest::newRow(name) << text << takes;
        };
        row("state load", "frame,x 0,1 1,2 2,3 1,4 2,5", "0: 1 2 3 | 0: 1 4 5");
        row("load to before the start", "frame,x 5,1 6,2 3,3", "5: 1 2 | 3: 3");
        row("stuck", "frame,x 0,1 0,2 0,3", "0: 1 | 0: 2 | 0: 3");
        row("8 bits", "frame,x 254,1 255,2 0,3 1,4", "254: 1 2 3 4");
        row("8 bits, one lost", "frame,x 253,1 254,2 0,3", "253: 1 2 _ 3");
        row("signed 16 bits", "frame,x 32766,1 32767,2 -32768,3", "32766: 1 2 3");
        row("a restart is no wrap", "frame,x 200,1 201,2 0,3", "200: 1 2 | 0: 3");
        row("steps of 2", "frame,x 10,1 12,2 14,3 16,4 20,5", "10: 1 2 3 4 _ 5");
        row("steps of 10 that wrap", "frame,x 230,1 240,2 250,3 4,4", "230: 1 2 3 4");
        row("out of step after a load", "frame,x 10,1 12,2 14,3 11,4 13,5", "10: 1 2 3 | 11: 4 5");
        row("two cameras", "frame,cam,x 0,a,1 0,b,2 1,a,3 1,b,4", "a 0: 1 3 | b 0: 2 4");
        row("by any name", "frame,which,x 0,7,1.5 0,8,2.5 1,7,3.5 1,8,4.5", "7 0: 1.5 3.5 | 8 0: 2.5 4.5");
        row("one after the other", "frame,camera,x 0,a,1 1,a,2 0,b,3 1,b,4", "a 0: 1 2 | b 0: 3 4");
        row("with no frames", "camera,x,y a,1,0 b,2,0 a,3,0 b,4,0 a,5,0 b,6,0", "a 0: 1 3 5 | b 0: 2 4 6");
        row("a cut is no second camera", "frame,camera,x 0,a,1 1,b,2 2,b,3 1,b,4", "0: 1 2 3 | 0: 1 4");
        row("cameras with takes", "frame,cam,x 0,a,1 0,b,2 1,a,3 1,b,4 1,a,5 1,b,6",
            "a 0: 1 3 | a 0: 1 5 | b 0: 2 4 | b 0: 2 6");
        row("lines of a frame", "frame,x,y 0,1.5, 0,,2.5 1,,3.5 1,4.5,", "0: 1.5 4.5");
        row("lines that come later", "frame,x,y 0,,2.5 1,,3.5 0,1.5, 1,4.5,", "0: 1.5 4.5");
    }

    void rowsFindTheirFramesTakesAndCameras() {
        QFETCH(const QString, text);
        QFETCH(const QString, takes);
        const Recording log = parseTrace(lines(text));
        QCOMPARE(takesOf(log), takes);
        QCOMPARE(takesOf(parseTrace(traceText(log))), takes);
    }

    void aStatedStepIsNotGuessedAt() {
        QCOMPARE(takesOf(parseTrace("# frame step: 1\n" + lines("frame,x 0,1 2,2 4,3"))), "0: 1 _ 2 _ 3");
    }

    void linesOfAFrameThatDisagreeKeepBothValues() {
        std::string text;
        for (const char* frame : {"0", "1"}) {
            for (const char* rest : {R"("type":"enemy","pos":[1,1,1])", R"("type":"enemy","pos":[2,2,2])",
                                     R"("type":"camera","eye":[1,2,3],"at":[4,5,6])"})
                text += std::string("{\"frame\":") + frame + ",\"time\":" + frame + ".5," + rest + "}\n";
        }
        const Recording log = parseTrace(text);
        QVERIFY(!log.takes && log.findColumn("time_2") == nullptr);
        QCOMPARE(cellsOf(log, "pos_2.x") + ", " + cellsOf(log, "type_3") + ", " + cellsOf(log, "eye.y"),
                 "2 2, camera camera, 2 2");
    }

    void manyTakesShareTheirRows() {
        std::string text = "frame,x\n";
        for (int frame = 0; frame < 40'000; ++frame)
            text += std::to_string(1000 + std::min(frame, 40'000 - frame)) + ",1\n";
        const Recording log = parseTrace(text);
        QCOMPARE(takeCountOf(log), 20'000U);
        QCOMPARE(log.takes->table().columns.front().size(), 40'000);
        QCOMPARE(withTake(log, {0, 5}).frameCount, 19'996);
    }

    void aSessionKeepsEveryRowAndDigit() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("log.camscope").toStdString();
        for (unsigned seed = 0; seed < 60; ++seed) {
            const Recording log = withTake(parseTrace(RandomLog(seed, seed % 3).text()), {0, 0});
            saveRecording(log, path);
            const Recording opened = openSource(path).recording;
            QCOMPARE(qt(traceText(opened)), qt(traceText(log)));
            QVERIFY(opened.take == log.take && opened.source.warnings == log.source.warnings);
        }
    }

    void theSecondSessionVersionStillOpens() {
        const Recording sample = openSource(sourcePath("tests/data/session-v2.camscope")).recording;
        QCOMPARE(takesOf(sample),
                 "main 10: 5000000.01 5000000.21 5000000.41 | main 10: 5000000.01 0.1 | map 10: 1 2 3");
        QCOMPARE(cellsOf(sample, "mode") + ", " + cellsOf(sample, "hash"),
                 "follow =cut, 18446744073709551615 1");
        QCOMPARE(sample.frameStep, 2);
    }

    void aTraceKeepsAColumnOfNotes() {
        const std::string text = "# rig: match\nframe,fov,remark\n0,30,start\n1,30,\n";
        const Recording trace = parseTrace(text);
        QCOMPARE(qt(traceText(trace)), qt(text));
        QCOMPARE(cellsOf(recordRun(trace, {}), "remark"), "start _");
        QCOMPARE(findFrames(trace, "remark == start"), (std::vector<FrameRange>{{0, 0}}));
        for (const char* column :
             {"zom\n0,text", "in.subject.0.stat\n0,Active", "snap\n0,text", "speed\n0,1"})
            VERIFY_CONTAINS(
                errorFrom([&] { parseTrace(std::string("# rig: match\nframe,") + column + '\n'); }),
                "line 2, column 2: unknown field");
    }

    void wideNumbersAndTextAreSearchedExactly() {
        const Recording log =
            parseTrace(lines("frame,hash,ns,mode,was 10,0xFFFFFFFFFFFFFFFE,1700000000000000001,a,b "
                             "12,0xFFFFFFFFFFFFFFFF,1700000000000000002,b,b 14,0x1,1700000000000000004,b,a"));
        const std::vector<FrameRange> second{{1, 1}};
        for (const char* expression :
             {"hash == 18446744073709551615", "hash >> 63 && hash & 1", "ns - prev(ns) == 1", "ns % 10 == 2",
              "mode != prev(mode)", "mode == was", "mode == \"b\" && frame == 12"})
            QVERIFY2(findFrames(log, expression) == second, expression);
        QVERIFY(findFrames(log, "mode == \"c\"").empty());
        VERIFY_CONTAINS(errorFrom([&] { findFrames(log, "mode > 1"); }), "can only be compared with a text");
    }

    void aCameraFarFromTheOriginIsDrawnWhereItIs() {
        const auto log = std::make_shared<const Recording>(
            parseTrace(lines("frame,eye.x,eye.y,eye.z,at.x,at.y,at.z 0,5000000.01,0,0,5000000.21,0,0")));
        Run run(log);
        run.advanceThrough(0);
        const Lens lens = log->camera().lens(run.snapshotAt(0).after);
        QVERIFY(lens.eye.x == 5000000.01 && lens.forward == (Point{1, 0, 0}));
    }

    void aMistypedDirectiveIsAnError() {
        for (const char* line :
             {"at 2-3:zoom=0.5", "at 2..3 zoom=0.5", "at 2: zoom 0.5", "at frame 2: zoom = 0.5",
              "at2:zoom=0.5", "at 2 to 3: stage.fov: 38", "set stage.fov: 38", "set stage.fov 38",
              "set: zoom=1", "ste zoom = 1", "set stage fov = 38", "set stage.fvo: 38",
              "set in.subject.0.state: Inactive", "tolerance = 0.5", "tolerence: 0.5", "first frame 3",
              "frame step: 0", "up: w", "handedness: lefty"}) {
            VERIFY_CONTAINS(
                errorFrom([&] { parseTrace(std::string("# rig: match\n# ") + line + "\nframe,fov\n0,1\n"); }),
                QString("line 2: '%1' is a mistyped directive").arg(line));
        }
        VERIFY_CONTAINS(errorFrom([] { parseTrace("# rig match\n# set zoom = 1\nframe,fov\n0,1\n"); }),
                        "line 1: 'rig match' is a mistyped");
    }

    void aCommentThatBeginsAsADirectiveDoesStaysOne() {
        for (const char* rig : {"", "# rig: match\n"}) {
            for (const char* line : {"set up by hand", "set zoom to taste", "set 2 of 3", "set by: Sam",
                                     "set vsync=1 in the options first", "at 10:30 we restarted", "at 60 fps",
                                     "at 5 the player jumps", "at frame 3: zoom looks wrong",
                                     "at the start: a = b", "attempt 2", "up: the stairs", "rig looks fine",
                                     "tolerance is tight here", "see zoom = 1", "first frame is black"})
                QCOMPARE(
                    errorFrom([&] { parseTrace(std::string(rig) + "# " + line + "\nframe,fov\n0,1\n"); }),
                    "no error");
        }
    }
};

QTEST_APPLESS_MAIN(RowsTest)
#include "rows_test.moc"
