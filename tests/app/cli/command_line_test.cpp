#include "core/rigs/registry.h"

#include "tests/app/program.h"
#include "tests/support/replay_builder.h"
#include "tests/support/support.h"

#include <QDir>
#include <QJsonArray>
#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

class CommandLineTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private Q_SLOTS:
    void initTestCase() {
        QVERIFY(QDir::setCurrent(m_folder.path()));
        writeFile("good.csv", "# rig: match\nframe,in.stage.fov,fov\n0,30,30\n1,40,31\n");
        writeFile("wrong.csv", "# rig: match\nframe,fov\n0,30\n1,30.1\n");
        writeFile("bad.csv", "# rig: match\nframe,fov\n0,x\n");
        writeFile("empty.csv", "");
        writeFile("settings.slp", ReplayBuilder().bytes());
    }

    void helpAndVersion() {
        QCOMPARE(runProgram({"--help"}).status, 0);
        VERIFY_CONTAINS(runProgram({"run", "--help"}).out, "--at FRAMES:NAME=VALUE");
        QVERIFY(runProgram({"--version"}).out.startsWith("camscope 0."));
    }

    void infoDescribesATraceOrAReplayWithNoFrames() {
        const QJsonObject trace = runProgram({"info", "good.csv", "--json"}).json();
        QCOMPARE(trace["rig"], "match");
        QCOMPARE(trace["frame_count"], 2);
        QCOMPARE(trace["warnings"], QJsonArray());

        const QJsonObject replay = runProgram({"info", "settings.slp", "--json"}).json();
        QCOMPARE(replay["stage_id"], 8);
        QCOMPARE(replay["frame_count"], 0);
        QVERIFY(replay["warnings"].toArray().contains("the replay has no frames"));
    }

    void fieldsListsEachFieldOnce() {
        const QJsonArray fields = runProgram({"fields", "match", "--json"}).json()["fields"].toArray();
        QJsonObject byName;
        for (const QJsonValue field : fields)
            byName[field["name"].toString()] = field;
        QCOMPARE(byName.size(), fields.size());
        QCOMPARE(byName["stage.yaw_gain"].toObject()["default"], 0.2);
        QCOMPARE(byName["in.subject.N.state"].toObject()["choices"].toArray().size(), 3);
        VERIFY_CONTAINS(runProgram({"fields", "boss"}).out, "[MoveTransfer.y]");
    }

    void theDocsHoldEachRigsFieldTable() {
        for (const Rig* rig : allRigs()) {
            const QString table = runProgram({"fields", qt(rig->info().name), "--markdown"}).out;
            const QString page =
                qt(contentsOf(sourcePath("docs/reference/rigs") / (std::string(rig->info().name) + ".md")));
            QVERIFY2(page.contains("<!-- fields -->\n" + table + "<!-- /fields -->"), "run ./dev docs");
        }
    }

    void runAppliesEditsAndSelectsColumns() {
        const Outcome run = runProgram({"run", "--set", "tuning.fov_rate=1", "--at", "1..:in.stage.fov=50",
                                        "good.csv", "--columns", "fov,in.*", "-o", "-"});
        QCOMPARE(run.out,
                 "# rig: match\n# set tuning.fov_rate = 1\nframe,in.stage.fov,fov\n0,30,30\n1,50,50\n");
        QCOMPARE(run.err, "");
    }

    void aSettingThatAColumnHidesIsReported() {
        const Outcome run = runProgram({"run", "good.csv", "--set", "stage.fov=20", "-o", "-"});
        QCOMPARE(run.status, 0);
        VERIFY_CONTAINS(run.err, "--set stage.fov has no effect");
    }

    void whatRunWritesPassesCheck() {
        QCOMPARE(runProgram({"run", "demo:match", "--at", "5..9:zoom=0.5", "--at", "300..:aspect=2", "-o",
                             "out.csv"})
                     .status,
                 0);
        QCOMPARE(runProgram({"check", "out.csv"}).status, 0);
        QCOMPARE(runProgram({"check", "out.csv", "--set", "tuning.eye_rate=0.2"}).status, 1);
    }

    void checkReportsTheFirstDifference() {
        const QJsonObject same = runProgram({"check", "good.csv", "--json"}).json();
        QVERIFY(same["match"].toBool() && same["first"].isNull());
        QCOMPARE(same["offset"], 0);

        const Outcome differs = runProgram({"check", "wrong.csv", "--json"});
        const QJsonObject first = differs.json()["first"].toObject();
        QCOMPARE(differs.status, 1);
        QCOMPARE(first["frame"], 1);
        QCOMPARE(first["column"], "fov");
        QCOMPARE(first["a"], 30.1);
        QCOMPARE(first["b"], 30);
    }

    void diffSaysWhereAndWhy() {
        const Outcome text = runProgram({"diff", "demo:room-snap", "demo:room-ease"});
        QCOMPARE(text.status, 1);
        VERIFY_CONTAINS(text.out, "height 200, snapped");
        VERIFY_CONTAINS(text.out, "no snap since snap_on_switch is 0");

        const QJsonObject first =
            runProgram({"diff", "good.csv", "wrong.csv", "--json"}).json()["first"].toObject();
        QCOMPARE(first["frame"], 1);
        QCOMPARE(first["a"], 31);
        QCOMPARE(runProgram({"diff", "good.csv", "wrong.csv", "--tolerance", "f*=1"}).status, 0);
    }

    void anExcerptPassesCheckAndIsFoundAgain() {
        QCOMPARE(runProgram({"run", "demo:boss", "--range", "200..300", "-o", "part.csv"}).status, 0);
        QCOMPARE(runProgram({"check", "part.csv", "--resync"}).status, 0);
        const Outcome found =
            runProgram({"diff", "part.csv", "demo:boss", "--offset", "auto", "--overlap", "--json"});
        QCOMPARE(found.status, 0);
        QCOMPARE(found.json()["offset"], 200);
    }

    void aLogConvertsAndComparesWithItsOwnFrameNumbers() {
        writeFile("log.txt", "My "
                             "run\r\nFrame;Eye_X;Eye_Y;Eye_Z;target_x;target_y;target_z\r\n100;1,5;2;3;0;0;"
                             "0\r\n102;2,5;2;3;0;0;0\r\n");
        writeFile("port.jsonl", R"({"frame":101,"eye":{"x":9,"y":2,"z":3}})"
                                "\n"
                                R"({"frame":102,"eye":{"x":2.75,"y":2,"z":3}})"
                                "\n");
        QVERIFY(runProgram({"info", "log.txt", "--json"}).json()["rig"].isNull());
        QCOMPARE(runProgram({"convert", "log.txt", "-o", "clean.csv"}).status, 0);
        QCOMPARE(runProgram({"diff", "log.txt", "clean.csv"}).status, 0);

        const QJsonObject first =
            runProgram({"diff", "clean.csv", "port.jsonl", "--json"}).json()["first"].toObject();
        QCOMPARE(first["frame"], 102);
        QCOMPARE(first["column"], "eye.x");
        for (const QStringList& needsRig : {QStringList{"check", "log.txt"},
                                            {"run", "log.txt", "-o", "-"},
                                            {"explain", "log.txt", "--frame", "100"}})
            VERIFY_CONTAINS(runProgram(needsRig).err, "names no rig");
    }

    void explainFollowsEdits() {
        VERIFY_CONTAINS(
            runProgram({"explain", "demo:match", "--frame", "5", "--at", "5:in.subject.0.state=1"}).out,
            "P1 is Inactive");
        QVERIFY(!runProgram({"explain", "demo:match", "--frame", "5", "--json"})
                     .json()["rules"]
                     .toArray()
                     .isEmpty());
    }

    void badInputIsOneLineAndStatusTwo_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* command, const char* message) {
            QTest::newRow(command) << command << message;
        };
        row("info none.csv --json", "none.csv: cannot be read: No such file");
        row("info empty.csv", "empty.csv: the file is empty");
        row("check bad.csv --json", "bad.csv: line 3, column 2: ");
        row("check demo:match", "demo:match: it has no state columns");
        row("fields mach", "unknown rig 'mach'");
        row("run good.csv", "--output is required");
        row("run good.csv -o never.csv --frobnicate", "--frobnicate");
        row("run good.csv -o never.csv --set stage.fovv=1", "did you mean 'stage.fov'?");
        row("run good.csv -o never.csv --set zoom=nan", "zoom must be a finite float");
        row("run good.csv -o never.csv --at 2:zoom=1", "frame 2 is past the last frame, 1");
        row("run good.csv -o never.csv --at 1:in.subject.70.present=1",
            "frame 1: 'in.subject.70.present' is beyond");
        row("run good.csv -o never.csv --at 1:stage.pan_degrees=89",
            "good.csv: frame 1: stage.pan_degrees is 89");
        row("run good.csv -o never.csv --columns eye.q", "no column matches 'eye.q'");
        row("run good.csv -o good.csv", "good.csv: this is the file being read");
        row("run good.csv -o none/never.csv", "none/never.csv: cannot be written");
        row("run settings.slp -o never.csv", "ends before its first whole frame");
        row("diff demo:match demo:boss --ignore *", "nothing to compare");
        row("diff good.csv wrong.csv --offset x", "--offset");
        row("explain good.csv --frame 9", "frame 9");
        row("chek good.csv", "chek: there is no such file or subcommand");
        row("--frame 3", "--frame");
#if CAMSCOPE_GUI
        row("demo:match", "no display answers");
#else
        row("demo:match", "built without Qt, so it has no window");
        row("render demo:match --frame 0 -o shot.png", "built without Qt, so it cannot render");
#endif
    }

    void badInputIsOneLineAndStatusTwo() {
        QFETCH(const QString, command);
        QFETCH(const QString, message);
        const Outcome outcome = runProgram(command.split(' '));
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
        VERIFY_CONTAINS(outcome.err, message);
        QCOMPARE(outcome.err.count('\n'), 1);
        QVERIFY(!QFile::exists("never.csv"));
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
