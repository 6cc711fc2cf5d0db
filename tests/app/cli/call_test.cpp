#include "tests/app/program.h"
#include "tests/support/portable_guests.h"
#include "tests/support/support.h"

#include <QTemporaryDir>
#include <QtEndian>

using namespace camscope;
using namespace camscope::test;

class CallTest : public QObject {
    Q_OBJECT

    static Outcome call(Console console, const std::string& variant, const QStringList& arguments) {
        return runProgram(QStringList{"call", qt(portableGuest(console, variant))} + arguments);
    }

private Q_SLOTS:
    void takesIntegersInAnyForm() {
        for (const Console console : {Console::Ps1, Console::Ps2, Console::GameCube}) {
            const QJsonObject json = call(console, "stops",
                                          {"replaced", "-1", "0x10", "-0x20", "4294967295", "1", "2", "3",
                                           "4", "5", "-6", "--json"})
                                         .json();
            QCOMPARE(json["result"].toInteger(), 0x100000000 - 9);
            QVERIFY(json["instructions"].toInteger() >= 10);
            QCOMPARE(json["console"].toString(), qt(nameOf(console)));
        }
    }

    void takesFloats() {
        const QStringList tie{"scaled", "1", "0", "--float", "1", "--float", "-1e-10", "--json"};
        QCOMPARE(call(Console::GameCube, "O2", tie).json()["float"].toDouble(), 1.0);
        QVERIFY(call(Console::Ps2, "O2", tie).json()["float"].toDouble() < 1);
        QCOMPARE(
            call(Console::Ps2, "O2", tie + QStringList{"--float-mode", "console"}).json()["float"].toDouble(),
            1.0);
    }

    void takesStubsAndSymbolsAsArguments() {
        VERIFY_CONTAINS(call(Console::Ps1, "stops", {"callThrough", "spin", "--stub", "spin=-8"}).out,
                        "result        4294967289 (0xFFFFFFF9, or -7)\n");
    }

    void callsIntoADump() {
        const QTemporaryDir folder;
        guest::Machine machine = machineWith(portableGuest(Console::Ps2, "stops"));
        const auto ram = machine.memory().bytes().first(std::size_t{32} << 20U);
        const QString dump = folder.filePath("eeMemory.bin");
        writeFile(dump.toStdString(), {reinterpret_cast<const char*>(ram.data()), ram.size()});
        const QString address = QString::asprintf("0x%X", machine.symbols().addressOf("callsReplaced"));
        VERIFY_CONTAINS(runProgram({"call", dump, address}).err, "name the console");
        QCOMPARE(runProgram({"call", dump, address, "--console", "ps2", "--json"}).json()["result"].toInt(),
                 56);
        VERIFY_CONTAINS(runProgram({"call", dump, "callsReplaced", "--console", "ps2", "--symbols",
                                    qt(portableGuest(Console::Ps2, "stops"))})
                            .out,
                        "result        56 ");
    }

    void runsAnOverlaysConstructors() {
        // The constructor stores 7 at 0x400, and the function at 0x40084C reads it.
        const std::array<std::uint32_t, 22> words{
            0x336F574D, 1,          0x400800,   20,         4,          0,       0x400854, 0x400858,
            0,          0,          0,          0,          0,          0,       0,        0,
            0x24020007, 0x03E00008, 0xAC020400, 0x03E00008, 0x8C020400, 0x400840};
        std::string bytes(sizeof words, '\0');
        qToLittleEndian<std::uint32_t>(words.data(), std::ssize(words), bytes.data());
        const QTemporaryDir folder;
        writeFile(folder.filePath("GCMN.PRG").toStdString(), bytes);
        writeFile(folder.filePath("syms").toStdString(), "gcmn.prg\t40084C\t8\tFUNC\tseven\n");
        const QStringList seven{"seven", "--symbols", folder.filePath("syms")};
        VERIFY_CONTAINS(call(Console::Ps2, "O2", seven).err, "is in the overlay 'gcmn.prg'");
        VERIFY_CONTAINS(
            call(Console::Ps2, "O2", seven + QStringList{"--overlay", folder.filePath("GCMN.PRG")}).out,
            "result        7 ");
    }

    void refusesOnOneLine() {
        const std::vector<std::pair<QStringList, QString>> cases{
            {{"callthrough"},
             "gamecube-stops.elf: there is no symbol 'callthrough'; the nearest is 'callThrough'"},
            {{"peek", "0x100000000"}, "argument 1: '0x100000000' is not a 32-bit integer"},
            {{"peek", "-2147483649"}, "not a 32-bit integer"},
            {{"peek", "16"}, "unmapped address 0x00000010 at PC 0x80003100 (peek): lwz r3, 0(r3)"},
            {{"spin", "--budget", "1000"}, "endless loop: the budget of 1000 instructions ran out"},
            {{"spin", "--budget", "-1"}, "--budget '-1'"},
            {{"peek", "--console", "n64"}, "expected ps1, ps2 or gamecube"},
            {{"peek", "--float", "x"}, "--float 'x'"},
            {{"peek", "--stub", "spin"}, "no ready-made stub 'spin'"}};
        for (const auto& [arguments, message] : cases) {
            const Outcome outcome = call(Console::GameCube, "stops", arguments + QStringList{"--json"});
            VERIFY_CONTAINS(outcome.err, message);
            QCOMPARE(outcome.err.count('\n'), 1);
            QCOMPARE(outcome.status, 2);
            QCOMPARE(outcome.out, "");
        }
    }
};

QTEST_GUILESS_MAIN(CallTest)
#include "call_test.moc"
