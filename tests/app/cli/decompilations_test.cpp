#include "tests/app/program.h"
#include "tests/support/portable_guests.h"
#include "tests/support/support.h"

#include <QDir>
#include <QJsonDocument>
#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

/// Programs that are not the released game, byte for byte. Our own guest stands in for them.
class DecompilationsTest : public QObject {
    Q_OBJECT

    static constexpr const char* moved = CAMSCOPE_TEST_GUESTS "/moved/match.elf";
    QTemporaryDir m_folder;

    /// Takes JSON with single quotes.
    static Outcome emulate(QString profile, const QStringList& more = {}) {
        writeFile("mine.json", profile.replace('\'', '"').toStdString());
        return runProgram(
            QStringList{"emulate", "mine.json", "--inputs", "demo:guest-match", "-o", "out.csv"} + more);
    }

private Q_SLOTS:
    void initTestCase() { QDir::setCurrent(m_folder.path()); }

    void meleeDecompFindsAllBySymbol() {
        // The guest's names are those that the game's profile gives to the same addresses.
        QString original;
        for (const char* file : {"resources/profiles/melee.json", "resources/profiles/melee-map.json"}) {
            const QJsonObject symbols =
                QJsonDocument::fromJson(QByteArray::fromStdString(contentsOf(sourcePath(file))))["symbols"]
                    .toObject();
            for (const QString& name : symbols.keys()) {
                if (symbols[name].toString().startsWith("0x80"))
                    original += name + " = .text:" + symbols[name].toString() + "; // type:function\n";
            }
        }
        writeFile("symbols.txt", original.toStdString());
        const QString profile =
            "{'include': 'profile:melee-decomp', 'symbols': {'tangent_init': 'frame_done'}}";
        const QStringList elf{"--file", QString("elf=") + moved};
        VERIFY_CONTAINS(emulate(profile, elf).err, "*_80");
        const Outcome outcome = emulate(profile, elf + QStringList{"--file", "original=symbols.txt"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        const Outcome check = runProgram({"check", "out.csv"});
        QVERIFY2(check.status == 0, qPrintable(check.out + check.err));
    }

    void aMapsAddressOutsideTheProgramIsRefused() {
        const Outcome outcome =
            emulate(QString("{'name': 'Mine', 'include': 'profile:melee-map', 'programs': ['%1'],"
                            "'symbols': {'camera': null, 'stage': null, 'tuning': null, 'pads': null, "
                            "'camera_draw': '0'}}")
                        .arg(moved));
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "outside all that was loaded");
    }

    void aModdedProgramRunsWhenTheUserSaysSoWithTheirSymbolsAndWatches() {
        const QString profile = "{'include': 'profile:guest-match', 'programs': [{'role': 'dol', 'size': 1}],"
                                "'watch': [{'name': 'my_fov', 'address': 'mine+0x44', 'type': 'f32'}]}";
        writeFile("mine.txt", "80452C68 D mine\n");
        const QStringList more{"--file", "dol=" CAMSCOPE_TEST_GUESTS "/../../resources/guests/match.elf",
                               "--symbols", "mine.txt"};
        VERIFY_CONTAINS(emulate(profile, more).err, "--modded");
        const Outcome outcome = emulate(profile, more + QStringList{"--modded"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        const Recording result = parseTrace(contentsOf("out.csv"));
        QCOMPARE(result.notes.size(), 1U);
        QCOMPARE(result.notes[0][100].number(), (*result.findColumn("fov"))[100].number());
    }

    void otherKindsOfProgramAreRefusedByName() {
        std::string n64 = contentsOf(portableGuest(Console::GameCube, "stops"));
        n64[0x13] = 8;
        writeFile("n64.elf", n64);
        VERIFY_CONTAINS(runProgram({"call", "n64.elf", "main"}).err, "Nintendo 64");

        std::string module(0x200, '\0');
        for (const auto& [offset, byte] : {std::pair(0x03, 1), {0x0F, 4}, {0x13, 0x4C}, {0x1F, 3}})
            module[offset] = static_cast<char>(byte);
        writeFile("stage.rel", module);
        VERIFY_CONTAINS(runProgram({"call", "stage.rel", "main"}).err, "REL module");
    }
};

QTEST_GUILESS_MAIN(DecompilationsTest)
#include "decompilations_test.moc"
