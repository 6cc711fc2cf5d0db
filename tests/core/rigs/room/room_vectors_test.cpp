#include "camscope/analysis/check.h"
#include "camscope/formats/open.h"
#include "camscope/model/rig.h"
#include "camscope/model/simulate.h"

#include "tests/support/support.h"

using namespace camscope;
using namespace camscope::test;

class RoomVectorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { requireSharedData(); }

    void matchesExactly_data() { addSharedFiles("vectors/room", ".csv"); }

    void matchesExactly() {
        QFETCH(const QString, path);
        const Recording vector = openSource(path.toStdString()).recording;
        QVERIFY(!vector.tolerance);
        if (const auto first = check(vector).first) {
            QFAIL(qPrintable(QString("frame %1, %2: expected %3, got %4")
                                 .arg(first->frame)
                                 .arg(qt(first->column), qt(toText(first->a)), qt(toText(first->b)))));
        }

        const auto stateNames = [](const Recording& recording) {
            QStringList names;
            for (const Column& column : recording.columns) {
                if (!column.isInput())
                    names << qt(column.name());
            }
            return names;
        };
        // The vectors start at a level start, so they have no need of the frame before.
        const QStringList frameBefore{"last.exists", "last.player.x", "last.player.z", "last.pad"};
        QCOMPARE(stateNames(recordRun(vector, {})), stateNames(vector) + frameBefore);
    }
};

QTEST_APPLESS_MAIN(RoomVectorsTest)
#include "room_vectors_test.moc"
