#include "camscope/analysis/check.h"
#include "core/live/discovery.h"

#include "tests/support/emulators.h"
#include "tests/support/support.h"

#include <csignal>

using namespace camscope;
using namespace camscope::live;
using namespace camscope::test;
using stamp::Timing;

Q_DECLARE_METATYPE(Timing)
Q_DECLARE_METATYPE(Method)

namespace {

void addHaltingRows() {
    QTest::addColumn<Timing>("timing");
    QTest::addColumn<Method>("method");
    QTest::newRow("breakpoint") << Timing::Breakpoint << Method::Breakpoint;
    QTest::newRow("leading counter") << Timing::Leading << Method::Watchpoint;
    QTest::newRow("trailing counter") << Timing::Trailing << Method::Watchpoint;
}

/// Pokes the input, and checks that the guest obeys.
bool obeys(Sampler& sampler) {
    sampler.allowWrites(true);
    sampler.poke("input", Value::ofInteger(21), PokeMode::Once);
    return awaitStatus(sampler, [&](const Status& status) {
        return status.pokes.at(0).outcome == PokeReport::Outcome::Kept && latest(sampler, "doubled") == 42;
    });
}

void verifyExact(const Sampler& sampler) {
    const RecordingPtr recording = sampler.snapshot();
    const stamp::Tally tally = stamp::tally(*recording);
    QCOMPARE(tally.got, recording->frameCount);
    QCOMPARE(tally.torn, 0);
    QCOMPARE(tally.misplaced, 0);
    QCOMPARE(sampler.status().counts, (Counts{recording->frameCount, 0, 0, 1}));

    // A poke shows in the very frame that follows it.
    const Column& input = *recording->findColumn("input");
    for (FrameIndex frame = 0; frame < recording->frameCount; ++frame)
        QCOMPARE((*recording->findColumn("doubled"))[frame].asInteger(), 2 * input[frame].asInteger());
}

bool runsOn(const Dolphin& dolphin) {
    const Sampler sampler(
        {.profile = stamp::profile(Console::GameCube, Timing::Trailing), .target = dolphin.sharedRam()});
    return awaitMoreFrames(sampler, 5);
}

} // namespace

class EmulatorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pollsDolphin() {
        Dolphin dolphin(stampGuest());
        const ProfilePtr profile =
            stamp::profile(Console::GameCube, Timing::Leading, R"(, "identity": {"game_id": "STMP01"})");
        Sampler sampler({.profile = profile, .places = dolphin.places()});
        QVERIFY(awaitMoreFrames(sampler, 60));
        QVERIFY(obeys(sampler));
        QCOMPARE(sampler.status().method, Method::LeadingCounter);

        const Discovery discovery =
            discover(dolphin.places(), std::array{openProfile("profile:melee"), profile});
        QCOMPARE(discovery.emulators.size(), 1U);
        QCOMPARE(discovery.emulators[0].target, dolphin.sharedRam());
        QCOMPARE(discovery.emulators[0].game.id, "STMP01");
        QCOMPARE(discovery.emulators[0].profile, profile);

        dolphin.kill();
        QVERIFY(awaitCondition(sampler, Condition::Unreachable));
        // The first poll of each frame is always torn. On a busy machine some of the last are too, but then
        // they are known to be unsettled, but for the rare one around which Dolphin itself was held up.
        const stamp::Tally tally = stamp::tally(*sampler.snapshot());
        QCOMPARE(tally.misplaced, 0);
        QVERIFY2(tally.torn <= sampler.status().counts.unsettled + tally.got / 4,
                 qPrintable(QString::number(tally.torn)));
        QCOMPARE(tally.got + sampler.status().counts.missed, sampler.snapshot()->frameCount);
    }

    void haltsDolphin_data() { addHaltingRows(); }

    void haltsDolphin() {
        QFETCH(const Timing, timing);
        QFETCH(const Method, method);
        Dolphin dolphin(stampGuest(), Dolphin::Debugging::Gdb);
        // This would leave no connection for the sampler if it made one.
        QCOMPARE(discover(dolphin.places()).emulators.size(), 1U);

        Sampler sampler({.profile = stamp::profile(Console::GameCube, timing), .target = dolphin.gdb()});
        QVERIFY(awaitMoreFrames(sampler, 20));
        QVERIFY(obeys(sampler));
        if (timing == Timing::Breakpoint) {
            ::kill(dolphin.pid(), SIGSTOP);
            QVERIFY(awaitCondition(sampler, Condition::Unresponsive));
            ::kill(dolphin.pid(), SIGCONT);
            QVERIFY(awaitMoreFrames(sampler, 5));
        }
        sampler.finish();
        QCOMPARE(sampler.status().method, method);
        verifyExact(sampler);
        QVERIFY(runsOn(dolphin));
        QVERIFY(dolphin.isRunning());

        const Sampler second({.profile = stamp::profile(Console::GameCube, timing), .target = dolphin.gdb()});
        QVERIFY(awaitCondition(second, Condition::Unreachable));
        VERIFY_CONTAINS(qt(second.status().message), "Dolphin takes one debugger per boot");
    }

    void leavesDolphinRunningWhenDetachedAtOnce() {
        const Dolphin dolphin(stampGuest(), Dolphin::Debugging::Gdb);
        Sampler sampler(
            {.profile = stamp::profile(Console::GameCube, Timing::Breakpoint), .target = dolphin.gdb()});
        QVERIFY(awaitStatus(sampler, [](const Status& status) { return !status.emulator.empty(); }));
        sampler.finish();
        QVERIFY(runsOn(dolphin));
    }

    /// Its watchpoints fire then, but so late that the frames would be torn.
    void claimsNoHaltingOutsideDebugMode() {
        const Dolphin first(stampGuest(), Dolphin::Debugging::GdbWithoutDebugMode);
        const Dolphin second(stampGuest(), Dolphin::Debugging::GdbWithoutDebugMode);
        Sampler polling(
            {.profile = stamp::profile(Console::GameCube, Timing::Leading), .target = first.gdb()});
        const Sampler halting(
            {.profile = stamp::profile(Console::GameCube, Timing::Breakpoint), .target = second.gdb()});
        QVERIFY(awaitMoreFrames(polling, 10));
        QVERIFY(obeys(polling));
        polling.finish();
        QCOMPARE(polling.status().method, Method::LeadingCounter);
        QVERIFY(runsOn(first));
        QVERIFY(awaitCondition(halting, Condition::NoBreak));
        VERIFY_CONTAINS(qt(halting.status().message), "DebugModeEnabled");
        QVERIFY(!halting.snapshot());
    }

    void runsTheRigBesideTheMatchGuest() {
        const Dolphin dolphin(matchGuest(), Dolphin::Debugging::Gdb);
        Sampler sampler({.profile = openProfile("profile:guest-match"), .target = dolphin.gdb()});
        QVERIFY(awaitMoreFrames(sampler, 20));
        const auto framed = latest(sampler, "frame_box.count");
        QVERIFY(framed >= 3);

        sampler.allowWrites(true);
        const Assignment inactive =
            parseAssignment(*openProfile("profile:guest-match"), "in.subject.0.state=Inactive");
        sampler.poke(inactive.field, inactive.value, PokeMode::Hold);
        sampler.poke("tuning.eye_rate", Value::ofFloat(0.3F), PokeMode::Once);
        sampler.poke("smooth_eye.z", Value::ofFloat(500), PokeMode::Once);
        QVERIFY(
            awaitStatus(sampler, [&](const Status&) { return latest(sampler, "frame_box.count") < framed; }));
        QVERIFY(awaitMoreFrames(sampler, 20));
        sampler.finish();

        const RecordingPtr recording = sampler.snapshot();
        QCOMPARE(sampler.status().counts, (Counts{recording->frameCount, 0, 0, 1}));
        QCOMPARE(recording->script.size(), 2U);
        QVERIFY(recording->findColumn("in.subject.20.pos.x") == nullptr);
        for (const Recording& form : {*recording, parseTrace(traceText(*recording))}) {
            const CheckResult result = check(form, {}, {});
            QVERIFY2(!result.first, result.first ? result.first->column.c_str() : "");
        }
    }

    void haltsQemu_data() { addHaltingRows(); }

    void haltsQemu() {
        QFETCH(const Timing, timing);
        QFETCH(const Method, method);
        const Qemu qemu;
        const SamplerOptions options{.profile = stamp::profile(Console::Ps1, timing), .target = qemu.gdb()};
        Sampler sampler(options);
        QVERIFY(awaitMoreFrames(sampler, 30));
        QVERIFY(obeys(sampler));
        sampler.finish();
        QCOMPARE(sampler.status().method, method);
        verifyExact(sampler);

        // Left alone, the guest does far more frames than a halted one could.
        QTest::qSleep(100);
        const Sampler second({.profile = stamp::profile(Console::Ps1, Timing::None), .target = qemu.gdb()});
        QVERIFY(awaitMoreFrames(second, 3));
        QVERIFY(second.snapshot()->findColumn("count")->cells()[0] >
                latest(sampler, "count").value_or(0) + 10);
        QCOMPARE(second.status().method, Method::Timed);
    }

    void pollsRetroArch_data() {
        QTest::addColumn<bool>("hasMap");
        QTest::newRow("with a memory map") << true;
        QTest::newRow("without one") << false;
    }

    void pollsRetroArch() {
        const QString core = qEnvironmentVariable("CAMSCOPE_RETROARCH_CORE");
        if (core.isEmpty())
            QSKIP("build the target test_retroarch to run this");
        QFETCH(const bool, hasMap);
        QVERIFY(hasMap ? qputenv("CAMSCOPE_CORE_MAP", "1") : qunsetenv("CAMSCOPE_CORE_MAP"));
        RetroArch retroArch(core);
        Sampler sampler({.profile = stamp::profile(Console::Ps1, Timing::Trailing),
                         .places = {.retroArchPort = defaultRetroArchPort}});
        QVERIFY(awaitMoreFrames(sampler, 120));
        QVERIFY(obeys(sampler));
        retroArch.kill();
        QVERIFY(awaitCondition(sampler, Condition::Unreachable));
        qInfo("%s", sampler.status().counts.describe().c_str());
        QCOMPARE(stamp::tally(*sampler.snapshot()).torn, 0);
        QCOMPARE(stamp::tally(*sampler.snapshot()).misplaced, 0);
    }
};

QTEST_GUILESS_MAIN(EmulatorsTest)
#include "emulators_test.moc"
