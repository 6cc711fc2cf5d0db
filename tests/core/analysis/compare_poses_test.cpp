#include "core/analysis/compare/report.h"
#include "core/analysis/compare/separation.h"
#include "core/model/camera/standard_columns.h"

#include "tests/support/camera_logs.h"
#include "tests/support/required.h"

#include <random>

using namespace camscope;
using namespace camscope::test;

namespace {

using Move = std::function<Point(Point place, double seconds)>;

/// A camera that circles and bobs for `seconds`, as a log whose places have gone through `move`.
std::string orbitLog(double rate, const Move& move = {}, double seconds = 3, double clockStart = 0) {
    std::string text = "time,eye_x,eye_y,eye_z,at_x,at_y,at_z\n";
    for (int row = 0; row < seconds * rate; ++row) {
        const double t = row / rate;
        text += QString::number(clockStart + t, 'f', 6).toStdString();
        for (Point place : {Point{5 * std::cos(t), 2 + std::sin(3 * t), 5 * std::sin(t)}, Point{t, 1, 0}}) {
            place = move ? move(place, t) : place;
            text += QString::asprintf(",%.6f,%.6f,%.6f", place.x, place.y, place.z).toStdString();
        }
        text += '\n';
    }
    return text;
}

Comparison compareLogs(const std::string& a, const std::string& b, const CompareOptions& options = {}) {
    return compare(openLog(a).recording, openLog(b).recording, options);
}

Spread distanceIn(const Comparison& comparison) {
    return spreadOf(separationOf(comparison).distance).value_or(Spread{-1, -1});
}

std::string withoutLine(const std::string& text, int line) {
    QStringList lines = qt(text).split('\n');
    lines.removeAt(line);
    return lines.join('\n').toStdString();
}

} // namespace

class ComparePosesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void oneCameraInTwoAxesMatchesAndTwoCamerasDoNot() {
        const std::string console = sampleLog("cameras/console.csv");
        QVERIFY(compareLogs(console, sampleLog("cameras/zup.csv")).isMatch());
        QVERIFY(compareLogs(console, sampleLog("cameras/samenumbers_left.csv")).first);
        QVERIFY(compareLogs(console,
                            qt(sampleLog("cameras/zup.csv")).replace("14.999500", "14.999510").toStdString())
                    .first);

        const std::string unity = "# convention: unity\n" + orbitLog(30);
        const Move toUnreal = [](Point p, double) { return Point{p.z, p.x, p.y} * 100; };
        const Comparison engines = compareLogs(unity, "# convention: unreal\n" + orbitLog(30, toUnreal));
        QVERIFY(engines.isMatch());
        VERIFY_CONTAINS(qt(engines.preparation.back()), "its x, y and z are A's z, x and y, times 0.01");
    }

    void oneRotationInTwoFormsMatches() {
        QVERIFY(compareLogs(sampleLog("cameras/qa.csv"), sampleLog("cameras/qb.csv")).isMatch());
        const std::string angles = "# convention: unity\nx,y,z,rot_x,rot_y,rot_z\n1,2,3,20.0,30.0,10.0\n";
        const std::string quaternion =
            "# convention: unity\nx,y,z,qx,qy,qz,qw\n1,2,3,0.189308,0.239298,0.038135,0.951549\n";
        QVERIFY(compareLogs(angles, quaternion).isMatch());
        QVERIFY(compareLogs(angles, qt(angles).replace("30.0", "-330.0").toStdString()).isMatch());
        const Comparison rolled = compareLogs(qt(angles).replace("10.0", "10.5").toStdString(), quaternion);
        QVERIFY(rolled.first && std::abs(required(spreadOf(separationOf(rolled).angle)).max - 0.5) < 1e-3);
        for (const char* name :
             {"tum.txt", "unreal_rotator.csv", "kitti.txt", "look_at_with_up.csv", "euroc.csv"}) {
            const Recording log = openLog(sampleLog(std::string("cameras/") + name), {}, "unreal").recording;
            QVERIFY2(compare(log, parseTrace(traceText(withStandardColumns(log)))).isMatch(), name);
        }
    }

    void anglesMeetAcrossTheirSeam() {
        const std::string a = sampleLog("ports/angle-a.csv");
        const std::string b = sampleLog("ports/angle-b.csv");
        QCOMPARE(required(compareLogs(a, b).findColumn("yaw")->worst).error, 1.0);
        QVERIFY(compareLogs(a, b, {.rules = {parseToleranceRule("yaw=2")}}).isMatch());
    }

    void oneMotionAtAnyTwoRatesMatchesButNotWithAFault() {
        std::seed_seq seed{15};
        std::mt19937 random(seed);
        for (int trial = 0; trial < 12; ++trial) {
            const double slow = std::uniform_real_distribution(20.0, 60.0)(random);
            const double fast = slow * std::uniform_real_distribution(1.1, 4.0)(random);
            const Move bumped = [](Point p, double t) {
                return t > 1 && t < 1.2 ? p + Point{0, 0.01, 0} : p;
            };
            const auto both = [&](const std::string& other) {
                return trial % 2 == 0 ? compareLogs(orbitLog(slow), other)
                                      : compareLogs(other, orbitLog(slow));
            };
            const Comparison same = both(orbitLog(fast));
            QVERIFY2(same.isMatch(), describeDiff(explainedReport(same), {}).c_str());
            QVERIFY(both(orbitLog(fast, bumped)).first);
            const Comparison cutShort = both(orbitLog(fast, {}, 2.8));
            QVERIFY(!cutShort.isComplete && !cutShort.first);
        }
        QVERIFY(compareLogs(sampleLog("cameras/rate30.csv"), sampleLog("cameras/rate60.csv"),
                            {.findOffset = true})
                    .isMatch());
    }

    void logsOfTheSameMomentsAreHeldToEveryCellAndRow() {
        const std::string log = orbitLog(10, {}, 1);
        QVERIFY(compareLogs(log, log).isMatch() && !compareLogs(log, log).comparesPoses);
        for (int line = 1; line <= 10; ++line)
            QVERIFY(!compareLogs(log, withoutLine(log, line)).isMatch() &&
                    !compareLogs(withoutLine(log, line), log).isMatch());
        QVERIFY(!compareLogs(log, qt(log).replace("\n0.300000", "\n0.300001").toStdString()).isMatch());
        QVERIFY(compareLogs(log, orbitLog(10, {}, 1, 1.7e9)).isMatch());
    }

    void frameNumbersWinUnlessTimeIsAskedFor() {
        const Recording a = parseTrace(traceText(openLog(orbitLog(30)).recording));
        const Recording b = parseTrace(traceText(openLog(orbitLog(60)).recording));
        VERIFY_CONTAINS(qt(describeDiff(explainedReport(compare(a, b)), {})), "add --by time");
        QVERIFY(compare(a, b, {.by = PairBy::Time}).isMatch());
        VERIFY_CONTAINS(errorFrom([&] {
                            compare(a, openLog(sampleLog("cameras/console.csv")).recording,
                                    {.by = PairBy::Time});
                        }),
                        "B has no clock");
    }

    void aligningUndoesATurnAShiftAndAScale() {
        const auto movedBy = [](double scale) {
            return orbitLog(45, [=](Point p, double) {
                return Point{0.6 * p.x + 0.8 * p.z + 7, p.y - 2, 0.6 * p.z - 0.8 * p.x} * scale;
            });
        };
        QVERIFY(compareLogs(orbitLog(30), movedBy(1)).first);
        QVERIFY(compareLogs(orbitLog(45), movedBy(1), {.align = PathFit::Rigid}).isMatch());
        QVERIFY(distanceIn(compareLogs(orbitLog(30), movedBy(1), {.align = PathFit::Rigid})).max < 1e-3);
        QVERIFY(distanceIn(compareLogs(orbitLog(45), movedBy(3), {.align = PathFit::Rigid})).rms > 1);
        QVERIFY(compareLogs(orbitLog(45), movedBy(3), {.align = PathFit::Similarity}).isMatch());
        const Move mirrored = [](Point p, double) { return Point{-p.x, p.y, p.z}; };
        QVERIFY(compareLogs(orbitLog(45), orbitLog(45, mirrored), {.align = PathFit::Similarity}).first);
    }

    void distanceAndAngleAreFiguresAndTolerances() {
        const std::string moved = orbitLog(30, [](Point p, double) { return p + Point{0.03, 0, 0.04}; });
        const Spread distance = distanceIn(compareLogs(orbitLog(30), moved));
        QVERIFY(std::abs(distance.rms - 0.05) < 1e-5 && std::abs(distance.max - 0.05) < 1e-5);
        const auto within = [&](const char* rule) {
            return compareLogs(orbitLog(30), moved,
                               {.rules = {parseToleranceRule(rule), parseToleranceRule("angle=0.01")}});
        };
        QVERIFY(within("distance=0.051").isMatch());
        VERIFY_CONTAINS(qt(describeDiff(explainedReport(within("distance=0.045")), {})),
                        "frame 0: the distance is 0.05");
    }

    void aRotationThatCannotBeReadIsNeverAMatch() {
        const std::string unnamed = sampleLog("cameras/unity_euler.csv");
        QVERIFY(compareLogs(unnamed, unnamed).isMatch());
        QVERIFY(!compareLogs(unnamed, unnamed, {.align = PathFit::Rigid}).isComplete);
        const std::string tum = sampleLog("cameras/tum.txt");
        QVERIFY(compareLogs(tum, tum, {.align = PathFit::Rigid}).isMatch());
        QVERIFY(
            compareLogs(tum, qt(tum).replace("0.026691", "0.036691").toStdString(), {.align = PathFit::Rigid})
                .first);
    }

    void posesAreComparedInEveryTake() {
        const std::string header = "frame,eye_x,eye_y,eye_z,at_x,at_y,at_z\n";
        const std::string yUp = header + "0,1,2,3,0,0,0\n1,2,2,3,0,0,0\n0,4,2,3,0,0,0\n";
        const std::string zUp = "# up: z\n" + header + "0,1,-3,2,0,0,0\n1,2,-3,2,0,0,0\n0,4,-3,2,0,0,0\n";
        QVERIFY(compareLogs(yUp, zUp).isMatch());
        QVERIFY(!compareLogs(yUp, withoutLine(zUp, 4)).isComplete);
        VERIFY_CONTAINS(
            qt(describeDiff(
                explainedReport(compareLogs(yUp, qt(zUp).replace("\n1,2,", "\n1,9,").toStdString())), {})),
            "frame 1 (take 1 of 2), in eye.x");
    }
};

QTEST_APPLESS_MAIN(ComparePosesTest)
#include "compare_poses_test.moc"
