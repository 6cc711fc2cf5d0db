#include "core/analysis/score/replay_score.h"
#include "core/emulator/sha1.h"
#include "core/formats/melee/disc/image.h"
#include "core/formats/melee/disc/rvz.h"
#include "core/formats/melee/game_files.h"
#include "core/formats/melee/open_melee.h"
#include "core/formats/melee/patch/patch.h"
#include "core/formats/melee/stage_tour.h"

#include "tests/core/formats/session_support.h"
#include "tests/support/melee_files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <numeric>
#include <random>

using namespace camscope;
using namespace camscope::melee;
using namespace camscope::test;

/// Discs, stage files and fighter files, and what a replay says beside its fighters.
class MeleeFilesTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QJsonObject m_expected;
    std::string m_stage = contentsOf(meleeSample("GrNBa.dat"));
    std::string m_mario = contentsOf(meleeSample("PlMr.dat"));

    std::string pathOf(std::string_view name) const { return m_folder.filePath(qt(name)).toStdString(); }

    std::string written(std::string_view name, std::string_view bytes) const {
        writeFile(pathOf(name), bytes);
        return pathOf(name);
    }

    Opened openMatch(const std::string& bytes, const std::vector<std::string>& game = {}) const {
        Opened opened = openSource(written("match.slp", bytes));
        applyGame(opened, game);
        return opened;
    }

    static bool isNear(double got, const QJsonValue& wanted) {
        return std::abs(got - wanted.toDouble(NAN)) < 1e-4;
    }

    static bool isNear(const match::Rect& got, const QJsonValue& wanted) {
        return isNear(got.left, wanted["left"]) && isNear(got.right, wanted["right"]) &&
               isNear(got.top, wanted["top"]) && isNear(got.bottom, wanted["bottom"]);
    }

    static bool isEstimated(const Recording& recording, std::string_view field) {
        return recording.source.estimateAt(recording.schema().require(field).id, 1) != nullptr;
    }

    /// A match of one standing fighter, in which `during` adds to each frame.
    static std::string matchWith(std::uint16_t stage,
                                 const std::function<void(ReplayBuilder&, std::int32_t)>& during) {
        ReplayBuilder match(stage);
        for (std::int32_t frame = -123; frame < -23; ++frame)
            during(match.frameStart(frame).postFrame({.frame = frame}), frame);
        return match.gameEnd().bytes();
    }

private Q_SLOTS:
    void initTestCase() {
        m_expected = QJsonDocument::fromJson(contentsOf(meleeSample("expected.json")).c_str()).object();
    }

    void junkIsTheConsoles() {
        std::string seed(68, '\0');
        std::iota(seed.begin(), seed.end(), '\0');
        const auto hex = [&](std::size_t from, std::size_t count) {
            return QByteArray::fromStdString(generateJunk(seed, from, count)).toHex();
        };
        QCOMPARE(hex(0, 16), "1d757e0b64346456b7f95f37b14dcdec");
        QCOMPARE(hex(2084, 8), "c424b562456ef8de");
        QCOMPARE(hex(2080, 12).mid(8), hex(2084, 8));
    }

    void everyContainerGivesTheSameDisc_data() {
        QTest::addColumn<QString>("options");
        for (const char* options : {"sample", "ciso", "-f iso", "-f gcz -b 32768", "-f rvz -b 32768 -c none",
                                    "-f rvz -b 2097152 -c zstd -l 5"})
            QTest::newRow(options) << options;
    }

    void everyContainerGivesTheSameDisc() {
        QFETCH(const QString, options);
        const QJsonValue expected = m_expected.value("disc.rvz");
        const auto size = static_cast<std::size_t>(expected["disc_size"].toInt());
        std::string path = meleeSample("disc.rvz");
        if (options == "ciso") {
            path = written("disc", cisoOf(openDiscImage(InputFile(path))->read(0, size)));
        } else if (options != "sample") {
            QVERIFY(convertDisc(path, pathOf("disc"), qPrintable(options)));
            path = pathOf("disc");
        }
        QCOMPARE(qt(guest::sha1Of(openDiscImage(InputFile(path))->read(0, size))),
                 expected["disc_sha1"].toString());
        const auto disc = Disc::ofImage(InputFile(path));
        QCOMPARE(qt(guest::sha1Of(disc->read("JUNK.bin"))), expected["files"]["junk.bin"]["sha1"].toString());
        QVERIFY(disc->read("grnba.dat") == m_stage);
        QVERIFY(!disc->has("empty.ssm"));

        const std::string cut =
            written("cut", contentsOf(path).substr(0, std::filesystem::file_size(path) / 2));
        VERIFY_CONTAINS(errorFrom([&] { GameFiles({cut}); }), "the image is cut off");
    }

    void aStageHasItsNumbersAndLines() {
        const QJsonValue expected = m_expected.value("GrNBa.dat");
        const StageFile stage = readStageFile(HsdFile(m_stage), StageKind::Unknown);
        for (const StageParameter& parameter : stageParameters())
            QVERIFY2(isNear(stage.camera.*parameter.member, expected[qt(parameter.name)]),
                     parameter.name.data());
        QVERIFY(isNear(stage.scale, expected["scale"]) && isNear(stage.frontScale, expected["front_scale"]));
        QVERIFY(isNear(stage.camera.bounds, expected["stage.bounds"]) &&
                isNear(stage.blastZone, expected["blast"]));
        QVERIFY(isNear(stage.camera.offset.y, expected["stage.offset"][1]));
        const QJsonArray lines = expected["lines_from_to_kind_flags"].toArray();
        QCOMPARE(std::ssize(stage.lines), lines.size());
        for (const CollisionLine& line : stage.lines) {
            const QJsonValue wanted = lines[line.number];
            QVERIFY(isNear(line.from.x, wanted[0][0]) && isNear(line.from.y, wanted[0][1]));
            QVERIFY(isNear(line.to.x, wanted[1][0]) && isNear(line.to.y, wanted[1][1]));
            QCOMPARE(line.sides, wanted[2].toInt());
            QCOMPARE(line.isPlatform + 2 * line.hasLedge, wanted[3].toInt());
        }
    }

    void aStageWithNoCentreHasTheGamesBounds() {
        const HsdFile file(m_stage);
        const HsdFile::Array pairs =
            file.array(file.array(file.findRoot("map_head").value_or(0), 12)[0] + 4, 4);
        std::string bytes = m_stage;
        for (std::uint32_t i = 0; i < pairs.count; ++i) {
            if (file.data().s16(pairs[i] + 2) == 148)
                bytes[pairs[i] + 3] = 7;
        }
        const StageFile stage = readStageFile(HsdFile(bytes), StageKind{0x0E});
        QCOMPARE(stage.camera.bounds, (match::Rect{-470, 470, 420, 240}));
        QVERIFY(isNear(stage.blastZone, m_expected.value("GrNBa.dat")["blast"]));
    }

    void aReplayTakesTheDiscsNumbers() {
        const Recording builtIn = openMatch(runawayMatch()).recording;
        QVERIFY(isEstimated(builtIn, "stage.fov"));
        const Recording own = openMatch(runawayMatch(), {meleeSample("disc.rvz")}).recording;
        QCOMPARE(valuesOf(own, "stage.fov")[1], 27);
        QCOMPARE(valuesOf(own, "in.subject.0.pos.y")[1], 11);
        QCOMPARE(valuesOf(own, "in.subject.0.target_ext.right")[1], 23 * 1.4F);
        QVERIFY(!isEstimated(own, "stage.fov") && !isEstimated(own, "in.subject.0.target_ext.right"));
        // The disc has no Fox, and no file gives the bone.
        QVERIFY(isEstimated(own, "in.subject.2.target_ext.right") &&
                isEstimated(own, "in.subject.0.bone_pos.y"));
        QCOMPARE(own.source.scenery.solids.size(), 2U);
        QCOMPARE(Dump(openSource(written("a.camscope", bytesOf(sessionOf(own)))).recording).text(),
                 Dump(own).text());

        const Recording other =
            openMatch(runawayMatch(ReplayBuilder::yoshisStory), {meleeSample("GrNBa.dat")}).recording;
        QCOMPARE(valuesOf(other, "stage.fov")[1], 20);
        VERIFY_CONTAINS(qt(other.source.warnings.at(0)), "lack Yoshi's Story (GrSt.dat)");
    }

    void aLaterPathWins() {
        std::filesystem::create_directories(pathOf("game/files"));
        written("game/files/GRNBA.DAT", withWord(m_stage, 0x28, 40U << 16U));
        written("game/files/PlFx.dat", m_mario);
        const auto fov = [&](const std::vector<std::string>& game) {
            return valuesOf(openMatch(runawayMatch(), game).recording, "stage.fov")[0];
        };
        QCOMPARE(fov({meleeSample("disc.rvz"), pathOf("game")}), 40);
        QCOMPARE(fov({pathOf("game/files"), meleeSample("disc.rvz")}), 27);
        QCOMPARE(fov({pathOf("game"), written("mine.dat", m_stage)}), 27);
        QCOMPARE(GameFiles({pathOf("game")}).findBox(1), (CameraBox{11, 23, -8, 17, -7, 12}));
        QCOMPARE(GameFiles({written("mod.dat", m_mario)}).findBox(0), (CameraBox{11, 23, -8, 17, -7, 12}));
        VERIFY_CONTAINS(errorFrom([&] { GameFiles({pathOf("mine.dat")}); }), "does not say which stage");
    }

    void theProgramNamesOtherStagesFiles() {
        // Two sections: the kind of stage 40, and then that kind's entry in the table, its record and its
        // name.
        std::string program(0x180, '\0');
        for (const auto& [at, word] : {std::pair<std::size_t, std::uint32_t>{0x00, 0x100},
                                       {0x48, 0x803E9960 + 12 * 40},
                                       {0x90, 4},
                                       {0x100, 0x30},
                                       {0x04, 0x110},
                                       {0x4C, 0x803DFEDC + 4 * 0x30},
                                       {0x94, 0x70},
                                       {0x110, 0x803DFFA0},
                                       {0x11C, 0x803DFFDC}})
            program = withWord(program, at, word);
        program.replace(0x150, 10, "/GrTMr.dat");
        const GameFiles game({written("disc", isoOf({{"GrTMr.dat", m_stage}}, "GALE01", program))});
        QCOMPARE(game.findStage(40).value_or(FoundStage()).fileName, "GrTMr.dat");
        QVERIFY(!game.findStage(41));
    }

    void theProgramLinksMoreLines() {
        const HsdFile file(m_stage);
        const HsdFile::Array models = file.array(file.findRoot("map_head").value_or(0) + 8, 0x34);
        const std::uint32_t model = models.count - 1;
        const std::uint32_t joint = file.data().u16(file.array(models[model] + 0x20, 6)[0] + 4);
        const CollisionLine ground = readStageFile(file, StageKind::Unknown).lines.at(0);
        QVERIFY(!ground.isLinked);

        // Battlefield's entry in the table, its record, and one link: the ground to the platform's joint.
        constexpr std::uint32_t entry = 0x803DFEDC + 4 * 0x24;
        std::string program(0x180, '\0');
        for (const auto& [at, word] : {std::pair<std::size_t, std::uint32_t>{0x00, 0x100},
                                       {0x48, entry},
                                       {0x90, 0x80},
                                       {0x100, entry + 4},
                                       {0x130, entry + 0x40},
                                       {0x134, 1},
                                       {0x140, static_cast<std::uint32_t>(ground.group) << 16U | model},
                                       {0x144, joint << 16U}})
            program = withWord(program, at, word);
        const GameFiles game({written("disc", isoOf({{"GrNBa.dat", m_stage}}, "GALE01", program))});
        const CollisionLine moved = game.findStage(battlefield).value_or(FoundStage()).contents.lines.at(0);
        QVERIFY(moved.isLinked && moved.from != ground.from);
    }

    void whatAStageLacksOrMovesIsNotDrawnAtRest() {
        const auto lineCount = [&](int id, const slippi::Replay& replay) {
            return GameFiles({written("mine.dat", m_stage)}, id).dataFor(replay).stage.collision.size();
        };
        slippi::Replay replay;
        replay.stageId = 2;
        QCOMPARE(lineCount(2, replay), 5U);
        replay.hasPlatformEvents = true;
        QCOMPARE(lineCount(2, replay), 3U);

        FoundStage stage = FoundStage::of(stageWithId(3), "GrPs.usd", m_stage);
        stage.contents.groupCount = 8;
        stage.contents.lines.clear();
        for (const auto& [number, group] : {std::pair{0, 4}, {1, 6}, {2, 5}, {85, 4}, {111, 6}})
            stage.contents.lines.push_back({.number = number, .group = group, .from = {}, .to = {}});
        QCOMPARE(stage.matchData().stage.collision.size(), 2U);
    }

    void aPointThatServesTwoEndsIsNotMoved() {
        const HsdFile file(m_stage);
        const HsdFile::Array pairs =
            file.array(file.array(file.findRoot("map_head").value_or(0), 12)[0] + 4, 4);
        std::map<int, HsdFile::Offset> byType;
        for (std::uint32_t i = 0; i < pairs.count; ++i)
            byType[file.data().s16(pairs[i] + 2)] = pairs[i];
        const auto refusalOf = [](const std::string& bytes) {
            const FoundStage stage = FoundStage::of(nullptr, "mine.dat", bytes);
            const Recording tour = tourOf(stage.matchData());
            return errorFrom(
                [&] { patchStage(stage, GameTuning::of(tour, parseEdits(tour, {"0..:stage.offset.x=5"}))); });
        };
        QCOMPARE(refusalOf(m_stage), "no error");
        VERIFY_CONTAINS(refusalOf(std::string(m_stage).replace(byType[151], 2, m_stage, byType[148], 2)),
                        "without moving something else");
        VERIFY_CONTAINS(refusalOf(withWord(m_stage, byType[148], 0)), "write a Gecko code instead");
    }

    void badFilesNameThePlace_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const std::string& bytes, const char* message) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << message;
        };
        const std::string rvz = contentsOf(meleeSample("disc.rvz"));
        row("other game", isoOf({{"a.bin", "a"}}, "GM4E01"), "this is the disc of 'GM4E01'");
        row("wbfs", "WBFS" + std::string(600, '\0'), "Dolphin can convert it");
        row("lzma", withWord(rvz, 0x4C, 3), "offset 0x4C: an RVZ that is compressed with LZMA");
        row("huge table", withWord(rvz, 0x10C, ~0U), "offset 0x10C");
        row("cut stage", m_stage.substr(0, 2000), "the file is cut off");
        row("pointer", withWord(m_stage, 0x1B0, 0x7FFFFFF0), "offset 0x1B0: a pointer leads to 0x80000010");
        row("count", withWord(m_stage, 0x1B4, ~0U), "offset 0x1B4: a count of -1");
        row("loop", withWord(m_stage, 0x278, 0x22C - 0x20), "offset 0x278: the joints form a loop");
        row("not a number", withWord(m_stage, 0x38, 0x7FC00000), "offset 0x38: nan");
        row("no view", withWord(m_stage, 0x28, 0), "offset 0x28: stage.fov");
        row("on a disc", isoOf({{"GrNBa.dat", withWord(m_stage, 0x1B4, ~0U)}}), "GrNBa.dat: offset 0x1B4");
    }

    void badFilesNameThePlace() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, message);
        const std::string path = written("bad", bytes.toStdString());
        const QString error = errorFrom([&] { openMatch(runawayMatch(), {path}); });
        VERIFY_CONTAINS(error, message);
        QVERIFY(error.startsWith(qt(path)));
    }

    void aChangedByteGivesAStageOrAnError() {
        std::mt19937 random(1);
        for (const std::string& whole : {m_stage, contentsOf(meleeSample("disc.rvz"))}) {
            int opened = 0;
            constexpr int tries = 300;
            for (int i = 0; i < tries; ++i) {
                std::string bytes = whole;
                bytes[random() % std::min<std::size_t>(bytes.size(), 2100)] = static_cast<char>(random());
                const QString error = errorFrom([&] {
                    const auto stage =
                        GameFiles({written("changed", bytes)}, battlefield).findStage(battlefield);
                    opened += stage && tourOf(stage->matchData()).frameCount > 0 ? 1 : 0;
                });
                QVERIFY2(error == "no error" || error.startsWith(qt(pathOf("changed"))), qPrintable(error));
            }
            QVERIFY(opened > 0 && opened < tries);
        }
    }

    void aStageAloneGoesThroughItsPresets() {
        const Recording tour = openSource(meleeSample("disc.rvz") / "GrNBa.dat").recording;
        const auto at = [&](std::string_view preset, const char* field) {
            const std::vector<TourStop> stops = stopsIn(tour);
            const TourStop& stop =
                stops.at(std::ranges::find(stops, preset, &TourStop::name) - stops.begin());
            return valuesOf(tour, field).at(stop.frames.last);
        };
        QCOMPARE(at("Both ledges", "in.subject.0.pos.x"), -60);
        QCOMPARE(at("Both ledges", "in.subject.1.pos.x"), 60);
        QCOMPARE(at("Opposite corners", "in.subject.0.pos.y"), 132);
        QCOMPARE(at("Opposite corners", "in.subject.1.pos.x"), 155);
        QCOMPARE(at("Four players spread out", "frame_box.count"), 4);
    }

    void packedReplaysOpen() {
        const auto frames = [&](const std::string& name) {
            return openSource(pathOf(name)).recording.frameCount;
        };
        for (const char* name : {"a.slp.gz", "a.slp.xz", "a.slp.zst", "a.zip", "a.tar.gz"}) {
            writeArchive(pathOf(name), {{"a.slp", runawayMatch()}});
            QCOMPARE(frames(name), 201);
        }
        writeArchive(pathOf("two.zip"), {{"__MACOSX/._a.slp", "x"},
                                         {"a.slp", runawayMatch()},
                                         {"día/b.slp", matchWith(8, [](auto&, int) {})}});
        VERIFY_CONTAINS(errorFrom([&] { frames("two.zip"); }),
                        "name one, as in " + qt(pathOf("two.zip/a.slp")));
        QCOMPARE(frames("two.zip/día/b.slp"), 101);
        for (const auto& [name, tool] :
             {std::pair("a.slpz", "slpz -d"), {"a.slpp", "slp -f slippi"}, {"a.zlp", "slippc"}})
            VERIFY_CONTAINS(
                errorFrom([&, file = name] { openSource(written(file, contentsOf(pathOf("a.slp.xz")))); }),
                tool);
    }

    void anArchiveThatInflatesHugelyIsRefused() {
        // Each block of this Zstandard frame is 128 KiB of one byte.
        std::string bomb("\x28\xB5\x2F\xFD\x00\x58", 6);
        for (int block = 0; block < 10'000; ++block)
            bomb.append("\x02\x00\x10x", 4);
        VERIFY_CONTAINS(errorFrom([&] { openSource(written("bomb.slp.zst", bomb)); }),
                        "bomb.slp.zst: it unpacks to more than the limit of 1 GiB");
    }

    void fountainsPlatformsFollowTheLastAttempt() {
        const Recording recording =
            openMatch(matchWith(2, [](ReplayBuilder& match, std::int32_t frame) {
                if (frame == -120)
                    match.platform(frame, true, 10);
                if (frame == -110)
                    match.platform(frame, false, 0).frameStart(frame).postFrame({.frame = frame});
            })).recording;
        const auto top = [&](std::size_t side, FrameIndex row) {
            double y = -1e9;
            for (const Triangle& triangle : recording.source.movingScenery.at(side).at(row).triangles)
                y = std::max(y, triangle[0].y);
            return y;
        };
        QCOMPARE(top(0, 3), 16.125);
        QCOMPARE(top(0, 4), 8.625);
        QCOMPARE(top(1, 99), 22.125);
    }

    void stadiumsScreenIsFramedWhileItAnnounces() {
        const std::string match = matchWith(3, [](ReplayBuilder& builder, std::int32_t frame) {
            if (frame == -114 || frame == -64)
                builder.stadiumPhase(frame, frame == -114 ? 3 : 0);
        });
        const auto framedRows = [&](const std::vector<std::string>& game) {
            const std::vector<double> counts = valuesOf(openMatch(match, game).recording, "frame_box.count");
            return std::pair(std::ranges::find(counts, 2) - counts.begin(), std::ranges::count(counts, 2));
        };
        QCOMPARE(framedRows({}), std::pair(10L, 50L));
        // The sample's last root becomes the stage's own parameters.
        std::string stadium = m_stage;
        stadium.replace(stadium.find("quake_model_set"), 15, std::string("yakumono_param\0", 15));
        const HsdFile::Offset root = HsdFile(stadium).findRoot("yakumono_param").value_or(0);
        QCOMPARE(framedRows({written("GrPs.usd", withWord(stadium, root + 0x28, 20))}), std::pair(10L, 22L));
    }

    void aPauseIsMarked() {
        ReplayBuilder match;
        for (std::int32_t index = 0; index < 100; ++index)
            match.frameStart(index - 123, index < 20 ? index : index + 300).postFrame({.frame = index - 123});
        const Opened opened = openMatch(match.gameEnd().bytes());
        const auto lane = std::ranges::find(opened.recording.source.lanes, "Pauses", &Lane::title);
        QVERIFY(lane != opened.recording.source.lanes.end());
        QCOMPARE(lane->spans.at(0).frames, (FrameRange{21, 80}));
        QCOMPARE(scoreReplay(*opened.replay, opened.recording).camera.total(), 99 - 60);
    }

    void cameraModsAreAppliedOrNamed() {
        const auto with = [&](std::initializer_list<std::uint32_t> words) {
            return openMatch(ReplayBuilder().geckoCodes(words).postFrame({}).gameEnd().bytes()).recording;
        };
        // The first code's body looks like a camera mod, but is not read as one.
        const Recording known = with({0xC202CB34, 1, 0x04029000, 0, 0x043BCCDC, 0x3F000000, 0x04030C7C, 0});
        QCOMPARE(valuesOf(known, "tuning.eye_rate")[0], 0.5);
        QVERIFY(known.source.warnings.empty());
        VERIFY_CONTAINS(qt(known.source.properties.back().text), "widescreen");
        VERIFY_CONTAINS(qt(with({0x04029000, 0}).source.warnings.at(0)), "not modelled, at 0x80029000");
        VERIFY_CONTAINS(qt(with({0x043BCCDC, 0x7FC00000}).source.warnings.at(0)), "0x803BCCDC");
    }

    /// What others have published from their NTSC 1.02 discs.
    void aRetailDiscHasThePublishedValues() {
        const std::string path = qEnvironmentVariable("CAMSCOPE_MELEE_DISC").toStdString();
        if (path.empty())
            QSKIP("set CAMSCOPE_MELEE_DISC to your own disc's image or folder");
        if (!std::filesystem::is_directory(path)) {
            const auto image = openDiscImage(InputFile(path));
            QCOMPARE(ByteView(image->read(0x420, 4)).u32(0), 0x1E800U);
            QCOMPARE(ByteView(image->read(0x424, 4)).u32(0), 0x456E00U);
            QCOMPARE(ByteView(image->read(0x456E08, 4)).u32(0), 1212U);
        }
        const GameFiles game({path});
        using Shape = std::tuple<float, std::size_t, std::size_t, std::size_t>;
        const std::map<int, Shape> published{{32, {1, 16, 16, 1}},    {31, {0.8F, 26, 23, 1}},
                                             {8, {0.7F, 34, 29, 2}},  {28, {1, 14, 11, 4}},
                                             {2, {0.75F, 38, 34, 4}}, {3, {1, 155, 136, 8}}};
        for (const auto& [id, shape] : published) {
            const FoundStage found = game.findStage(id).value_or(FoundStage());
            const StageFile& file = found.contents;
            QVERIFY2(Shape(file.scale, file.vertexCount, file.lineCount, file.groupCount) == shape,
                     found.fileName.c_str());
            const slippi::StageData& builtIn = slippi::stageData(id);
            const std::vector<Setting> real = found.matchData().stage.settings;
            for (const Setting& setting : builtIn.settings) {
                const double number = std::ranges::find(real, setting.field, &Setting::field)->value.number();
                QVERIFY2(std::ranges::count(builtIn.estimates, setting.field, &Estimate::field) > 0 ||
                             std::abs(number - setting.value.number()) < 0.001,
                         found.fileName.c_str());
            }
        }
        const std::string destination = game.findStage(32).value_or(FoundStage()).bytes;
        QCOMPARE(destination.size(), 611'125U);
        QCOMPARE(ByteView(destination).u32(8), 7999U);
        QCOMPARE(HsdFile(destination).roots().size(), 27U);
        QCOMPARE(game.findBox(0), (CameraBox{10, 22, -9, 16, -9, 10.8F}));
    }
};

QTEST_GUILESS_MAIN(MeleeFilesTest)
#include "melee_files_test.moc"
