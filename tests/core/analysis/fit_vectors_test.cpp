#include "camscope/formats/open.h"
#include "camscope/model/stepper.h"

#include "tests/support/fit_cases.h"
#include "tests/support/support.h"

#include <cmath>

using namespace camscope;
using namespace camscope::test;

namespace {

/// Fits a reference trace without its settings of `names`. Each must come back to within 1%, or be doubted.
void verifyRecovery(const Recording& trace, const std::vector<std::string>& names, int& recovered) {
    const FrameData truth = settledFrame(trace);
    for (const Recording& recording : {trace, withCameraOnly(trace)}) {
        Recording stripped = recording;
        std::erase_if(stripped.settings, [&](const Setting& setting) {
            return std::ranges::count(names, trace.schema()[setting.field].name) > 0;
        });
        for (const FittedParameter& found : fit(problemOf(stripped, names)).parameters) {
            const Field& field = trace.schema()[found.field];
            const double wanted = truth.get(field).number();
            if (found.ambiguity)
                continue;
            QVERIFY2(std::abs(found.value.number() - wanted) <= std::abs(wanted) / 100,
                     qPrintable(qt(trace.source.name + ": " + field.name + " = " + toText(found.value))));
            ++recovered;
        }
    }
}

Recording vector(const std::string& name) {
    return openSource(sharedData() / "vectors" / name).recording;
}

} // namespace

class FitVectorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { requireSharedData(); }

    void match() {
        int recovered = 0;
        for (const char* name : {"03-duel", "04-add-remove", "05-outside-bounds", "10-quake", "14-tuning"}) {
            verifyRecovery(vector(std::string("match/") + name + ".csv"),
                           {"stage.track_ratio", "stage.track_smooth", "tuning.eye_rate"}, recovered);
        }
        QCOMPARE(recovered, 5 * 3 * 2);
    }

    void boss() {
        int recovered = 0;
        for (const char* name : {"02-chase", "04-schemes-a", "06-quake", "11-range-modes-and-sway"})
            verifyRecovery(vector(std::string("boss/") + name + ".csv"), {"transfer.y", "transfer.z"},
                           recovered);
        QCOMPARE(recovered, 4 * 2 * 2);
    }

    void room() {
        int recovered = 0;
        verifyRecovery(vector("room/03_room_23_to_19_snap.csv"),
                       {"room.19.camera_byte", "room.23.camera_byte"}, recovered);
        // Room 23's height never moves the eye before the player leaves, so only the other state tells it.
        QCOMPARE(recovered, 3);
    }
};

QTEST_APPLESS_MAIN(FitVectorsTest)
#include "fit_vectors_test.moc"
