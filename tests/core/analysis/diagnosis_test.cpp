#include "camscope/formats/open.h"
#include "core/analysis/diagnosis/view_quantities.h"
#include "core/analysis/events/events.h"
#include "core/analysis/score/run_summary.h"
#include "core/analysis/search/quantities.h"
#include "core/formats/demo.h"

#include "tests/support/follow_scene.h"
#include "tests/support/required.h"
#include "tests/support/support.h"

using namespace camscope;
using namespace camscope::test;

namespace {

using Shot = FollowScene::Shot;
using enum FollowScene::Following;

constexpr double pi = std::numbers::pi;

struct Case {
    const char* name;
    const char* kinds; ///< Of all its events.
    const char* says;
    FollowScene scene;
};

void shake(Shot& shot) {
    if (const double age = shot.time - 4; age > 0)
        shot.eyeShift =
            Point{std::sin(117 * age), std::sin(139 * age), std::sin(101 * age)} * (0.1 * std::exp(-6 * age));
}

void wrapYaw(Shot& shot) {
    shot.yaw = 0.6 * shot.time + (shot.time > 5 ? 2 * pi * std::expm1(-6 * (shot.time - 5)) : 0);
}

bool isBetween(const Shot& shot, double from, double to) {
    return shot.time > from && shot.time < to;
}

const std::vector<Case>& cases() {
    static const std::vector<Case> all{
        {"sound", "", "", {}},
        {"stop and go", "", "", {.stops = true}},
        {"rigid stop and go", "", "", {.stops = true, .following = Rigid}},
        {"uneven frames", "", "", {.unevenness = 0.35}},
        {"centimetres only", "", "", {.decimals = 2}},
        {"hitches", "Hitch", "ms", {.hasHitches = true}},
        {"shake", "Shake", "settles", {.alter = shake}},
        {"fast orbit", "", "", {.alter = [](Shot& s) { s.yaw = 3 * s.time; }}},
        {"cut",
         "Cut",
         "camera changes",
         {.alter = [](Shot& s) { s.yaw += 2 * (s.camera = s.time > 4 ? 1 : 0); }}},
        {"unmarked cut", "Pop", "camera_id", {.alter = [](Shot& s) { s.yaw += s.time > 4 ? 2 : 0; }}},
        {"small pop", "Pop", "jumps", {.alter = [](Shot& s) { s.distance -= s.time > 4 ? 0.06 : 0; }}},
        {"pop in uneven frames",
         "Pop",
         "jumps",
         {.unevenness = 0.3, .alter = [](Shot& s) { s.distance -= s.time > 4 ? 0.1 : 0; }}},
        {"rubber band",
         "Pop",
         "times",
         {.alter = [n = 0](Shot& s) mutable { s.eyeShift.x = isBetween(s, 3, 6) && ++n % 5 == 0 ? 4 : 0; }}},
        {"aim pop",
         "Aim pop",
         "The aim jumps",
         {.alter = [](Shot& s) { s.aimShift.y = s.time > 4 ? 1 : 0; }}},
        {"fov pop", "FOV pop", "jumps 10°", {.alter = [](Shot& s) { s.fov += s.time > 4 ? 10 : 0; }}},
        {"stutter", "Stutter", "in steps at 25 Hz", {.tickRate = 25, .following = Rigid}},
        {"stepping subject", "Jitter", "The subject moves in steps at 25 Hz", {.tickRate = 25}},
        {"lag", "Jitter", "a frame behind", {.unevenness = 0.4, .following = FrameLate}},
        {"update order", "Stutter", "late update", {.following = SometimesLate}},
        {"fixed damping", "Jitter", "same share", {.unevenness = 0.4, .following = FixedShare}},
        {"camera flicker",
         "Jitter",
         "it is the camera",
         {.alter = [n = 0](Shot& s) mutable { s.eyeShift.y = 0.03 * (++n % 2); }}},
        {"subject flicker",
         "Jitter",
         "The subject itself",
         {.alter = [n = 0](Shot& s) mutable { s.player.y += 0.03 * (++n % 2); }}},
        {"pole", "Flip", "straight up or down", {.alter = [](Shot& s) { s.pitch = 0.7 + 0.15 * s.time; }}},
        {"long way round", "Spin", "long way", {.alter = wrapYaw}},
        {"spring", "Ringing", "damping ratio", {.stops = true, .following = Springy}},
    };
    return all;
}

EventList eventsOf(const FollowScene& scene, const Levels& levels = {}) {
    return walkRun(parseTrace(scene.log()), {}, {}, {}, levels).events;
}

QString kindsOf(const EventList& events) {
    QStringList kinds;
    for (const Event& event : events)
        kinds << qt(nameOf(event.kind));
    kinds.removeDuplicates();
    return kinds.join(", ");
}

QString textOf(const EventList& events) {
    QString text;
    for (const Event& event : events)
        text += qt(toText(event.frames) + ' ' + event.text + ". ") + qt(event.finding->remedy) + '\n';
    return text;
}

/// An eye with no direction that moves along x, at 60 frames a second.
template <class PlaceAt>
EventList eventsOfPath(PlaceAt xAt) {
    QString text = "frame,time,eye_x,eye_y,eye_z\n";
    for (int frame = 0; frame < 300; ++frame)
        text += QString("%1,%2,%3,0,0\n").arg(frame).arg(frame / 60.0, 0, 'f', 6).arg(xAt(frame), 0, 'e', 9);
    return walkRun(parseTrace(text.toStdString()), {}).events;
}

/// An eye that goes along x at 3 a second, 5 behind its subject, through a level of one box.
Walk walkPast(Point low, Point high, const QString& near = "0", int cutFrame = 999) {
    QString text = "frame,time,eye_x,eye_y,eye_z,look_at_x,look_at_y,look_at_z,player_x,player_y,player_z,"
                   "fov,near,camera_id\n";
    for (int frame = 0; frame < 240; ++frame) {
        const double x = frame / 20.0 + (frame >= cutFrame ? 20 : 0);
        text += QString("%1,%2,%3,1,0,%3,1,-5,%3,1,-5,60,%4,%5\n")
                    .arg(frame)
                    .arg(frame / 60.0, 0, 'f', 6)
                    .arg(x, 0, 'f', 4)
                    .arg(near)
                    .arg(frame >= cutFrame ? 1 : 0);
    }
    Mesh mesh;
    mesh.addBox("Wall", low, high);
    return walkRun(parseTrace(text.toStdString()), {}, {}, {},
                   {std::make_shared<const Level>("a.obj", mesh)});
}

} // namespace

class DiagnosisTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void scenes_data() {
        QTest::addColumn<int>("index");
        for (int i = 0; i < std::ssize(cases()); ++i)
            QTest::newRow(cases()[i].name) << i;
    }

    void scenes() {
        QFETCH(const int, index);
        const Case& each = cases()[index];
        unsigned seed = 0;
        for (const auto& [rate, scale] : {std::pair(60.0, 1.0), {30, 100}, {144, 0.01}}) {
            FollowScene scene = each.scene;
            scene.frameRate = rate;
            scene.unitsPerMetre = scale;
            scene.isZUp = scale > 1;
            scene.seed = ++seed;
            const EventList events = eventsOf(scene);
            const QString text = QString("at %1 Hz: ").arg(rate) + textOf(events);
            QVERIFY2(kindsOf(events) == each.kinds && problemsAmong(events).size() <= 1, qPrintable(text));
            VERIFY_CONTAINS(text, each.says);
        }
    }

    void tickRatesAreFound() {
        for (const auto& [tick, frame] :
             {std::pair(60.0, 144.0), {50, 60}, {60, 61}, {60, 59}, {60, 45}, {20, 240}, {100, 60}}) {
            for (const auto following : {Rigid, Damped}) {
                const EventList events =
                    eventsOf({.frameRate = frame, .tickRate = tick, .following = following});
                QVERIFY2(events.size() == 1, qPrintable(textOf(events)));
                QVERIFY2(std::abs(events[0].finding->tickRate.value_or(0) / tick - 1) < 0.005,
                         qPrintable(textOf(events)));
            }
        }
    }

    void oneCauseIsOneFindingHoweverLong() {
        const EventList events = eventsOf({.frameRate = 144, .seconds = 130, .tickRate = 60, .stops = true});
        QVERIFY2(events.size() == 1, qPrintable(textOf(events)));
        QCOMPARE(events[0].finding->occurrences.size(), 38);
    }

    void problemsAreRankedAndCounted() {
        const FollowScene scene{
            .alter = [](Shot& s) { s.distance -= (s.time > 2 ? 0.1 : 0) + (s.time > 6 ? 1 : 0); }};
        const RunSummaryPtr summary =
            summarizeRun(std::make_shared<const Recording>(parseTrace(scene.log())));
        const EventList problems = problemsAmong(summary->events);
        QCOMPARE(problems.size(), 2);
        QVERIFY(problems[0].frames.first > problems[1].frames.first);
        // A metre, seen from 5.9 metres through 55 degrees.
        QVERIFY(std::abs(problems[0].finding->pixels - 540 / std::tan(55 * pi / 360) / 5.9) < 20);
        QCOMPARE(summary->scores.over().problems, 2);
        QCOMPARE(summary->scores.over({0, 200}).problems, 1);
    }

    void aBarePathIsJudgedAtAnyScale() {
        const auto sway = [](int f) { return 100 * std::sin(f / 40.0); };
        for (const double scale : {1e-4, 1.0, 1e5}) {
            QCOMPARE(textOf(eventsOfPath([&](int f) { return scale * sway(f); })), "");
            VERIFY_CONTAINS(
                textOf(eventsOfPath([&](int f) { return scale * (sway(f) + (f == 100 ? 4 : 0)); })),
                "100..101 The eye jumps");
            VERIFY_CONTAINS(
                textOf(eventsOfPath([&](int f) { return scale * (sway(f) + (f >= 200 ? 4 : 0)); })),
                "200 The eye jumps");
            QCOMPARE(eventsOfPath([&](int f) {
                         return scale * ((f >= 50 ? 1 : 0) + (f >= 160 ? 900 : 0));
                     }).size(),
                     2);
        }
        QCOMPARE(textOf(eventsOfPath([](int f) { return 5.0 * std::clamp(f, 100, 200); })), "");
        QCOMPARE(textOf(eventsOfPath([](int f) { return std::pow(0.75, std::max(f - 100, 0)); })), "");
        QCOMPARE(textOf(eventsOfPath([&](int f) { return f == 100 ? NAN : sway(f); })), "");
        QCOMPARE(kindsOf(eventsOfPath([&](int f) { return sway(f - f % 2); })), "Stutter");
    }

    void fixedPointAndAWallClockAreNoFaults() {
        std::mt19937 random(1);
        QString grid = "time,eye_x,eye_y,eye_z\n";
        QString late = grid;
        for (int frame = 0; frame < 600; ++frame) {
            const Point eye{20 * std::cos(frame / 200.0), 2, 20 * std::sin(frame / 200.0)};
            const auto row = [&](double time, Point p) {
                return QString::asprintf("%.6f,%.6f,%.6f,%.6f\n", time, p.x, p.y, p.z);
            };
            grid += row(frame / 60.0, {std::round(eye.x * 16) / 16, 2, std::round(eye.z * 16) / 16});
            late += row((frame + static_cast<double>(random() % 100) / 250) / 60, eye);
        }
        QCOMPARE(textOf(walkRun(parseTrace(grid.toStdString()), {}).events), "");
        QCOMPARE(textOf(walkRun(parseTrace(late.toStdString()), {}).events), "");
    }

    void noRateIsClaimedWithoutAClock() {
        std::string log = FollowScene{.tickRate = 25, .following = Rigid}.log();
        log.replace(log.find("time"), 4, "tock");
        const EventList events = walkRun(parseTrace(log), {}).events;
        QCOMPARE(kindsOf(events), "Stutter");
        QVERIFY(!events[0].finding->tickRate && !textOf(events).contains("Hz"));
    }

    void theLevelIsInTheWayOnlyWhereItIs() {
        const Walk through = walkPast({5.02, 0, -1}, {5.48, 3, 1});
        QCOMPARE(kindsOf(through.events), "Clipping, Occlusion");
        QCOMPARE(through.events.at(0).frames, (FrameRange{101, 110}));
        VERIFY_CONTAINS(textOf(through.events), "goes through Wall");

        const Walk behind = walkPast({5.02, 0, -3}, {6.02, 3, -2});
        QCOMPARE(kindsOf(behind.events), "Occlusion");
        QCOMPARE(behind.events.at(0).frames, (FrameRange{101, 120}));
        QCOMPARE(kindsOf(walkPast({5.02, 0, -3}, {5.12, 3, -2}).events), "");

        // The floor that the subject stands on, and a ceiling that only a near plane reaches.
        QCOMPARE(kindsOf(walkPast({-9, 0, -9}, {30, 1, -5}).events), "");
        QCOMPARE(kindsOf(walkPast({5, 1.1, -1}, {7, 2, 1}).events), "");
        VERIFY_CONTAINS(textOf(walkPast({5, 1.1, -1}, {7, 2, 1}, "0.3").events), "near plane cuts into Wall");

        QCOMPARE(kindsOf(walkPast({15, 0, -1}, {16, 3, 1}, "0", 100).events), "Cut");
    }

    void aMisplacedLevelGetsAHint() {
        QVERIFY(walkPast({-9, -1, -9}, {30, 0, 9}).hints.empty());
        VERIFY_CONTAINS(qt(walkPast({-900, -100, -900}, {3000, 300, 900}).hints.at(0)), "never near");
        VERIFY_CONTAINS(qt(walkPast({-0.09, -0.01, -0.09}, {0.3, 0, 0.09}).hints.at(0)), "tiny");
    }

    void theDemoHasItsFaultsAndOthersHaveFew() {
        const Opened demo = openFrames("demo:follow");
        const EventList events = walkRun(demo.recording, {}, {}, {}, demo.levels).events;
        QCOMPARE(kindsOf(events), "Jitter, Pop, Occlusion, Clipping");
        QCOMPARE(events.size(), 4);
        VERIFY_CONTAINS(textOf(events),
                        "The subject moves in steps at 60 Hz while frames are drawn at 144 Hz");
        QCOMPARE(events[1].finding->changes, std::vector<std::string>{"player_state: run to aim"});
        for (const Event& event : events) {
            for (const std::string& plot : event.finding->plots)
                QVERIFY2(findQuantity(demo.recording, plot), plot.c_str());
        }
        for (const DemoInfo& other : allDemos())
            QVERIFY2(problemsAmong(walkRun(loadDemo(other.location), {}).events).size() <= 2,
                     other.location.c_str());
    }

    void theSubjectsPlaceOnScreenIsInPixels() {
        const Recording log =
            parseTrace("eye_x,eye_y,eye_z,look_at_x,look_at_y,look_at_z,player_x,player_y,player_z,fov\n"
                       "0,0,0,0,0,-1,1,2,-4,90\n0,0,0,0,0,-1,0,0,4,90\n");
        const Column x = required(findQuantity(log, viewed::subjectX));
        QVERIFY(std::abs(x[0].number() - 135) < 0.01 && x.isGap(1));
        QVERIFY(std::abs(required(findQuantity(log, viewed::subjectY))[0].number() - 270) < 0.01);
    }
};

QTEST_APPLESS_MAIN(DiagnosisTest)
#include "diagnosis_test.moc"
