#include "camscope/analysis/check.h"
#include "camscope/formats/open.h"

#include "tests/support/support.h"

using namespace camscope;
using namespace camscope::test;

class TraceTest : public QObject {
    Q_OBJECT

    static constexpr const char* clean =
        "# rig: match\n# tolerance: 0.5\n# set stage.fov = 38\n# at 1:zoom=0.5\n"
        "frame,in.subject.2.present,in.stage.offset.x,eye.x\n0,1,-0,0.1\n1,0,1e+20,nan\n";

private Q_SLOTS:
    void writesWhatItRead() { QCOMPARE(qt(traceText(parseTrace(clean))), clean); }

    void ignoresWhatEditorsAdd() {
        const Recording messy = parseTrace(
            "\xEF\xBB\xBF# set up by hand, at 5: it = fine\r\n#set stage.fov=38\r\n# at 1 : zoom = 0.5\r\n"
            "# at the start: a = b\r\n# Tolerance: 0.5\r\n# rig: match\r\n\r\n"
            "\"in.subject.2.present\", frame ,in.stage.offset.x,eye.x\r\n1.0,0,-0.0,\"0.1\"\r\n# "
            "note\r\n0,1,+1E20,NaN");
        QCOMPARE(qt(traceText(messy)), clean);
    }

    void theFirstFormatVersionStillOpens() {
        const Recording sample = openSource(sourcePath("tests/data/trace-v1.csv")).recording;
        QCOMPARE(sample.frameCount, 6);
        QCOMPARE(sample.script.size(), 1U);
        QVERIFY(!check(sample).first);
    }

    void namesThePlaceAndTheCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const QString rig = "# rig: match\n";
        QTest::newRow("comments only") << rig << "has no header row";
        QTest::newRow("prose") << "Dear reader,\nhello\n"
                               << "line 1: not a trace or a Slippi replay";
        QTest::newRow("no rig") << "# set zoom = 1\nframe,eye.x\n0,1\n"
                                << "line 2: no rig is named";
        QTest::newRow("unknown rig") << "#\n# rig: mach\nframe\n0\n"
                                     << "line 2: unknown rig 'mach'; the rigs are: match";
        QTest::newRow("tolerance") << rig + "# tolerance: -1\nframe\n0\n"
                                   << "line 2: the tolerance must be";
        QTest::newRow("unknown setting") << rig + "# set zom = 1\nframe\n0\n"
                                         << "line 2: unknown field 'zom'; did you mean 'zoom'?";
        QTest::newRow("bad setting") << rig + "# set stage.max_depth = 0\nframe\n0\n"
                                     << "line 2: stage.max_depth must be above 0";
        QTest::newRow("late setting") << rig + "frame\n0\n# set zoom = 1\n"
                                      << "line 4: 'set zoom = 1' must come before";
        QTest::newRow("set and column") << rig + "# set in.snap = 1\nframe,in.snap\n0,0\n"
                                        << "line 3, column 2: in.snap is both";
        QTest::newRow("unknown column") << rig + "frame,eye.q\n0,1\n"
                                        << "line 2, column 2: unknown field 'eye.q'";
        QTest::newRow("unnamed column") << rig + "frame,\n0,1\n"
                                        << "line 2, column 2: the column has no name";
        QTest::newRow("column twice") << rig + "frame,fov,fov\n0,1,1\n"
                                      << "line 2, column 3: 'fov' is a column twice";
        QTest::newRow("parameter column") << rig + "frame,stage.fov\n0,1\n"
                                          << "or as the column in.stage.fov";
        QTest::newRow("no rows") << rig + "frame\n"
                                 << "line 2: no frames follow";
        QTest::newRow("short row") << rig + "frame,fov\n0\n"
                                   << "line 3: the row has 1 cells but the header has 2";
        QTest::newRow("bad number") << rig + "frame,fov\n0,3O\n"
                                    << "line 3, column 2: frame 0: fov must be a number";
        QTest::newRow("nan input") << rig + "frame,in.quake.x\n0,0\n1,nan\n"
                                   << "line 4, column 2: frame 1: in.quake.x must be a finite";
        QTest::newRow("71st subject")
            << rig + "frame,in.subject.70.present\n0,0\n1,1\n"
            << "line 4, column 2: frame 1: 'in.subject.70.present' is beyond the limit of 70 subjects";
        QTest::newRow("unused 71st subject") << rig + "frame,in.subject.70.present\n0,0\n"
                                             << "line 2, column 2: 'in.subject.70";
        QTest::newRow("long line") << rig + QString((1 << 20) + 1, '#')
                                   << "line 2: longer than the limit of 1 MiB";
        QTest::newRow("many columns")
            << rig + "frame" + QString(",a").repeated(4096) << "more than the limit of 4096";
    }

    void namesThePlaceAndTheCause() {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(errorFrom([&] { parseTrace(text.toStdString()); }), message);
    }
};

QTEST_APPLESS_MAIN(TraceTest)
#include "trace_test.moc"
