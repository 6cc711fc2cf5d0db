#include "camscope/formats/open.h"
#include "core/program/command.h"
#include "core/program/declaration.h"
#include "core/program/program.h"

#include "tests/app/program.h"
#include "tests/support/support.h"

#include <QJsonArray>
#include <QProcess>
#include <QTemporaryDir>

#include <csignal>

using namespace camscope;
using namespace camscope::test;

namespace {

QString shellWord(const std::filesystem::path& path) {
    return '\'' + qt(path.string()) + '\'';
}

QString walk() {
    return qt(sourcePath("examples/walk.csv").string());
}

QString pythonExample() {
    return "python3 " + shellWord(sourcePath("examples/follow_camera.py"));
}

QString misbehaving(const QString& mode) {
    return "python3 " + shellWord(sourcePath("tests/programs/misbehave.py")) + ' ' + mode;
}

QString declaringThen(const QString& command) {
    return "sh -c 'echo $0; " + command + "' '{\"parameters\": {}}'";
}

/// A process that has ended, but which nobody has waited for, is no longer running.
bool isRunning(const QString& id) {
    QFile status("/proc/" + id + "/stat");
    return status.open(QFile::ReadOnly) && !status.readAll().contains(") Z");
}

} // namespace

/// Real programs as rigs, on the command line.
class ExecTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString write(const QString& name, const std::string& text) const {
        writeFile(m_folder.filePath(name).toStdString(), text);
        return m_folder.filePath(name);
    }

private Q_SLOTS:
    void theExamplesFollowThePlayer_data() {
        QTest::addColumn<QString>("command");
        QTest::newRow("Python") << pythonExample();
        QTest::newRow("C") << shellWord(CAMSCOPE_C_EXAMPLE);
        QTest::newRow("Godot") << "unshare --map-root-user --net godot3-server -s " +
                                      shellWord(sourcePath("examples/follow_camera.gd"));
    }

    void theExamplesFollowThePlayer() {
        QFETCH(const QString, command);
        const QString step =
            write("step.csv", "frame,in.player.x,in.player.y,in.player.z\n10,0,0,0\n11,8,0,0\n12,8,0,0\n");
        const Outcome run = runProgram(
            {"run", step, "--exec", command, "--set", "lag=0.05", "--at", "12:in.player.y=1", "-o", "-"});
        QVERIFY2(run.status == 0, qPrintable(run.err));
        const Recording result = parseTrace(run.out.toStdString());
        const double kept = std::exp(-1.0 / 3);
        QVERIFY(std::abs((*result.findColumn("eye.x"))[2].number() - 8 * (1 - kept * kept)) < 1e-4);
        QVERIFY(std::abs((*result.findColumn("eye.y"))[2].number() - (3.5 - kept)) < 1e-4);
        QCOMPARE(result.firstNumber, 10);
    }

    void aGapInAnInputIsHeldAndNamed() {
        const auto run = [&](const std::string& x) {
            const QString log = write(
                "gap.csv", "frame,in.player.x,in.player.y,in.player.z\n0,0,0,0\n1,8,0,0\n2," + x + ",0,0\n");
            return runProgram({"run", log, "--exec", pythonExample(), "-o", "-"});
        };
        const auto lastEye = [](const Outcome& outcome) {
            return (*parseTrace(outcome.out.toStdString()).findColumn("eye.x"))[2];
        };
        const Outcome whole = run("8");
        const Outcome gapped = run("");
        QCOMPARE(lastEye(gapped), lastEye(whole));
        VERIFY_CONTAINS(gapped.err, "is sent the last value: 'in.player.x'");
        QVERIFY(!whole.err.contains("last value"));
    }

    void checksDiffsFitsAndExplains() {
        const QString tuned = m_folder.filePath("tuned.csv");
        const QString example = shellWord(CAMSCOPE_C_EXAMPLE);
        QCOMPARE(runProgram({"run", walk(), "--exec", example, "--set", "lag=0.7", "-o", tuned}).status, 0);
        QCOMPARE(runProgram({"check", tuned, "--exec", pythonExample(), "--tolerance", "1e-5"}).status, 0);
        QCOMPARE(runProgram({"check", tuned, "--exec", example, "--at", "100..:lag=0.2"}).status, 1);

        const Outcome diff = runProgram({"diff", tuned, walk(), "--exec", example});
        QCOMPARE(diff.status, 1);
        VERIFY_CONTAINS(diff.out, "frame 30");
        QCOMPARE(runProgram({"diff", tuned, walk(), "--exec", example, "--set", "lag=0.7"}).status, 0);

        const Outcome fit = runProgram({"fit", walk(), "--exec", example, "--to", tuned, "--free", "lag"});
        QVERIFY2(fit.out.contains(QRegularExpression("lag=0\\.(7|69999|70000)")),
                 qPrintable(fit.out + fit.err));

        VERIFY_CONTAINS(runProgram({"explain", walk(), "--exec", pythonExample(), "--frame", "195"}).out,
                        "The eye trails its goal by 1.36");
        VERIFY_CONTAINS(runProgram({"run", walk(), "--exec", example, "--set", "lga=1", "-o", "-"}).err,
                        "'lag'");
    }

    void aProgramSharesABuiltInRigsFields() {
        const QString script =
            write("port.py", "import json, sys\nprint(json.dumps({'parameters': {}, 'rig': 'match'}))\n"
                             "for line in sys.stdin:\n f = json.loads(line)\n"
                             " print(json.dumps({'eye': [f['in.subject.0.pos.x'], 0, 300], 'look_at': [0, 0, "
                             "0], 'fov': f['stage.fov']}))\n");
        const Outcome run = runProgram(
            {"run", "demo:match", "--exec", "python3 " + script, "--set", "stage.fov=41", "-o", "-"});
        QVERIFY2(run.status == 0, qPrintable(run.err));
        const Recording result = parseTrace(run.out.toStdString());
        QCOMPARE((*result.findColumn("fov"))[200].number(), 41);
        QCOMPARE(static_cast<float>((*result.findColumn("eye.x"))[200].number()),
                 static_cast<float>(valuesOf(openSource("demo:match").recording, "in.subject.0.pos.x")[200]));
        const Outcome diff = runProgram({"diff", "demo:match", "--exec", "python3 " + script});
        QVERIFY2(diff.status == 1, qPrintable(diff.out + diff.err));
    }

    void aFaultHasItsFrameCauseAndOutput_data() {
        QTest::addColumn<QString>("cause");
        QTest::newRow("crash") << "Segmentation fault";
        QTest::newRow("exit") << "status 3";
        QTest::newRow("nonsense") << "'hello'";
        QTest::newRow("text") << "was a number";
        QTest::newRow("flood") << "1 MiB";
        QTest::newRow("hang") << "no line for 1 s";
        QTest::newRow("noisy") << "no line for 1 s";
    }

    void aFaultHasItsFrameCauseAndOutput() {
        QFETCH(const QString, cause);
        const program::Program program({misbehaving(QTest::currentDataTag()).toStdString()},
                                       openSource(walk().toStdString()).recording, {},
                                       std::chrono::seconds(1));
        const program::Result result = program.run({});
        const QString message = qt(result.fault.value_or(RunFault{}).message);
        VERIFY_CONTAINS(message, "frame 5: ");
        VERIFY_CONTAINS(message, cause);
        VERIFY_CONTAINS(message, "about to go wrong");
        QCOMPARE((*result.recording.findColumn("eye.x"))[4].number(), 4);
        QVERIFY(result.recording.findColumn("eye.x")->isGap(5));
    }

    void aProgramThatGivesNoFrameIsRefused_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("cause");
        QTest::newRow("missing") << "./nowhere"
                                 << "cannot be started";
        QTest::newRow("silent") << "true"
                                << "ended with status 0";
        QTest::newRow("no declaration") << "yes"
                                        << "expected JSON such as";
        QTest::newRow("open quote") << "python3 'a"
                                    << "never closed";
        QTest::newRow("never reads") << declaringThen("sleep 100") << "does not read its input";
        QTest::newRow("no camera") << declaringThen("sed s/.*/{}/") << "no camera is found";
    }

    void aProgramThatGivesNoFrameIsRefused() {
        QFETCH(const QString, command);
        QFETCH(const QString, cause);
        const QString output = write("kept.csv", "kept");
        const Outcome run =
            runProgram({"run", "demo:match", "--exec", command, "--timeout", "1", "-o", output});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err, cause);
        QCOMPARE(contentsOf(output.toStdString()), "kept");
    }

    void noChildOutlivesCamscope_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("interrupted") << SIGINT;
        QTest::newRow("killed") << SIGKILL;
    }

    void noChildOutlivesCamscope() {
        QFETCH(const int, signal);
        const QString file = write("ids", "");
        QProcess camscope;
        camscope.start(CAMSCOPE_PROGRAM, {"run", walk(), "--exec", misbehaving("orphan " + file), "-o", "-"});
        QTRY_VERIFY(contentsOf(file.toStdString()).ends_with('\n'));
        const QStringList ids = qt(contentsOf(file.toStdString())).trimmed().split(' ');
        QVERIFY(ids.size() == 2 && std::ranges::all_of(ids, isRunning));
        ::kill(static_cast<pid_t>(camscope.processId()), signal);
        QVERIFY(camscope.waitForFinished());
        QTRY_VERIFY(std::ranges::none_of(ids, isRunning));
    }

    void splitsCommandsAsAShellWould() {
        using Words = std::vector<std::string>;
        QCOMPARE(program::splitCommand(" a\\ b 'c \\d' \"e\\\"\"f '' $x;*"),
                 (Words{"a b", "c \\d", "e\"f", "", "$x;*"}));
    }

    void aParameterWithNoLimitsStillGetsASlider() {
        const Domain range = program::parseDeclaration(
                                 QString("{'parameters': {'distance': 5}}").replace('\'', '"').toStdString())
                                 .parameters.at(0)
                                 .pinned.value_or(Domain{});
        QCOMPARE(range.low, 0);
        QCOMPARE(range.high, 20);
    }

    void namesEachMistakeInADeclaration() {
        const auto refusal = [](const QString& parameters) {
            return errorFrom([&] {
                program::parseDeclaration(
                    QString("{'parameters':{" + parameters + "}}").replace('\'', '"').toStdString());
            });
        };
        QCOMPARE(refusal("'on':true,'lag':{'default':0.1,'max':0.1}"), "no error");
        VERIFY_CONTAINS(refusal("'lag':'slow'"), "'lag': must be a number");
        VERIFY_CONTAINS(refusal("'lag':{'default':3,'max':1}"), "'lag'");
        VERIFY_CONTAINS(refusal("'frame':1"), "'frame'");
    }
};

QTEST_GUILESS_MAIN(ExecTest)
#include "exec_test.moc"
