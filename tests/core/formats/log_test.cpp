#include "camscope/formats/open.h"
#include "camscope/model/simulate.h"
#include "core/base/text.h"
#include "core/formats/log/cells/cell.h"
#include "core/formats/log/trace_reader.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/run/run.h"

#include "tests/support/support.h"

#include <QStringEncoder>

#include <random>

using namespace camscope;
using namespace camscope::test;

namespace {

Opened openText(std::string text, const MappingChoice& mapping = {}) {
    InputFile file = InputFile::ofBytes(std::move(text));
    return TraceReader(file, mapping).read();
}

QString warningsOf(const Recording& recording) {
    QStringList all;
    for (const std::string& warning : recording.source.warnings)
        all << qt(warning);
    return all.join('\n');
}

QByteArray utf16(const QString& text, QStringConverter::Encoding encoding) {
    return QStringEncoder(encoding).encode(text);
}

FrameSnapshot snapshotOf(Recording recording, FrameIndex frame) {
    Run run(std::make_shared<const Recording>(std::move(recording)), {});
    run.advanceThrough(frame);
    return run.snapshotAt(frame);
}

} // namespace

class LogTest : public QObject {
    Q_OBJECT

    static constexpr const char* plain = "frame,fov,zoom_hold\n0,30.5,2\n1,-1250,17\n";
    static constexpr const char* unnamed = "vsync,note,cx,cy,cz,tx,ty,tz,lens,p_x,p_y,p_z\n"
                                           "7,go,4096,-2048,0xFFFFE000,0,0,0,60,8192,0,1024\n";

private Q_SLOTS:
    void everyDialectGivesTheSameRecording_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const QByteArray& text) { QTest::newRow(name) << text; };
        row("semicolons", "frame;fov;zoom_hold\r\n0;30,5;2\r\n1;-1.250,0;17\r\n");
        row("tabs", "frame\tfov\tzoom_hold\t\n0\t30,5\t2\t\n1\t-1250\t17\t\n");
        row("spaces", " frame   fov zoom_hold\n  0  30.5\t2\n  1 -1250   17  \n");
        row("carriage returns", "frame,fov,zoom_hold\r0,30.5,2\r1,-1250,17\r");
        row("quotes", "\"Frame\", \"FOV\" ,\" Zoom_Hold\"\n\"0\",\"30,5\",2\n1,\"-1250\",\"17\"\n");
        row("titles",
            "Frame log of run 3,,\nGame,Melee,\n,,\n\nframe,fov,zoom_hold\n0,30.5,2\n,,\n1,-1250,17\n");
        row("header again", "frame,fov,zoom_hold\n0,30.5,2\nframe,fov,zoom_hold\n1,-1250,17\n");
        row("header as a comment", "# frame fov zoom_hold\n0 30.5 2\n1 -1250 17\n");
        row("spellings", "frame,fov,zoom_hold\n0.0,3.05E+1,+2\n1e0,\u22121250.0f,0x11\n");
        row("json",
            "{\"frame\":0,\"fov\":30.5,\"zoom_hold\":2}\n{\"zoom_hold\": 17, \"fov\": -1250, \"frame\": 1}");
        row("json array", "[\n{\"frame\":0,\"fov\":30.5,\"zoom_hold\":2},\n"
                          "{\"frame\":1,\"fov\":-1.25e3,\"zoom_hold\":17}\n]\n");
    }

    void everyDialectGivesTheSameRecording() {
        QFETCH(const QByteArray, text);
        const Recording log = parseTrace(text.toStdString());
        QCOMPARE(qt(traceText(log)), plain);
        const QByteArray lineEnd = text.contains('\n') ? "\n" : "\r";
        const Recording trace = parseTrace(("\"# rig: match\";;" + lineEnd + text).toStdString());
        QCOMPARE(qt(traceText(trace)), QString("# rig: match\n") + plain);
        QCOMPARE(warningsOf(trace), "");
    }

    void utf16Opens() {
        const QString text = QString::fromUtf8("frame,höhe😀\r\n0,1.5\r\n");
        for (const auto encoding : {QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            QCOMPARE(qt(traceText(parseTrace(utf16(QChar(0xFEFF) + text, encoding).toStdString()))),
                     "frame,höhe😀\n0,1.5\n");
            VERIFY_CONTAINS(errorFrom([&] { parseTrace(utf16(text, encoding).toStdString()); }),
                            "lacks a byte-order mark: save it as UTF-8");
        }
    }

    void utf16IsReadAcrossBlocks() {
        // Each row is an odd number of units long, so some block ends inside a surrogate pair.
        QString text = "frame,note\n";
        for (int frame = 0; frame < 5000; ++frame)
            text += QString("%1,%2\n").arg(frame, 5, 10, QChar('0')).arg(QString::fromUtf8("😀").repeated(20));
        QCOMPARE(traceText(parseTrace(utf16(QChar(0xFEFF) + text, QStringConverter::Utf16BE).toStdString())),
                 traceText(parseTrace(text.toStdString())));
    }

    void saysWhatItMadeOfTheRows_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("clean");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* name, const char* text, const char* clean, const char* warning) {
            QTest::newRow(name) << text << clean << warning;
        };
        row("gaps", "frame,a\n-2,\n-1,5\n1,null\n2,6\n", "# first frame: -2\nframe,a\n0,\n1,5\n2,\n3,\n4,6\n",
            "gaps: 1 of 5, the first at frame 0");
        row("state load", "frame,a\n0,1\n1,2\n2,3\n1,5\n", "# frame step: 1\nframe,a\n0,1\n1,2\n2,3\n1,5\n",
            "line 5: frame 1 follows frame 2");
        row("no frames", "a,b\n5,6\n7,8\n", "frame,a,b\n0,5,6\n1,7,8\n", "no frame column");
        row("no header", "5,6\n7,8\n", "frame,column_1,column_2\n0,5,6\n1,7,8\n", "no header row");
        row("cut row", "frame,a,b\n0,1,2\n1,3", "frame,a,b\n0,1,2\n", "line 3 is dropped");
        row("cut exponent", "frame,a\n0,1\n1,3e-", "frame,a\n0,1\n", "line 3 is dropped");
        row("cut digits", "frame,a\n0,1.25\n1,1.2", "frame,a\n0,1.25\n1,1.2\n", "'1.2', may be cut off");
        row("cut json", "{\"frame\":0,\"a\":1}\n{\"frame\":1,\"a\":2", "frame,a\n0,1\n", "line 2 is dropped");
        row("bracket in a string", "{\"frame\":0,\"a\":[\"]\",1,2,3,4]}\n",
            "frame,a.x,a.y,a.z,a.w,a.4\n0,],1,2,3,4\n", "--map");
        row("note", "frame,a\n0,1\nState saved\n1,2\n", "frame,a\n0,1\n1,2\n",
            "line 3: 'State saved' is not");
        row("float bits", "frame,a,b\n0,0x3FC00000,0x80400010\n1,0x0,0x10\n",
            "frame,a,b\n0,1.5,2151677968\n1,0,16\n", "bits of floats in 'a'");
        row("thousands?", "frame\ta\n0\t1,250\n", "frame,a\n0,1.25\n", "'1,250' is read as a decimal");
        row("formulas", "frame,=cmd|x,@a,-1+b,a\n0,1,2,3,4\n", "frame,cmd_x,a,c_1_b,a_2\n0,1,2,3,4\n",
            "--map");
        row("held input", "# rig: match\nframe,in.quake.x,fov\n0,2,0x41F00000\n1,,-1.#IND00\n",
            "# rig: match\nframe,in.quake.x,fov\n0,2,30\n1,,-nan\n", "holds the last value: 'in.quake.x'");
    }

    void saysWhatItMadeOfTheRows() {
        QFETCH(const QString, text);
        QFETCH(const QString, clean);
        QFETCH(const QString, warning);
        const Recording log = parseTrace(text.toStdString());
        QCOMPARE(qt(traceText(log)), clean);
        VERIFY_CONTAINS(warningsOf(log), warning);
        QCOMPARE(qt(traceText(parseTrace(clean.toStdString()))), clean);
    }

    void refusesWhatItCannotKnow_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QString& text, const char* message) {
            QTest::newRow(name) << text << message;
        };
        row("prose", "Chapter one\nIt was 9 in the frame shop.\nRoom 3\n", "line 1: not a trace");
        row("thousands", "frame;a\n0;1.250\n1;2,5\n",
            "line 2, column 2: '1.250' may be a decimal or thousands");
        row("bare decimal commas", "frame,a\n0,1,5\n",
            "line 2: the row has 3 cells but the header has 2; decimal");
        row("half a frame", "frame,a\n0.5,1\n", "line 2, column 1: the frame must be a whole number");
        row("past the limit", "frame,a\n0,1\n10000000,1\n", "line 3: more than the limit of 10000000 frames");
        row("huge jump", "frame,a\n0,1\n9999999,1\n", "line 3: the frame jumps from 0 to 9999999");
        row("text in the camera", "frame,eyeX,eyeY,eyeZ,atX,atY,atZ\n0,1,2,3,4,5,6\n1,1,2O,3,4,5,6\n",
            "line 3, column 3: eye.y: '2O' is not a number");
        row("short hex", "# rig: match\nframe,fov\n0,0x1E\n", "must have all 8 hex digits");
        row("open quote", "frame,a\n0,1\n1,\"2\n2,3\n", "line 3, column 2: the quote is never closed");
        row("bad json", "{\"frame\":0}\n{\"frame\" 1}\n", "line 2: character 10: expected ':'");
        row("deep json", "{\"a\":" + QString(64, '[') + '\n', "limit of 64 levels");
    }

    void refusesWhatItCannotKnow() {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(errorFrom([&] { parseTrace(text.toStdString()); }), message);
    }

    void aGapHoldsTheValueBeforeIt() {
        const Recording trace = parseTrace("# rig: match\nframe,in.stage.fov\n100,\n101,20\n103,25\n");
        const double atFirst = trace.schema().require("stage.fov").defaultValue.number();
        QCOMPARE(valuesOf(trace, "stage.fov"), (std::vector<double>{atFirst, 20, 20, 25}));
        QCOMPARE(trace.firstNumber, 100);
        QVERIFY(trace.source.ownFrameOffset == 100);
    }

    void shortDecimalsRoundAsTheLibraryDoes() {
        std::seed_seq seed{1};
        std::mt19937 random(seed);
        for (int i = 0; i < 100'000; ++i) {
            // Next to half-way between two floats is where rounding twice goes wrong.
            const float low = std::uniform_real_distribution<float>(1, 2000)(random);
            const double halfWay = (double{low} + std::nextafter(low, 1e9F)) / 2;
            const std::string text = QByteArray::number(halfWay, 'g', i % 2 == 0 ? 15 : 9).toStdString();
            QVERIFY2(parseCell(text).nearestFloat() == parseNumber<float>(text), text.c_str());
        }
    }

    void aLogDrawsItsCameraAndPoints() {
        const Recording log = parseTrace(
            R"({"tick":0,"camPos":[0,0,9],"Target":{"x":0,"y":0,"z":0},"FOV":90,"player":[1,2.5,NaN]})"
            "\n"
            R"({"tick":2,"camPos":[0,0,8],"Target":{"x":0,"y":0,"z":0},"FOV":90,"player":[1,2.5,3],"hp":4})");
        QVERIFY(log.source.provenance == Provenance::Recorded);
        VERIFY_CONTAINS(errorFrom([&] { requireSimulable(log); }), "names no rig");
        QCOMPARE(valuesOf(log, "eye.z"), (std::vector<double>{9, 9, 8}));
        QVERIFY(log.findColumn("hp")->isGap(0));
        QVERIFY(log.source.lanes.at(0).spans.at(0).frames == (FrameRange{1, 1}));

        const FrameSnapshot snapshot = snapshotOf(log, 2);
        const Lens lens = log.camera().lens(snapshot.after);
        QVERIFY(lens.eye == (Point{0, 0, 8}) && lens.right == (Point{1, 0, 0}) &&
                lens.up == (Point{0, 1, 0}));
        QCOMPARE(lens.halfHeight, 1.0F);
        const Shapes shapes = log.camera().shapes(snapshot);
        QCOMPARE(shapes.labels.size(), 2U);
        QCOMPARE(qt(shapes.labels[0].text), "player");
        QVERIFY(shapes.labels[0].at == (Point{1, 2.5F, 3}));
        QCOMPARE(log.camera().shapes(snapshotOf(log, 1)).labels.size(), 1U);
    }

    void aMapFileNamesTheCamera() {
        const Mapping mapping = loadMapping(sourcePath("tests/data/map-v1.json"));
        QVERIFY(parseMapping(toText(mapping)) == mapping);
        const Opened opened = openText(unnamed, {mapping});
        QVERIFY(!opened.needsMapping());
        const std::string clean =
            "# up: -y\n# handedness: left\n# first frame: 7\n"
            "frame,note,eye.x,eye.y,eye.z,look_at.x,look_at.y,look_at.z,fov,p.x,p.y,p.z\n"
            "0,go,1,-0.5,-2,0,0,0,60,2,0,0.25\n";
        QCOMPARE(qt(traceText(opened.recording)), qt(clean));
        QCOMPARE(qt(traceText(parseTrace(clean))), qt(clean));
        QCOMPARE(qt(traceText(openText(clean, {mapping}).recording)), qt(clean));
        QVERIFY(opened.recording.camera().info().axes.back == (Point{0, 0, 1}));

        VERIFY_CONTAINS(errorFrom([&] { openText(plain, {mapping}); }), "column 'cx' is not in the header");
        VERIFY_CONTAINS(errorFrom([] { parseMapping(R"({"lookat": 1})"); }), "did you mean 'look_at'?");
        VERIFY_CONTAINS(errorFrom([] { parseMapping(R"({"scale": 0})"); }), "'scale': must be a number");
    }

    void aMappingIsRememberedByHeader() {
        const Opened first = openText(unnamed);
        QVERIFY(first.needsMapping());
        const LogPreview preview = first.log.value_or(LogPreview{});
        QCOMPARE(qt(preview.header.at(2)), "cx");
        QCOMPARE(qt(preview.rows.at(0).at(1)), "go");
        QVERIFY(preview.holdsText.at(1) && !preview.holdsText.at(2));

        const MappingChoice choice{.remembered = [&](const std::string& key) {
            const Mapping mapping =
                parseMapping(R"({"eye": ["cx", "cy", "cz"], "look_at": ["tx", "ty", "tz"]})");
            return key == preview.key ? std::optional(mapping) : std::nullopt;
        }};
        QCOMPARE(valuesOf(openText(unnamed, choice).recording, "eye.y").at(0), -2048);
        QVERIFY(openText(plain, choice).needsMapping());
    }
};

QTEST_APPLESS_MAIN(LogTest)
#include "log_test.moc"
