#include "camscope/analysis/check.h"
#include "camscope/formats/open.h"
#include "core/base/text.h"

#include "tests/support/support.h"

using namespace camscope;
using namespace camscope::test;

namespace {

QString firstDifference(const Recording& recording) {
    const auto first = check(recording).first;
    if (!first)
        return {};
    return QString("frame %1, %2: expected %3, got %4")
        .arg(first->frame)
        .arg(qt(first->column), qt(toText(first->a)), qt(toText(first->b)));
}

} // namespace

class MatchVectorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { requireSharedData(); }

    void matches_data() { addSharedFiles("vectors/match", ".csv"); }

    void matches() {
        QFETCH(const QString, path);
        Recording vector = openSource(path.toStdString()).recording;
        QCOMPARE(firstDifference(vector), "");

        // The projection is the game's in value, but not in its order of operations.
        std::erase_if(vector.columns,
                      [](const Column& column) { return matchesGlob("*.screen.?", column.name()); });
        vector.tolerance = 0;
        QCOMPARE(firstDifference(vector), "");

        // Files 11 and 13 write a quake input of -0 as 0, yet keep the -0 that it gave in shake. No rig can
        // recover that sign, so shake is held to equal values above, and all the rest to equal bits.
        std::erase_if(vector.columns,
                      [](const Column& column) { return column.name().starts_with("shake."); });
        vector.tolerance.reset();
        QCOMPARE(firstDifference(vector), "");
    }
};

QTEST_APPLESS_MAIN(MatchVectorsTest)
#include "match_vectors_test.moc"
