#include "tests/app/program.h"
#include "tests/support/follow_scene.h"
#include "tests/support/support.h"

#include <QJsonArray>
#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

class EventsCommandTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString write(const QString& name, std::string_view text) const {
        writeFile(m_folder.filePath(name).toStdString(), text);
        return m_folder.filePath(name);
    }

private Q_SLOTS:
    void strictFailsOnlyForAFault() {
        const QString hitching = write("hitching.csv", FollowScene{.hasHitches = true}.log());
        const Outcome sound = runProgram({"events", hitching, "--strict"});
        QCOMPARE(sound.status, 0);
        VERIFY_CONTAINS(sound.out, "no problems");

        const QString stepping = write("stepping.csv", FollowScene{.frameRate = 144, .tickRate = 60}.log());
        QCOMPARE(runProgram({"events", stepping}).status, 0);
        const Outcome faulty = runProgram({"events", stepping, "--strict", "--json"});
        QCOMPARE(faulty.status, 1);
        const QJsonObject event = faulty.json()["events"][0].toObject();
        QCOMPARE(event["kind"].toString(), "jitter");
        QVERIFY(event["fault"].toBool() && std::abs(event["tick_hz"].toDouble() - 60) < 0.1);

        QCOMPARE(runProgram({"events", write("bare.csv", "a,b\n1,2\n"), "--strict"}).status, 2);
    }

    void aLevelIsCheckedAndMayBePlaced() {
        const QString log =
            write("run.csv", FollowScene{.seconds = 25, .unitsPerMetre = 100, .isZUp = true}.log());
        const QString level = write("level.obj", objTextOf(terrainOf(200)));
        VERIFY_CONTAINS(runProgram({"events", log, "--level", level}).err, "other axes or another scale");

        const Outcome placed = runProgram(
            {"events", log, "--strict", "--level", level, "--level-axes", "x,-z,y", "--level-scale", "100"});
        QCOMPARE(placed.status, 1);
        QCOMPARE(placed.err, "");
        VERIFY_CONTAINS(placed.out, "Pillar hides the subject");

        const Outcome bad = runProgram({"events", log, "--level", write("bad.obj", "v 0 0 0\nf 1 2 3\n")});
        QCOMPARE(bad.status, 2);
        VERIFY_CONTAINS(bad.err, "bad.obj: line 2");
    }

    void realMatchesRaiseNoAlarms() {
        requireSharedData();
        if (!exists(sharedData() / "replays"))
            return;
        for (const char* name : {"v2.0.slp", "ics2.slp", "teams_time.slp", "v3.18.slp"}) {
            const Outcome outcome =
                runProgram({"events", qt((sharedData() / "replays" / name).string()), "--strict"});
            QVERIFY2(outcome.status == 0, qPrintable(outcome.out.left(600)));
        }
    }
};

QTEST_GUILESS_MAIN(EventsCommandTest)
#include "events_command_test.moc"
