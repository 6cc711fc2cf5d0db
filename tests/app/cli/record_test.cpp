#include "camscope/formats/open.h"

#include "tests/app/program.h"
#include "tests/support/mock_emulators.h"
#include "tests/support/support.h"

#include <QFile>

#include <csignal>

using namespace camscope;
using namespace camscope::test;

class RecordTest : public QObject {
    Q_OBJECT

    QStringList command(const live::Target& target, const QString& output, std::string_view moreKeys = {}) {
        const QString profile = m_folder.filePath("stamps.json");
        writeFile(profile.toStdString(),
                  stamp::profileText(Console::Ps1, stamp::Timing::Breakpoint, moreKeys));
        QFile::remove(output);
        return {"record", profile, "--attach", qt(toText(target)), "-o", output};
    }

    static FrameIndex framesIn(const QString& path) {
        return QFile::exists(path) ? openSource(path.toStdString()).recording.frameCount : 0;
    }

    QTemporaryDir m_folder;
    QString m_trace = m_folder.filePath("out.csv");

private Q_SLOTS:
    void recordsSoManyFramesWithAPoke() {
        const Qemu qemu;
        const Outcome outcome = runProgram(command(qemu.gdb(), m_trace) << "--frames"
                                                                        << "40"
                                                                        << "--poke"
                                                                        << "input=21");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        VERIFY_CONTAINS(outcome.err, "input = 21: written and read back");
        VERIFY_CONTAINS(qt(contentsOf(m_trace.toStdString())), "# Sampled by: halting on a breakpoint");
        const Recording recording = openSource(m_trace.toStdString()).recording;
        QCOMPARE(stamp::tally(recording).got, 40);
        QCOMPARE(stamp::tally(recording).torn, 0);
        QCOMPARE((*recording.findColumn("doubled"))[1].number(), 42);
    }

    void aTraceWithARigIsStillRecorded() {
        const MockEmulator mock(MockEmulator::Kind::DuckStation);
        const QStringList arguments = command(mock.target(), m_trace) << "--frames"
                                                                      << "3";
        writeFile(arguments[1].toStdString(), R"({"name": "Mine", "console": "ps1", "rig": "room",
            "fields": [{"name": "eye.{x,y,z}", "address": "0x80100000", "type": "s32"}]})");
        const Outcome outcome = runProgram(arguments);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        VERIFY_CONTAINS(qt(contentsOf(m_trace.toStdString())), "# provenance: recorded");
        QCOMPARE(runProgram({"info", m_trace, "--json"}).json()["standing"].toString(), "recorded");
    }

    void losesNothing_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("signal");
        QTest::newRow("Ctrl-C") << "out.csv" << SIGINT;
        QTest::newRow("terminated") << "out.camscope" << SIGTERM;
        QTest::newRow("killed, trace") << "out.csv" << SIGKILL;
        QTest::newRow("killed, session") << "out.camscope" << SIGKILL;
        QTest::newRow("the emulator goes") << "out.csv" << 0;
    }

    void losesNothing() {
        QFETCH(const QString, name);
        QFETCH(const int, signal);
        const QString output = m_folder.filePath(name);
        auto mock = std::make_unique<MockEmulator>(MockEmulator::Kind::DuckStation);
        QProcess process;
        process.start(CAMSCOPE_PROGRAM, command(mock->target(), output));
        QTRY_VERIFY_WITH_TIMEOUT(framesIn(output) >= 10, 30'000);
        const FrameIndex seen = framesIn(output);
        if (signal == 0)
            mock.reset();
        else
            ::kill(static_cast<pid_t>(process.processId()), signal);
        QVERIFY(process.waitForFinished());
        QVERIFY(framesIn(output) >= seen);
        if (signal == SIGKILL)
            return;
        QVERIFY(process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0);
        if (name.endsWith(".csv"))
            VERIFY_CONTAINS(qt(contentsOf(output.toStdString())), "# Missed: 0");
        else
            QVERIFY(openSource(output.toStdString()).recording.source.warnings.empty());
        QTRY_VERIFY(!mock || (!mock->isHalted && !mock->hasBreakpoint));
    }

    void refusesToPokeAnotherGame() {
        const MockEmulator mock(MockEmulator::Kind::DuckStation);
        const Outcome outcome = runProgram(
            command(mock.target(), m_trace, R"(, "identity": {"bytes": [{"address": "game", "hex": "41"}]})")
            << "--poke"
            << "input=1");
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "not written: this is not the profile's game");
        QCOMPARE(mock.game.writes.load(), 0);
    }

    void neverReplacesAFileThatItReads() {
        const live::Target target{.kind = live::Target::Kind::GdbSocket,
                                  .place = m_folder.filePath("none").toStdString()};
        const QStringList arguments = command(target, m_trace, R"(, "symbol_files": [{"role": "map"}])");
        writeFile(m_trace.toStdString(), "main = 0x80010000;\n");
        const Outcome outcome = runProgram(arguments + QStringList{"--file", "map=" + m_trace});
        VERIFY_CONTAINS(outcome.err, "this is the file being read");
        QCOMPARE(contentsOf(m_trace.toStdString()), "main = 0x80010000;\n");
    }

    void saysInOneLineThatNothingIsThere() {
        const live::Target target{.kind = live::Target::Kind::GdbSocket,
                                  .place = m_folder.filePath("none").toStdString()};
        const Outcome outcome = runProgram(command(target, m_trace));
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.err.count('\n'), 1);
        VERIFY_CONTAINS(outcome.err, "turn on the emulator's GDB server");
        QVERIFY(!QFile::exists(m_trace));
    }
};

QTEST_GUILESS_MAIN(RecordTest)
#include "record_test.moc"
