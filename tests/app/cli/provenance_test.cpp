#include "tests/app/program.h"
#include "tests/support/support.h"

#include <QDir>
#include <QTemporaryDir>

using namespace camscope::test;

/// A trace keeps how its camera is known.
class ProvenanceTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    static QString provenanceOf(const QString& file) {
        return runProgram({"info", file, "--json"}).json()["standing"].toString();
    }

    static int statusOf(const QString& command) { return runProgram(command.split(' ')).status; }

private Q_SLOTS:
    void initTestCase() { QVERIFY(QDir::setCurrent(m_folder.path())); }
    void cleanupTestCase() { QVERIFY(QDir::setCurrent(QDir::tempPath())); }

    void anEmulatedTraceStaysEmulated() {
        QCOMPARE(statusOf("emulate guest-bug --inputs demo:boss -o guest.csv"), 0);
        QCOMPARE(provenanceOf("guest.csv"), "emulated");
        VERIFY_CONTAINS(runProgram({"info", "guest.csv"}).out, "Demo guest");
        QCOMPARE(statusOf("convert guest.csv -o copy.csv"), 0);
        QCOMPARE(provenanceOf("copy.csv"), "emulated");
    }

    void theLabelDoesNotChangeTheRigsRun() {
        QCOMPARE(statusOf("emulate guest-bug --inputs demo:guest-bug -o guest.csv"), 0);
        QCOMPARE(statusOf("check guest.csv"), 1);
        QCOMPARE(statusOf("run guest.csv -o run.csv"), 0);
        QCOMPARE(provenanceOf("run.csv"), "simulated");
        QCOMPARE(statusOf("diff run.csv demo:guest-bug"), 0);
    }

    void aGuestWithNoRigIsEmulatedToo() {
        writeFile("game.json",
                  R"({"name": "Mine", "console": "gamecube", "programs": [")" CAMSCOPE_TEST_GUESTS
                  R"(/follow/follow.elf"],
            "frame": "cameraUpdate", "stubs": [{"function": "cameraUpdate"}],
            "fields": [{"name": "in.x", "address": "player", "type": "f32"},
            {"name": "eye.{x,y,z}", "address": "player", "type": "f32"}]})");
        writeFile("in.csv", "frame,in.x\n0,1\n1,2\n");
        QCOMPARE(statusOf("emulate game.json --inputs in.csv -o bare.csv"), 0);
        QCOMPARE(provenanceOf("bare.csv"), "emulated");
    }

    void readsComments_data() {
        QTest::addColumn<QString>("comments");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* comments, const char* expected) {
            QTest::newRow(comments) << comments << expected;
        };
        row("# provenance: recorded", "recorded");
        row("# Provenance: my notes", "simulated");
        row("# Emulated: in Dolphin", "simulated");
        // As version 0.1.0 wrote them.
        row("# Emulated: A game.\n# About it: Emulated: GameCube: Gekko", "emulated");
        row("# Recorded from a game running in an emulator by timed polling.", "recorded");
        row("# Reconstructed from a replay with estimated numbers. This is not the game's own camera.",
            "reconstructed");
    }

    void readsComments() {
        QFETCH(const QString, comments);
        QFETCH(const QString, expected);
        writeFile("trace.csv", comments.toStdString() + "\n# rig: match\nframe,eye.x\n0,1\n");
        QCOMPARE(provenanceOf("trace.csv"), expected);
    }

    void inputsAloneAreNoRecordedCamera() {
        writeFile("inputs.csv", "# provenance: emulated\n# rig: match\nframe,in.snap\n0,1\n");
        QCOMPARE(provenanceOf("inputs.csv"), "simulated");
    }
};

QTEST_GUILESS_MAIN(ProvenanceTest)
#include "provenance_test.moc"
