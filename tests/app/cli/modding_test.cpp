#include "camscope/formats/open.h"
#include "core/emulator/machine.h"
#include "core/formats/melee/stage_file.h"

#include "tests/app/program.h"
#include "tests/support/melee_files.h"
#include "tests/support/support.h"

#include <QDir>
#include <QJsonArray>
#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

/// `patch` and `scorecard`. Each test runs in a folder of its own, which has a match, a disc and a stage
/// file.
class ModdingTest : public QObject {
    Q_OBJECT

    using Words = std::map<std::uint32_t, float>;

    std::optional<QTemporaryDir> m_folder;
    std::string m_stage = contentsOf(meleeSample("GrNBa.dat"));

    static Outcome run(const QString& line) { return runProgram(line.split(' ')); }

    static melee::StageFile stageIn(const char* path) {
        return melee::readStageFile(melee::HsdFile(contentsOf(path)), melee::StageKind::Unknown);
    }

    /// Applies a Gecko code as a loader does, starts a match on a stage of `kind`, and gives what was stored.
    static Words storesOf(const char* path, std::uint32_t kind) {
        std::vector<std::uint32_t> words;
        for (const QString& line :
             qt(contentsOf(path)).split('\n').filter(QRegularExpression("^\\w{8} \\w{8}$")))
            words.insert(words.end(), {line.left(8).toUInt(nullptr, 16), line.right(8).toUInt(nullptr, 16)});
        guest::Machine machine(Console::GameCube);
        guest::Memory& memory = machine.memory();
        const auto store = [&](std::uint32_t at, std::uint32_t word) {
            memory.store<std::uint32_t, std::endian::big>(at, word, {});
        };
        store(0x8049E750, kind);
        std::size_t next = 0;
        for (; next < words.size() && words[next] >> 24U == 0x04; next += 2)
            store(0x80000000 + (words[next] & 0xFFFFFFU), words[next + 1]);
        if (next < words.size() && words[next] == 0xC203073C &&
            words.size() - next == 2 + 2 * words[next + 1] && words.back() == 0) {
            constexpr std::uint32_t hook = 0x80002000;
            for (std::uint32_t i = 0; i < 2 * words[next + 1]; ++i)
                store(hook + 4 * i, words[next + 2 + i]);
            machine.call(hook);
        }
        Words stores;
        for (const std::uint32_t block : {0x803BCB00U, 0x8049E600U}) {
            for (std::uint32_t at = block; at < block + 0x400; at += 4) {
                if (const auto word = memory.load<std::uint32_t, std::endian::big>(at);
                    word != 0 && at != 0x8049E750)
                    stores[at] = std::bit_cast<float>(word);
            }
        }
        return stores;
    }

    static int offScreen(const QJsonValue& row, const char* when) {
        return row[when]["off_screen_frames"].toInt(-1);
    }

private Q_SLOTS:
    void init() {
        QDir::setCurrent(m_folder.emplace().path());
        writeFile("match.slp", runawayMatch());
        writeFile("GrNBa.dat", m_stage);
        std::filesystem::copy(meleeSample("disc.rvz"), "disc.rvz");
    }

    void cleanup() { QDir::setCurrent(QDir::rootPath()); }

    void withNoEditTheCopyIsIdentical() {
        QCOMPARE(run("patch match.slp --game disc.rvz -o out.dat").status, 0);
        QVERIFY(contentsOf("out.dat") == m_stage);
    }

    void aStageFileChangesOnlyWhereItsSheetSays() {
        const QJsonObject sheet =
            run("patch match.slp --game disc.rvz -o out.dat --json --set stage.fov=35.4 --set "
                "stage.pan_degrees=-12 "
                "--set stage.yaw_gain=0.25 --set stage.bounds.left=-140.5 --set stage.bounds.bottom=-70 "
                "--set stage.offset.y=25 "
                "--set tuning.eye_rate=0.2 --at 5..9:stage.fov=20 --set in.subject.0.state=Inactive")
                .json();
        const melee::StageFile copy = stageIn("out.dat");
        QCOMPARE(copy.camera.fov, 35);
        QCOMPARE(copy.camera.panDegrees, -12);
        QCOMPARE(copy.camera.yawGain, 0.25F);
        QCOMPARE(copy.camera.bounds, (match::Rect{-140.5F, 155, 132, -70}));
        QCOMPARE(copy.camera.offset.y, 25);
        QCOMPARE(copy.blastZone.left, stageIn("GrNBa.dat").blastZone.left);
        QCOMPARE(sheet["left_out"].toArray().size(), 3);
        VERIFY_CONTAINS(sheet["notes"][0].toString(), "rounded from 35.4 to 35");
        VERIFY_CONTAINS(sheet["warning"].toString(), "desync");

        std::string restored = contentsOf("out.dat");
        QCOMPARE(sheet["changes"].toArray().size(), 6);
        for (const QJsonValue change : sheet["changes"].toArray()) {
            for (const QJsonValue offset : change["offsets"].toArray())
                restored.replace(offset.toInt(), 4, m_stage, offset.toInt(), 4);
        }
        QVERIFY(restored == m_stage);
    }

    void aPointUnderATurnedParentLandsWhereItIsPut() {
        // The bounds and the blast zone, whose parent is turned and stretched, change places.
        const melee::HsdFile file(m_stage);
        const auto pairs = file.array(file.array(file.findRoot("map_head").value_or(0), 12)[0] + 4, 4);
        std::string swapped = m_stage;
        for (std::uint32_t i = 0; i < pairs.count; ++i) {
            if (const int type = file.data().s16(pairs[i] + 2); type > 148 && type <= 152)
                swapped[pairs[i] + 3] = static_cast<char>(type <= 150 ? type + 2 : type - 2);
        }
        writeFile("turned.dat", swapped);
        QCOMPARE(
            run("patch turned.dat -o out.dat --set stage.bounds.left=-200 --set stage.bounds.top=150").status,
            0);
        const match::Rect bounds = stageIn("out.dat").camera.bounds;
        QVERIFY(std::abs(bounds.left + 200) < 1e-4 && std::abs(bounds.top - 150) < 1e-4);
        QCOMPARE(bounds.right, stageIn("turned.dat").camera.bounds.right);
    }

    void whatAFileCannotHoldIsRefused() {
        VERIFY_CONTAINS(run("patch GrNBa.dat -o out.dat --set stage.bounds.left=200").err, "inside out");
        VERIFY_CONTAINS(run("patch GrNBa.dat -o out.dat --set stage.fov=0.2").err, "does not round");
        VERIFY_CONTAINS(run("patch match.slp -o out.dat --set stage.fov=35").err, "GrNBa.dat with --game");
        VERIFY_CONTAINS(run("patch match.slp -o out.ini --at 5..9:stage.fov=35").err,
                        "left out: 5..9:stage.fov=35");
        VERIFY_CONTAINS(run("patch demo:boss -o out.ini").err, "not Melee's camera");
        writeFile("kongo.slp", runawayMatch(5));
        VERIFY_CONTAINS(run("patch kongo.slp -o out.ini --set stage.bounds.left=-50").err, "only a guess");
        QVERIFY(!QFile::exists("out.dat") && !QFile::exists("out.ini"));
    }

    void nothingOfTheUsersIsWrittenOver() {
        std::filesystem::create_directories("game/files");
        writeFile("game/files/GrNBa.dat", m_stage);
        std::filesystem::create_symlink("disc.rvz", "link.dat");
        std::filesystem::copy(meleeSample("PlMr.dat"), "PlMr.dat");
        writeFile("GALE01.ini", "[Gecko]\n$Mine\n04000000 00000000\n");
        for (const QString line :
             {"GrNBa.dat -o GrNBa.dat", "match.slp --game GrNBa.dat -o GrNBa.dat",
              "match.slp --game disc.rvz -o link.dat", "match.slp --game game -o game/files/GrNBa.dat",
              "GrNBa.dat -o PlMr.dat", "match.slp -o GALE01.ini"}) {
            const std::string output = line.section(' ', -1).toStdString();
            const std::string before = contentsOf(output);
            QVERIFY2(run("patch " + line + " --set stage.fov=35").status == 2, qPrintable(line));
            QVERIFY(contentsOf(output) == before);
        }
        for (const QString line : {"out.dat --set stage.fov=35", "out.dat --set stage.bounds.top=99",
                                   "out.ini --set aspect=1", "out.ini --set stage.fov=35"})
            QCOMPARE(run("patch GrNBa.dat -o " + line).status, 0);
    }

    void theCodeForOneValueIsKnownWordForWord() {
        QCOMPARE(run("patch match.slp -o code.txt --set stage.fov=35").status, 0);
        QCOMPARE(
            qt(contentsOf("code.txt")),
            "$camscope: camera for Battlefield\nC203073C 00000005\n3C60804A 8083E750\n2C040024 40820014\n"
            "3C80420C 60840000\n3C60803C 9083CCE0\n4E800020 00000000\n");
    }

    void theCodeDoesItsWorkInTheEmulator() {
        QCOMPARE(run("patch match.slp --game disc.rvz -o code.ini --set stage.fov=35.5 --set "
                     "stage.bounds.top=100 --set stage.pitch_gain=0.123 "
                     "--set stage.max_depth=500 --set tuning.eye_rate=0.25 --set tuning.weight.2=2")
                     .status,
                 0);
        const Words constants{{0x803BCBA4, 2}, {0x803BCCDC, 0.25F}};
        Words all{{0x803BCCE0, 35.5F}, {0x8049E6D0, 100 - 20}, {0x8049E6EC, 0.123F}, {0x8049E700, 500}};
        all.insert(constants.begin(), constants.end());
        QVERIFY(storesOf("code.ini", 0x24) == all);
        QVERIFY(storesOf("code.ini", 0x25) == constants);
    }

    void aNewCentreLeavesTheEdgesWhereTheyAre() {
        QCOMPARE(run("patch match.slp -o code.ini --set stage.offset.y=10").status, 0);
        QVERIFY((storesOf("code.ini", 0x24) == Words{{0x8049E6C8, -160},
                                                     {0x8049E6CC, 160},
                                                     {0x8049E6D0, 126},
                                                     {0x8049E6D4, -47.2F - 10},
                                                     {0x8049E6DC, 10},
                                                     {0x8049E73C, -224},
                                                     {0x8049E740, 224},
                                                     {0x8049E744, 190},
                                                     {0x8049E748, -108.8F - 10}}));
    }

    void aSessionHoldsItsTuningWithoutTheDisc() {
        QCOMPARE(run("run match.slp --game disc.rvz --set stage.bounds.left=-60 -o tuned.camscope").status,
                 0);
        QCOMPARE(run("check tuned.camscope").status, 0);
        QCOMPARE(run("patch tuned.camscope -o code.ini").status, 0);
        QVERIFY((storesOf("code.ini", 0x24) == Words{{0x8049E6C8, -60}}));
        QCOMPARE(run("patch tuned.camscope --game GrNBa.dat -o out.dat").status, 0);
        QCOMPARE(stageIn("out.dat").camera.bounds.left, -60);
    }

    void aScorecardCountsWhatARunShows() {
        const Recording match = openSource("match.slp").recording;
        const auto hidden = std::ranges::count(
            valuesOf(match, "subject.2.on_screen", parseEdits(match, {"0..:stage.bounds.left=-60"})), 0);
        QVERIFY(hidden > 100);
        const QJsonObject card = run("scorecard match.slp --set stage.bounds.left=-60 --json").json();
        QCOMPARE(offScreen(card["files"][0], "before"), 0);
        QCOMPARE(offScreen(card["files"][0], "after"), hidden);
        QCOMPARE(card["files"][0]["after"]["worst"]["frame"].toInt(), 201 - hidden);
        QCOMPARE(offScreen(card["total"], "after"), hidden);
        QVERIFY(run("scorecard match.slp --json").json()["total"].toObject().value("after").isUndefined());
    }

    void aKoIsNotTimeOffScreen() {
        ReplayBuilder match;
        for (std::int32_t frame = -123; frame < -93; ++frame)
            match.postFrame(
                {.frame = frame, .action = static_cast<std::uint16_t>(frame < -113 ? 29 : 1), .x = 400});
        writeFile("ko.slp", match.gameEnd().bytes());
        QCOMPARE(offScreen(run("scorecard ko.slp --json").json().value("total"), "before"), 10);
    }

    void aStagesTuningActsOnThatStageOnly() {
        writeFile("other.slp", runawayMatch(32));
        QCOMPARE(run("run match.slp --set stage.bounds.left=-60 -o tuned.camscope").status, 0);
        const QJsonValue files = run("scorecard . --tuning tuned.camscope --json").json().value("files");
        QVERIFY(offScreen(files[0], "after") > 100);
        QCOMPARE(offScreen(files[1], "after"), 0);
        QCOMPARE(run("scorecard . --stage final --fighter fox --json").json()["files"].toArray().size(), 1);
        QCOMPARE(run("scorecard . --fighter marth --json").json()["files"].toArray().size(), 0);
    }

    void aBadReplayIsARowAndTheRestAreScored() {
        std::filesystem::create_directories("deep/er");
        std::filesystem::create_directory_symlink("..", "deep/loop");
        writeFile("deep/bad.slp", "nonsense");
        writeArchive(
            "deep/er/set.zip",
            {{"1.slp", runawayMatch()}, {"2.slp", ""}, {"3.slp", runawayMatch()}, {"notes.txt", "x"}});
        writeArchive("deep/one.slp.zst", {{"", runawayMatch()}});
        const Outcome outcome = run("scorecard deep match.slp match.slp absent.slp --json");
        QCOMPARE(outcome.status, 0);
        QStringList rows;
        for (const QJsonValue row : outcome.json().value("files").toArray())
            rows << row["file"].toString() + (row["error"].isString() ? "!" : "");
        QCOMPARE(rows.join(' '), "deep/bad.slp! deep/er/set.zip/1.slp deep/er/set.zip/2.slp! "
                                 "deep/er/set.zip/3.slp deep/one.slp.zst match.slp absent.slp!");
        QCOMPARE(run("scorecard deep/bad.slp").status, 2);
    }

    void aDamagedFileInAZipCostsOnlyItself() {
        NamedFiles files;
        for (char name = 'a'; name <= 'z'; ++name)
            files.emplace_back(std::string{name} + ".slp", runawayMatch());
        writeArchive("set.zip", files);
        std::string zip = contentsOf("set.zip");
        writeFile("set.zip", zip.replace(zip.find("b.slp") + 40, 200, 200, '\xFF'));
        const QJsonValue total = run("scorecard set.zip --json").json().value("total");
        QCOMPARE(total["scored"], 25);
        QCOMPARE(total["failed"], 1);
    }

    void aFilesNameStaysTextInTheCsv() {
        writeFile("=1+1,a.slp", runawayMatch());
        QCOMPARE(run("scorecard =1+1,a.slp -o -").out.section('\n', 1, 1),
                 "\"'=1+1,a.slp\",Battlefield,Mario / Fox,200,400,0,,,,,,");
        QCOMPARE(run("scorecard match.slp -o match.slp").status, 2);
    }
};

QTEST_GUILESS_MAIN(ModdingTest)
#include "modding_test.moc"
