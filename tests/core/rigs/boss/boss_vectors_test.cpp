#include "camscope/analysis/check.h"
#include "camscope/formats/open.h"

#include "tests/support/support.h"

using namespace camscope;
using namespace camscope::test;

class BossVectorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { requireSharedData(); }

    void matchesBitForBit_data() { addSharedFiles("vectors/boss", ".csv"); }

    void matchesBitForBit() {
        QFETCH(const QString, path);
        const Recording vector = openSource(path.toStdString()).recording;
        QVERIFY(!vector.tolerance && vector.source.warnings.empty());
        if (const auto first = check(vector).first) {
            QFAIL(qPrintable(QString("frame %1, %2: expected %3, got %4")
                                 .arg(first->frame)
                                 .arg(qt(first->column), qt(toText(first->a)), qt(toText(first->b)))));
        }
    }
};

QTEST_APPLESS_MAIN(BossVectorsTest)
#include "boss_vectors_test.moc"
