#include "tests/app/program.h"
#include "tests/support/support.h"

#include <QTemporaryDir>

using namespace camscope::test;

class FitCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fitsATrace() {
        const QTemporaryDir folder;
        const QString trace = folder.filePath("trace.csv");
        runProgram({"run", "demo:boss", "--set", "transfer.y=1400", "--set", "transfer.z=320", "-o", trace});
        const QJsonObject found =
            runProgram({"fit", trace, "--free", "transfer.y", "transfer.z=0..1000", "--json"}).json();
        QCOMPARE(found["parameters"].toObject(), (QJsonObject{{"transfer.y", 1400}, {"transfer.z", 320}}));
        QCOMPARE(found["error"].toDouble(1), 0);

        const Outcome text = runProgram(
            {"fit", "demo:boss", "--to", trace, "--set", "transfer.y=1400", "--free", "transfer.z"});
        QVERIFY2(text.out.endsWith("\n--set transfer.z=320\n"), qPrintable(text.out + text.err));
    }

    void needsACamera() {
        const Outcome outcome = runProgram({"fit", "demo:boss", "--free", "transfer.y"});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "demo:boss: it has no recorded camera");
    }
};

QTEST_GUILESS_MAIN(FitCommandTest)
#include "fit_command_test.moc"
