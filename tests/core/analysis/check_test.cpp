#include "camscope/analysis/check.h"
#include "camscope/analysis/evidence.h"

#include "support/support.h"

using namespace camscope;
using namespace camscope::test;

namespace {

/// "FRAME COLUMN" of the first difference. The rig keeps fov at 30 and counts 1, 2, 3 in bounds_width.count.
QString firstDifference(const std::string& header, const std::string& rows) {
    const auto first =
        check(parseTrace("# rig: match\n" + header + "frame,fov,bounds_width.count,look_at.z\n" + rows))
            .first;
    return first ? QString("%1 %2").arg(first->frame).arg(qt(first->column)) : "none";
}

} // namespace

class CheckTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void comparesBitsByDefault() {
        QCOMPARE(firstDifference("", "0,30,1,0\n1,30,2,0\n"), "none");
        QCOMPARE(firstDifference("", "0,30,1,0\n1,30.000002,2,0\n"), "1 fov");
        QCOMPARE(firstDifference("", "0,30,1,-0\n1,31,2,0\n"), "0 look_at.z");
    }

    void aToleranceIsForFloatsOnly() {
        QCOMPARE(firstDifference("# tolerance: 2\n", "0,32,1,-0\n"), "none");
        QCOMPARE(firstDifference("# tolerance: 2\n", "0,32.01,1,0\n"), "0 fov");
        QCOMPARE(firstDifference("# tolerance: 2\n", "0,30,2,0\n"), "0 bounds_width.count");
    }

    void nanNeverPasses() { QCOMPARE(firstDifference("# tolerance: 1e30\n", "0,nan,1,0\n"), "0 fov"); }

    void nothingToCompareIsAnError() {
        const Recording inputs = parseTrace("# rig: match\nframe,in.snap\n0,1\n");
        VERIFY_CONTAINS(errorFrom([&] { check(inputs); }), "nothing to check");
        QVERIFY(!weighEvidence({inputs, std::nullopt}));
    }

    void theEvidenceSaysWhereATraceDiffers() {
        const auto fact = weighEvidence({parseTrace("# rig: match\nframe,fov\n0,30\n1,31\n"), std::nullopt});
        QCOMPARE(qt(fact.value_or(Fact{}).text), "differs from the trace at frame 1, in fov");
    }
};

QTEST_APPLESS_MAIN(CheckTest)
#include "check_test.moc"
