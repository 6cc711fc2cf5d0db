#include "tests/app/program.h"
#include "tests/support/support.h"

#include <QDir>
#include <QTemporaryDir>

using namespace camscope::test;

/// An output never destroys a file that was read, or one of another kind.
class OverwriteTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

private Q_SLOTS:
    void init() {
        QVERIFY(QDir::setCurrent(m_folder.emplace().path()));
        writeFile("log.csv", "frame,eye.x,eye.y,eye.z,look_at.x,look_at.y,look_at.z\n0,0,0,1,0,0,0\n");
        writeFile("map.json", R"({"up": "z"})");
        writeFile("map.csv", R"({"up": "z"})");
        writeFile("base.csv", R"({"include": "profile:guest-room"})");
        writeFile("game.json", R"({"include": "base.csv"})");
        const std::string replay("{U\x03raw[$U#l\0\0\0\0", 15);
        for (const char* name : {"game.slp", "replay.csv", "replay.camscope"})
            writeFile(name, replay);
        for (const char* name : {"game.elf", "program.csv"})
            writeFile(name, std::string("\177ELF\1\1\1\0\0", 9));
        writeFile("notes.txt", "# Notes\nframe 3 is wrong\n");
        std::filesystem::create_symlink("log.csv", "link.csv");
    }

    void cleanup() { QVERIFY(QDir::setCurrent(QDir::tempPath())); }

    void refuses_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* command, const char* cause) {
            QTest::newRow(command) << command << cause;
        };
        row("convert log.csv -o link.csv", "being read");
        row("convert log.csv --map map.json -o map.json", "being read");
        row("convert log.csv --map map.csv -o map.csv", "being read");
        row("run demo:boss --map map.csv -o map.csv", "being read");
        row("emulate game.json --inputs demo:room -o base.csv", "being read");
        row("record game.json --attach gdb:no-such-socket -o base.csv", "being read");
        row("run demo:boss -o game.slp", "is a Slippi replay");
        row("run demo:boss -o replay.csv", "is a Slippi replay");
        row("run demo:boss -o replay.camscope", "is a Slippi replay");
        row("convert log.csv -o game.elf", "is not a trace");
        row("convert log.csv -o program.csv", "is not a trace");
        row("convert log.csv -o map.json", "is not a trace");
        row("emulate guest-room --inputs demo:room -o notes.txt", "is not a trace");
        row("record game.json --attach gdb:no-such-socket -o game.slp", "is a Slippi replay");
    }

    void refuses() {
        QFETCH(const QString, command);
        QFETCH(const QString, cause);
        const QStringList arguments = command.split(' ');
        const std::string before = contentsOf(arguments.last().toStdString());
        const Outcome outcome = runProgram(arguments);
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, cause);
        QCOMPARE(contentsOf(arguments.last().toStdString()), before);
    }

    void replacesItsOwnKind() {
        writeFile("empty.out", "");
        writeFile("other.csv", "x,y\n1,2\n");
        for (const char* name : {"empty.out", "other.csv", "new.txt", "new.camscope"}) {
            for (const char* source : {"log.csv", "demo:room", "log.csv"}) {
                const Outcome outcome = runProgram({"convert", source, "-o", name});
                QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
            }
        }
    }
};

QTEST_GUILESS_MAIN(OverwriteTest)
#include "overwrite_test.moc"
