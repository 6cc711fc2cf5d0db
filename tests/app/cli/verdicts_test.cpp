#include "tests/app/program.h"
#include "tests/support/support.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

class VerdictsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_scratch;

    static QByteArray bytesOf(const char* name) { return QByteArray::fromStdString(contentsOf(name)); }

    static void addCases(bool onlyComparisons) {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QJsonObject>("expected");
        for (const auto entry : QJsonDocument::fromJson(bytesOf("expected.json")).array()) {
            const QStringList arguments = entry.toObject()["args"].toVariant().toStringList();
            if (!onlyComparisons || arguments.front() != "run")
                QTest::newRow(qPrintable(arguments.join(' '))) << arguments << entry.toObject();
        }
    }

    static void verify(const QStringList& arguments, const QJsonObject& expected) {
        const Outcome outcome = runProgram(arguments);
        QVERIFY2(expected["exit"].toArray().contains(outcome.status), qPrintable(outcome.out + outcome.err));
        if (outcome.status == 2)
            return;
        QCOMPARE(outcome.out.contains("They match") || outcome.out.contains("matches the rig"),
                 outcome.status == 0);
        const QJsonObject json = runProgram(arguments + QStringList{"--json"}).json();
        QCOMPARE(json["match"].toBool(), outcome.status == 0);
        if (expected.contains("first_frame"))
            QCOMPARE(json["first"].toObject()["frame"], expected["first_frame"]);
    }

    /// `arguments`, with each file replaced by what `convert` makes of it.
    QStringList converted(QStringList arguments, const QString& ending) const {
        for (QString& argument : arguments) {
            if (QFile::exists(argument)) {
                const QString copy = m_scratch.filePath(argument + ending);
                runProgram({"convert", std::exchange(argument, copy), "-o", copy});
            }
        }
        return arguments;
    }

private Q_SLOTS:
    void initTestCase() { QDir::setCurrent(qt(sourcePath("tests/data/verdicts").string())); }

    void givesTheRightVerdict_data() { addCases(false); }

    void givesTheRightVerdict() {
        QFETCH(const QStringList, arguments);
        QFETCH(const QJsonObject, expected);
        verify(arguments, expected);
    }

    void aCleanCopyAndASessionGiveTheSame_data() { addCases(true); }

    void aCleanCopyAndASessionGiveTheSame() {
        QFETCH(const QStringList, arguments);
        QFETCH(const QJsonObject, expected);
        verify(converted(arguments, ".csv"), expected);
        verify(converted(arguments, ".camscope"), expected);
    }

    void saysWhatIsMissingAndWhatWouldAcceptIt() {
        const Outcome died = runProgram({"diff", "base.csv", "short-b.csv"});
        VERIFY_CONTAINS(died.out, "incomplete: B lacks frames 1..9");
        VERIFY_CONTAINS(died.out, "--overlap");
        VERIFY_CONTAINS(runProgram({"diff", "blank-b.csv", "base.csv"}).out,
                        "A lacks eye.x, eye.y, eye.z on frames 3..9");
        VERIFY_CONTAINS(runProgram({"diff", "restart-a.csv", "base.csv"}).out, "B lacks take 2");
        VERIFY_CONTAINS(runProgram({"diff", "restart-a.csv", "base.csv"}).out, "--take last");

        const QJsonObject json = runProgram({"diff", "base.csv", "short-b.csv", "--json"}).json();
        QVERIFY(json["complete"] == false && json["first"].isNull());
        const QJsonObject missing = json["missing"].toArray().first().toObject();
        QVERIFY(missing["what"] == "frames" && missing["side"] == "b");
        QCOMPARE(missing["ranges"].toArray().first().toArray(), (QJsonArray{1, 9}));
    }

    void oneCameraOrTakeCanBeChosen() {
        QCOMPARE(runProgram({"diff", "twocam-a.csv", "twocam-b.csv", "--camera", "1"}).status, 0);
        QCOMPARE(runProgram({"diff", "twocam-a.csv", "twocam-b.csv", "--camera", "0"}).status, 1);
        QCOMPARE(runProgram({"check", "tr-restart.csv", "--take", "2"}).status, 0);
        QCOMPARE(runProgram({"check", "tr-restart.csv", "--take", "1"}).status, 1);
        VERIFY_CONTAINS(runProgram({"info", "twocam-a.csv", "--camera", "2"}).err,
                        "its cameras are '0', '1'");
        VERIFY_CONTAINS(runProgram({"diff", "base.csv", "base.csv", "--camera", "2"}).err,
                        "no column tells cameras apart");
        VERIFY_CONTAINS(runProgram({"info", "restart-a.csv", "--take", "3"}).err,
                        "there is no take 3: it has 2");
        VERIFY_CONTAINS(runProgram({"run", "tr-restart.csv", "-o", "-"}).err, "this is take 2 of 2");

        const QJsonObject info = runProgram({"info", "twocam-a.csv", "--json"}).json();
        QVERIFY(info["cameras"].toArray() == (QJsonArray{"0", "1"}) && info["camera"] == "0");
    }

    void aStrayFrameNumberLosesNoRow() {
        const QJsonArray takes = runProgram({"info", "glitch.csv", "--json"}).json()["takes"].toArray();
        QVERIFY(takes.size() == 2 && takes[0].toObject()["rows"] == 97 && takes[1].toObject()["rows"] == 3);
        QCOMPARE(runProgram({"convert", "glitch.csv", "-o", "-"}).out.count(",2.5,3.5,"), 100);
    }

    void anAtLineThatCoversNoFrameIsNamed() {
        VERIFY_CONTAINS(runProgram({"run", "at-own-number.csv", "-o", "-"}).err,
                        "line 2: '# at 102' covers no frame: such lines count frames from 0");
    }

    void thousandsAreNotTakenForDecimals() {
        const Outcome outcome = runProgram({"convert", "thou-de.csv", "-o", "-"});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "line 4, column 2: '1.000' may be a decimal or thousands");
    }

    void jsonHasTheReadersWarnings() {
        for (const QStringList& command :
             {QStringList{"diff", "base.csv", "restart-a.csv"}, QStringList{"check", "tr-restart.csv"}}) {
            const QJsonArray warnings =
                runProgram(command + QStringList{"--json"}).json()["warnings"].toArray();
            VERIFY_CONTAINS(warnings.at(0).toString(), command.back() + ": line ");
        }
    }

    void eachRecordedSideHasItsOwnSamplingNotes() {
        const auto trace = [&](const QString& name, const std::string& rows) {
            writeFile(m_scratch.filePath(name).toStdString(),
                      "# rig: match\n# provenance: recorded\n# Input not read on frames 1\nframe,fov\n" +
                          rows);
            return m_scratch.filePath(name);
        };
        const QString a = trace("unread-a.csv", "0,30\n1,30\n2,30\n");
        const QString both = runProgram({"diff", a, trace("unread-b.csv", "0,30\n1,30\n2,31\n")}).out;
        VERIFY_CONTAINS(both, "on 1 frame of A an input could not be read");
        VERIFY_CONTAINS(both, "on 1 frame of B an input could not be read");
        QCOMPARE(runProgram({"check", a}).out.count("could not be read"), 1);
    }

    void aDashIsStandardInput() {
        QCOMPARE(runProgram({"diff", "base.csv", "-"}, bytesOf("base.csv")).status, 0);
        QCOMPARE(runProgram({"diff", "-", "base.csv"}, bytesOf("short-b.csv")).status, 1);
        VERIFY_CONTAINS(runProgram({"diff", "-", "-"}, bytesOf("base.csv")).err, "only once");
        VERIFY_CONTAINS(runProgram({"info", "-"}).err, "standard input: the file is empty");
    }

    void fitFindsThatALogCountsFromOne() {
        const QString run = runProgram({"run", "demo:match", "--set", "tuning.eye_rate=0.2", "--columns",
                                        "eye.*,look_at.*", "-o", "-"})
                                .out;
        const QString log = m_scratch.filePath("from-one.csv");
        writeFile(log.toStdString(),
                  "# first frame: 1\n" + run.mid(run.indexOf("\nframe,") + 1).toStdString());
        const QStringList command{"fit", "demo:match", "--to", log, "--free", "tuning.eye_rate", "--json"};
        for (const QStringList& arguments : {command, command + QStringList{"--offset", "1"}}) {
            const QJsonObject json = runProgram(arguments).json();
            QCOMPARE(json["parameters"].toObject()["tuning.eye_rate"].toDouble(), 0.2);
            QCOMPARE(json["offset"].toInt(), 1);
        }
        QVERIFY(runProgram(command + QStringList{"--offset", "0"}).json()["error"].toDouble() > 0.1);
    }
};

QTEST_GUILESS_MAIN(VerdictsTest)
#include "verdicts_test.moc"
