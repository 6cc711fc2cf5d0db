#include "camscope/formats/open.h"
#include "core/formats/slippi/replay.h"

#include "tests/app/program.h"
#include "tests/core/formats/session_support.h"
#include "tests/support/support.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

/// Real replays, against what two other readers found in them.
class ReplaysTest : public QObject {
    Q_OBJECT

    QJsonObject m_expected;

    QJsonObject expectedFor(const QString& path) const {
        return m_expected[QFileInfo(path).fileName()].toObject();
    }

private Q_SLOTS:
    void initTestCase() {
        requireSharedData();
        m_expected =
            QJsonDocument::fromJson(contentsOf(sharedData() / "replays/expected.json").c_str()).object();
    }

    void aSessionKeepsAllOfAReplay_data() { addSharedFiles("replays", ".slp"); }

    void aSessionKeepsAllOfAReplay() {
        QFETCH(const QString, path);
        Recording replay = openSource(path.toStdString()).recording;
        const QTemporaryDir folder;
        const QString saved = folder.filePath("match.camscope");
        QCOMPARE(runProgram({"convert", path, "-o", saved}).status, replay.frameCount > 0 ? 0 : 2);
        if (replay.frameCount == 0)
            return;
        const Recording read = openSource(saved.toStdString()).recording;
        replay.source.evidence = read.source.evidence;
        QCOMPARE(Dump(read).text(), Dump(replay).text());
        VERIFY_CONTAINS(runProgram({"info", saved}).out, "Score     as saved: ");
    }

    void infoAgrees_data() { addSharedFiles("replays", ".slp"); }

    void infoAgrees() {
        QFETCH(const QString, path);
        const QJsonObject expected = expectedFor(path);
        // The reference counts for Fountain of Dreams were made with gains that were then only estimates.
        const QStringList oldGains{"--set", "stage.yaw_gain=0", "--set", "stage.pitch_gain=0.1"};
        const QJsonObject info = runProgram(QStringList{"info", path, "--json"} +
                                            (expected["stage_id"] == 2 ? oldGains : QStringList()))
                                     .json();
        QVERIFY(expected.size() > 15);
        for (const QString& key : expected.keys()) {
            if (!QStringList{"origin", "bytes", "sha256", "samples", "score"}.contains(key))
                QVERIFY2(info[key] == expected[key], qPrintable(key));
        }

        QCOMPARE(info["score"].isNull(), expected["score"].isNull());
        QCOMPARE(info["score"]["baseline"], expected["score"]["baseline"]);
        for (const char* count : {"tp", "fp", "fn", "tn"})
            QVERIFY2(std::abs(info["score"]["camera"][count].toInt() -
                              expected["score"]["camera"][count].toInt()) <= 2,
                     count);
    }

    void aScreenKoShowsTheGamesOwnCamera() {
        const QString path = qt((sharedData() / "replays/v2.0.slp").string());
        const QJsonArray kos = runProgram({"info", path, "--json"}).json()["screen_kos"].toArray();
        QCOMPARE(kos.size(), 1);
        QCOMPARE(kos[0]["frame"], 7445);
        QCOMPARE(kos[0]["subject"], 2);
        QVERIFY(kos[0]["median_error"].toDouble(1) <= 0.00001 && kos[0]["max_error"].toDouble(1) <= 0.00004);
        VERIFY_CONTAINS(runProgram({"info", path}).out, "within 0.00004 units");

        const QJsonObject off = runProgram({"info", path, "--json", "--set", "stage.pitch_gain=0.1"}).json();
        QVERIFY(off["screen_kos"][0]["max_error"].toDouble() > 0.1);
    }

    void fountainHasItsMeasuredGains() {
        const Recording fountain = openSource(sharedData() / "replays/v3.18.slp").recording;
        QCOMPARE(valuesOf(fountain, "stage.yaw_gain")[0], 0.08F);
        QCOMPARE(valuesOf(fountain, "stage.pitch_gain")[0], 0.08F);
    }

    void samplesAgree_data() { addSharedFiles("replays", ".slp"); }

    void samplesAgree() {
        QFETCH(const QString, path);
        const slippi::Replay replay = *openSource(path.toStdString()).replay;
        const QJsonArray samples = expectedFor(path)["samples"].toArray();
        QVERIFY(!samples.isEmpty());
        for (const QJsonValue sample : samples) {
            const int slot = 2 * (sample["port"].toInt() - 1) + sample["follower"].toInt();
            const slippi::FighterFrame& fighter = replay.fighters.at(slot).at(sample["frame"].toInt() + 123);
            QCOMPARE(int{fighter.character}, sample["internal_character"].toInt());
            QCOMPARE(int{fighter.action}, sample["action"].toInt());
            for (const auto& [key, value] :
                 {std::pair("x", fighter.x), std::pair("y", fighter.y), std::pair("facing", fighter.facing)})
                QVERIFY2(value == static_cast<float>(sample[key].toDouble()), key);
        }
    }

    void aRunOfAReplayPassesItsOwnCheck() {
        const QTemporaryDir folder;
        const QString out = folder.filePath("out.csv");
        QCOMPARE(runProgram({"run", qt((sharedData() / "replays/ics2.slp").string()), "-o", out}).status, 0);
        VERIFY_CONTAINS(runProgram({"check", out}).out, "matches the rig bit for bit: 9520 frames");
    }

    void aLongerCutNeverHasFewerFrames() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("cut.slp").toStdString();
        const std::string whole = contentsOf(sharedData() / "replays/duplicate_game_end.slp");
        FrameIndex frames = 0;
        for (std::size_t size = 100'003; size < whole.size(); size += 100'003) {
            writeFile(path, whole.substr(0, size));
            const Recording cut = openSource(path).recording;
            QVERIFY(cut.frameCount > std::exchange(frames, cut.frameCount));
            QCOMPARE(cut.source.warnings.size(), 1U);
        }
    }
};

QTEST_GUILESS_MAIN(ReplaysTest)
#include "replays_test.moc"
