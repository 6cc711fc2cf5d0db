#include "camscope/formats/open.h"

#include "tests/app/program.h"
#include "tests/support/mock_emulators.h"
#include "tests/support/support.h"
#include "tests/windows/arithmetic_digest.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include <csignal>

using namespace camscope;
using namespace camscope::test;
using Kind = MockEmulator::Kind;

Q_DECLARE_METATYPE(Kind)
Q_DECLARE_METATYPE(Console)

namespace {

QString built(const QString& path) {
    return qEnvironmentVariable("CAMSCOPE_WINDOWS_BUILD") + '/' + path;
}

/// Windows ends the lines of its standard streams differently.
Outcome runOnWindows(const QStringList& arguments, const QString& program = built("bin/camscope.exe")) {
    Outcome outcome = runProgram(QStringList{program} + arguments, {}, "wine");
    outcome.out.remove('\r');
    outcome.err.remove('\r');
    return outcome;
}

/// helper.cpp, for as long as this lasts.
struct Helper {
    explicit Helper(const QStringList& arguments, const QString& program = built("tests/helper.exe")) {
        process.start("wine", QStringList{program} + arguments);
        process.waitForReadyRead();
        id = process.readLine().trimmed();
    }
    Helper(const Helper&) = delete;
    Helper& operator=(const Helper&) = delete;
    ~Helper() {
        process.closeWriteChannel();
        process.waitForFinished();
    }

    QProcess process;
    QString id;
};

} // namespace

/// The Windows build under Wine, against this one and against mock emulators. `./dev wine` runs it.
class WineTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    static void addFiles(const char* folder, const QString& pattern, const QStringList& command) {
        for (const QFileInfo& file : QDir(qt((sharedData() / folder).string())).entryInfoList({pattern}))
            QTest::addRow("%s %s/%s", qPrintable(command[0]), folder, qPrintable(file.fileName()))
                << QStringList{command[0], file.filePath()} + command.mid(1);
    }

    static QStringList recordCommand(Console console, stamp::Timing timing, const QString& target) {
        writeFile("stamps.json", stamp::profileText(console, timing));
        QFile::remove("live.csv");
        return {"record", "stamps.json", "--attach", target, "-o", "live.csv"};
    }

    static void verifyPoke(const QStringList& command) {
        const Outcome outcome = runOnWindows(command + QStringList{"--frames", "20", "--poke", "input=21"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QCOMPARE((*openSource("live.csv").recording.findColumn("doubled"))[19].number(), 42);
    }

private Q_SLOTS:
    void initTestCase() {
        if (!qEnvironmentVariableIsSet("CAMSCOPE_WINDOWS_BUILD"))
            QSKIP("./dev wine runs this");
        requireSharedData();
        qputenv("WINEPATH", built("bin").toUtf8());
        QDir::setCurrent(m_folder.path());
        std::filesystem::copy(sourcePath("tests/data/verdicts"), ".");
    }

    void theArithmeticIsTheSame() {
        QCOMPARE(runOnWindows({"arithmetic"}, built("tests/helper.exe")).out.toULongLong(),
                 arithmeticDigest());
        for (const QFileInfo& test : QDir(built("tests")).entryInfoList({"*_test.exe"})) {
            QFile::remove("report.txt");
            const int status = runOnWindows({"-o", "report.txt,txt"}, test.filePath()).status;
            const QString report = qt(contentsOf("report.txt"));
            QVERIFY2(status == 0 && report.contains("0 failed, 0 skipped"),
                     qPrintable(test.fileName() + report));
        }
    }

    void theOutputIsTheSame_data() {
        QTest::addColumn<QStringList>("arguments");
        for (const char* folder : {"vectors/match", "vectors/boss", "vectors/room"})
            addFiles(folder, "*.csv", {"run", "-o", "-"});
        addFiles("replays", "*.slp", {"info", "--json"});
        for (const auto entry :
             QJsonDocument::fromJson(QByteArray::fromStdString(contentsOf("expected.json"))).array()) {
            const QStringList arguments = entry.toObject()["args"].toVariant().toStringList();
            QTest::newRow(qPrintable(arguments.join(' '))) << arguments;
        }
        for (const QString guest : {"guest-match", "guest-boss", "guest-room"})
            QTest::newRow(qPrintable(guest))
                << QStringList{"emulate", guest, "--inputs", "demo:" + guest, "-o", "-"};
    }

    void theOutputIsTheSame() {
        QFETCH(const QStringList, arguments);
        const Outcome here = runProgram(arguments);
        const Outcome there = runOnWindows(arguments);
        QCOMPARE(there.err, here.err);
        QCOMPARE(there.out.split('\n'), here.out.split('\n'));
        QCOMPARE(there.status, here.status);
    }

    void sessionsWithAnyNameCrossBothWays() {
        QVERIFY(QDir().mkdir("カメラ 集"));
        const QStringList save{"run", "demo:boss", "--at", "9..:move_transfer.z=900", "-o"};
        QCOMPARE(runOnWindows(save + QStringList{"カメラ 集\\窓.camscope"}).err, "");
        QCOMPARE(runProgram(save + QStringList{"カメラ 集/線.camscope"}).err, "");
        QCOMPARE(runProgram({"diff", "カメラ 集/窓.camscope", "カメラ 集/線.camscope"}).status, 0);
        QCOMPARE(runOnWindows({"diff", "カメラ 集/窓.camscope", "カメラ 集/線.camscope"}).status, 0);
        VERIFY_CONTAINS(runOnWindows({"info", "無い.csv"}).err, "無い.csv");
    }

    void aFileThatIsHeldOpenIsKept() {
        writeFile("held.csv", "mine");
        const QStringList before = QDir().entryList(QDir::Files | QDir::Hidden);
        const Helper holder({"hold", "held.csv"});
        const Outcome outcome = runOnWindows({"run", "demo:room", "-o", "held.csv"});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "another program");
        QCOMPARE(contentsOf("held.csv"), "mine");
        QCOMPARE(QDir().entryList(QDir::Files | QDir::Hidden), before);
    }

    void runsAProgramAsARig() {
        QVERIFY(QFile::copy(built("tests/follow_camera.exe"), "私の camera.exe"));
        const QString walk = qt(sourcePath("examples/walk.csv").string());
        QCOMPARE(runOnWindows({"run", walk, "--exec", "\"私の camera.exe\"", "-o", "followed.csv"}).err, "");
        QCOMPARE(runProgram({"check", "followed.csv", "--exec", QString("'%1'").arg(CAMSCOPE_C_EXAMPLE),
                             "--tolerance", "1e-6"})
                     .status,
                 0);
        VERIFY_CONTAINS(runOnWindows({"run", "demo:match", "--exec", "\"私の camera.exe\"", "-o", "-"}).err,
                        "status");
        VERIFY_CONTAINS(runOnWindows({"run", walk, "--exec", "nowhere", "-o", "-"}).err, "cannot be started");
    }

    void attachesToAMocksMemory_data() {
        QTest::addColumn<QString>("prefix");
        QTest::addColumn<Console>("console");
        QTest::newRow("Dolphin") << "dolphin-emu." << Console::GameCube;
        QTest::newRow("Slippi") << "-" << Console::GameCube;
        QTest::newRow("DuckStation") << "duckstation_" << Console::Ps1;
        QTest::newRow("PCSX2") << "pcsx2_" << Console::Ps2;
    }

    void attachesToAMocksMemory() {
        QFETCH(const QString, prefix);
        QFETCH(const Console, console);
        const QString program = QTest::currentDataTag() + QString(".exe");
        QVERIFY(QFile::copy(built("tests/helper.exe"), program));
        const Helper mock({"share", prefix}, program);
        verifyPoke(recordCommand(console, stamp::Timing::None, "pid:" + mock.id));
    }

    void attachesToAMocksServer_data() {
        QTest::addColumn<Kind>("kind");
        QTest::newRow("PINE") << Kind::PineOverTcp;
        QTest::newRow("GDB") << Kind::DuckStation;
        QTest::newRow("RetroArch") << Kind::RetroArch;
    }

    void attachesToAMocksServer() {
        QFETCH(const Kind, kind);
        const MockEmulator mock(kind);
        verifyPoke(recordCommand(
            mock.console(), kind == Kind::DuckStation ? stamp::Timing::Breakpoint : stamp::Timing::Trailing,
            qt(toText(mock.target()))));
    }

    void ctrlCFinishesARecording() {
        const MockEmulator mock(Kind::DuckStation);
        QProcess process;
        process.start("wine",
                      QStringList{built("bin/camscope.exe")} +
                          recordCommand(Console::Ps1, stamp::Timing::Breakpoint, qt(toText(mock.target()))));
        QTRY_VERIFY_WITH_TIMEOUT(mock.game.get(stamp::Leading) > 20, 30'000);
        ::kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished() && process.exitCode() == 0);
        VERIFY_CONTAINS(qt(contentsOf("live.csv")), "# Missed: 0");
        QTRY_VERIFY(!mock.isHalted && !mock.hasBreakpoint);
    }
};

QTEST_GUILESS_MAIN(WineTest)
#include "wine_test.moc"
