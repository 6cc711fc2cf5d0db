#include "camscope/formats/open.h"
#include "core/live/discovery.h"

#include "tests/support/mock_emulators.h"
#include "tests/support/support.h"

#include <QFile>

#include <list>
#include <sys/mman.h>
#include <unistd.h>

using namespace camscope;
using namespace camscope::live;
using namespace camscope::test;
using stamp::Timing;
using Kind = MockEmulator::Kind;
using PeerFault = MockEmulator::Fault;
using Outcome = PokeReport::Outcome;

Q_DECLARE_METATYPE(Kind)
Q_DECLARE_METATYPE(Timing)

namespace {

bool awaitPoke(const Sampler& sampler, Outcome outcome) {
    return awaitStatus(sampler, [&](const Status& status) { return status.pokes.back().outcome == outcome; });
}

bool awaitLatest(const Sampler& sampler, std::string_view column, double value) {
    return awaitStatus(sampler, [&](const Status&) { return latest(sampler, column) == value; });
}

bool awaitMessage(const Sampler& sampler, std::string_view part) {
    return awaitStatus(sampler,
                       [&](const Status& status) { return status.message.find(part) != std::string::npos; });
}

/// Makes this process look like an emulator that shares its RAM.
class SharedObject {
public:
    enum class Access : std::uint8_t { ByDescriptor, ByName, ByMappingAlone };

    SharedObject(const QString& prefix, Access access)
        : m_file(m_folder.filePath(prefix + QString::number(::getpid()))) {
        if (!m_file.open(QFile::ReadWrite) || !m_file.resize(size))
            throw Error("no shared object");
        ram = static_cast<std::uint8_t*>(
            ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, m_file.handle(), 0));
        if (access != Access::ByName)
            ::unlink(qPrintable(m_file.fileName()));
        if (access != Access::ByDescriptor)
            m_file.close();
    }
    SharedObject(const SharedObject&) = delete;
    SharedObject& operator=(const SharedObject&) = delete;
    ~SharedObject() { ::munmap(ram, size); }

    static constexpr std::size_t size = 24U << 20U;
    std::uint8_t* ram = nullptr;

private:
    QTemporaryDir m_folder;
    QFile m_file;
};

} // namespace

Q_DECLARE_METATYPE(SharedObject::Access)

class SamplerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void recordsAndPokes_data() {
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<Timing>("timing");
        QTest::newRow("PINE, leading") << Kind::Pine << Timing::Leading;
        QTest::newRow("PINE, trailing") << Kind::Pine << Timing::Trailing;
        QTest::newRow("RetroArch") << Kind::RetroArch << Timing::Trailing;
        QTest::newRow("RetroArch without a map") << Kind::RetroArchWithoutMap << Timing::Leading;
        QTest::newRow("DuckStation, halting") << Kind::DuckStation << Timing::Breakpoint;
        QTest::newRow("DuckStation, polling") << Kind::DuckStation << Timing::Trailing;
        QTest::newRow("Redux, halting") << Kind::Redux << Timing::Breakpoint;
    }

    void recordsAndPokes() {
        QFETCH(const Kind, kind);
        QFETCH(const Timing, timing);
        const MockEmulator mock(kind);
        Sampler sampler(mock.options(timing));
        QVERIFY(awaitMoreFrames(sampler, 10));
        sampler.poke("input", Value::ofInteger(-7), PokeMode::Once);
        QCOMPARE(sampler.status().pokes.back().describe(), "input = -7: not written: writes are not allowed");
        QVERIFY(awaitMoreFrames(sampler, 3));
        QCOMPARE(mock.game.writes.load(), 0);

        sampler.allowWrites(true);
        sampler.poke("input", Value::ofInteger(-7), PokeMode::Once);
        QVERIFY(awaitPoke(sampler, Outcome::Kept));
        QVERIFY(awaitLatest(sampler, "doubled", -14));
        sampler.finish();
        QCOMPARE(mock.game.writes.load(), 1);
        QTRY_VERIFY(!mock.isHalted && !mock.hasBreakpoint);

        const stamp::Tally tally = stamp::tally(*sampler.snapshot());
        QCOMPARE(tally.got, sampler.snapshot()->frameCount);
        QCOMPARE(tally.torn, 0);
        QCOMPARE(tally.misplaced, 0);
    }

    /// All at once, since most of the time goes on waiting for timeouts.
    void resumesAfterEachFault() {
        std::list<MockEmulator> mocks;
        std::list<Sampler> samplers;
        for (const Kind kind : {Kind::Pine, Kind::Redux, Kind::RetroArch}) {
            for (const PeerFault fault : {PeerFault::Stall, PeerFault::CloseMidReply, PeerFault::Nonsense}) {
                MockEmulator& mock = mocks.emplace_back(kind);
                QVERIFY(awaitMoreFrames(samplers.emplace_back(mock.options(Timing::Breakpoint)), 2));
                mock.fault = fault;
            }
        }
        auto mock = mocks.begin();
        for (const Sampler& sampler : samplers) {
            QVERIFY(awaitStatus(sampler, [](const Status& status) {
                return status.condition == Condition::Unresponsive ||
                       status.condition == Condition::Unreachable;
            }));
            mock++->fault = PeerFault::None;
        }
        for (Sampler& sampler : samplers) {
            QVERIFY(awaitMoreFrames(sampler, 5));
            sampler.finish();
            QCOMPARE(stamp::tally(*sampler.snapshot()).torn, 0);
        }
    }

    void saysWhatIsWrong() {
        MockEmulator pine(Kind::Pine);
        const MockEmulator busyPine(Kind::Pine);
        MockEmulator retroArch(Kind::RetroArch);
        MockEmulator redux(Kind::Redux);
        const MockEmulator oldCore(Kind::RetroArchWithoutRam);
        pine.game.isLoaded = retroArch.game.isLoaded = false;
        redux.ignoresBreakpoints = true;
        const Sampler otherTool(busyPine.options(Timing::Trailing));
        QVERIFY(awaitMoreFrames(otherTool, 1));

        const Sampler second(busyPine.options(Timing::Trailing));
        const Sampler onRedux(redux.options(Timing::Breakpoint));
        const Sampler onPine(pine.options(Timing::Trailing));
        const Sampler onRetroArch(retroArch.options(Timing::Trailing));
        QVERIFY(awaitMessage(Sampler(oldCore.options(Timing::Trailing)),
                             "This core does not expose RAM; update it"));
        QVERIFY(awaitMessage(onPine, "Start a game"));
        QVERIFY(awaitMessage(onRetroArch, "Start a game"));
        pine.game.isLoaded = retroArch.game.isLoaded = true;
        QVERIFY(awaitMoreFrames(onPine, 2));
        QVERIFY(awaitMoreFrames(onRetroArch, 2));
        pine.game.isPaused = true;
        QVERIFY(awaitMessage(onPine, "Paused or loading"));
        QVERIFY(awaitMessage(second, "Another tool is connected to PCSX2"));
        QVERIFY(awaitMessage(onRedux, "debugger on and its dynarec off"));
    }

    void aPauseByTheUserIsNoFrameAndIsLeftAlone() {
        for (const Kind kind : {Kind::DuckStation, Kind::Redux}) {
            MockEmulator mock(kind);
            Sampler sampler(mock.options(Timing::Breakpoint));
            QVERIFY(awaitMoreFrames(sampler, 5));
            mock.game.isPaused = true;
            QVERIFY(awaitCondition(sampler, Condition::Paused));
            QVERIFY(mock.game.isPaused);
            mock.game.isPaused = false;
            QVERIFY(awaitMoreFrames(sampler, 5));
            sampler.finish();
            QCOMPARE(stamp::tally(*sampler.snapshot()).misplaced, 0);
        }
    }

    void emptyRamIsNoGame() {
        const SharedObject shared("duckstation_", SharedObject::Access::ByDescriptor);
        const Sampler sampler({.profile = stamp::profile(Console::Ps1, Timing::None),
                               .target = {.kind = Target::Kind::Process, .pid = ::getpid()}});
        QVERIFY(awaitCondition(sampler, Condition::NoGame));
        QCOMPARE(sampler.status().counts.frames, 0);
    }

    void neverWritesToAnotherGame() {
        const std::array<std::pair<const char*, const char*>, 2> identities{{
            {R"(, "identity": {"serial": "SLUS-20267"})", "the serial is 'SLUS-00001', not 'SLUS-20267'"},
            {R"(, "identity": {"bytes": [{"address": "game", "hex": "4142"}]})", "are 0000, not 4142"},
        }};
        for (const auto& [identity, reason] : identities) {
            const MockEmulator mock(Kind::Pine);
            Sampler sampler(mock.options(Timing::Trailing, identity));
            sampler.allowWrites(true);
            sampler.poke("input", Value::ofInteger(1), PokeMode::Hold);
            QVERIFY(awaitPoke(sampler, Outcome::Refused));
            QVERIFY(awaitMoreFrames(sampler, 2));
            VERIFY_CONTAINS(qt(sampler.status().pokes.back().refusal), reason);
            VERIFY_CONTAINS(qt(sampler.snapshot()->source.warnings.at(0)), reason);
            QCOMPARE(mock.game.writes.load(), 0);
        }
    }

    void holdsAValueUntilReleased() {
        MockEmulator mock(Kind::Pine);
        Sampler sampler(mock.options(Timing::Trailing, R"(, "identity": {"serial": "slus_000.01"})"));
        sampler.allowWrites(true);
        sampler.poke("doubled", Value::ofInteger(5), PokeMode::Once);
        QVERIFY(awaitPoke(sampler, Outcome::Overwritten));
        QCOMPARE(sampler.status().pokes.back().describe(), "doubled = 5: written, but the game made it 0");

        sampler.poke("input", Value::ofInteger(4), PokeMode::Hold);
        QVERIFY(awaitLatest(sampler, "doubled", 8));
        mock.game.set(stamp::Input, 100);
        QTRY_COMPARE(mock.game.get(stamp::Input), 4U);
        QCOMPARE(sampler.status().held, std::vector<std::string>{"input"});

        sampler.releaseHeld();
        QVERIFY(awaitMoreFrames(sampler, 2));
        mock.game.set(stamp::Input, 100);
        QVERIFY(awaitLatest(sampler, "doubled", 200));
    }

    void followsPointersAfresh() {
        MockEmulator mock(Kind::Pine);
        const Sampler sampler(mock.options(Timing::Trailing));
        QVERIFY(awaitMoreFrames(sampler, 2));
        // The last is RAM on the console, but this emulator fails the whole request for it.
        for (const std::uint32_t bad : {0U, 0xDEAD0000U, 0x100041U, 0x1000000U}) {
            mock.game.set(stamp::Record, bad);
            QVERIFY(awaitMoreFrames(sampler, 3));
            const RecordingPtr recording = sampler.snapshot();
            QVERIFY(recording->findColumn("first")->isGap(recording->frameCount - 1));
            QVERIFY(!recording->findColumn("count")->isGap(recording->frameCount - 1));
        }
        mock.game.set(stamp::Record, stamp::base(Console::Ps2) + stamp::Input);
        mock.game.set(stamp::Input, 77);
        QVERIFY(awaitLatest(sampler, "first", 77));
    }

    void keepsEverythingOnDisk() {
        const QTemporaryDir folder;
        MockEmulator mock(Kind::Pine);
        SamplerOptions options = mock.options(Timing::Trailing);
        options.sessionFile = folder.filePath("live.camscope").toStdString();
        Sampler sampler(options);
        QVERIFY(awaitMoreFrames(sampler, 10));
        const RecordingPtr early = sampler.snapshot();
        QVERIFY(awaitStatus(sampler, [&](const Status&) {
            return std::filesystem::exists(options.sessionFile) &&
                   openSource(options.sessionFile).recording.frameCount >= early->frameCount;
        }));

        mock.game.set(stamp::Leading, 0);
        QVERIFY(awaitStatus(sampler, [](const Status& status) { return status.counts.segments == 2; }));
        sampler.finish();
        const RecordingPtr whole = sampler.snapshot();
        QVERIFY(haveSameFields(*whole, *early));
        const Recording opened = openSource(options.sessionFile).recording;
        QCOMPARE(traceText(opened), traceText(*whole));
        QVERIFY(opened.source.warnings.empty());
        QCOMPARE(opened.source.lanes.back().spans.size(), 2U);
    }

    void stopsAtItsLimitAndLabelsTimedPolling() {
        const MockEmulator mock(Kind::Pine);
        SamplerOptions options = mock.options(Timing::None);
        options.frameLimit = 5;
        const Sampler sampler(options);
        QVERIFY(awaitCondition(sampler, Condition::Finished));
        QCOMPARE(sampler.snapshot()->frameCount, 5);
        VERIFY_CONTAINS(qt(sampler.snapshot()->source.summary), "timed polling");
    }

    void findsSharedRam_data() {
        using Access = SharedObject::Access;
        QTest::addColumn<QString>("object");
        QTest::addColumn<Access>("access");
        QTest::newRow("DuckStation") << "duckstation_" << Access::ByDescriptor;
        QTest::newRow("PCSX-Redux") << "pcsx-redux-wram-" << Access::ByName;
        QTest::newRow("Slippi") << "dolphinmem." << Access::ByMappingAlone;
    }

    void findsSharedRam() {
        QFETCH(const QString, object);
        QFETCH(const SharedObject::Access, access);
        const Console console = object.startsWith("dolphin") ? Console::GameCube : Console::Ps1;
        const Places places{.processes = {::getpid()}};
        auto shared = std::make_unique<SharedObject>(object, access);
        std::uint8_t& inputsLowByte =
            shared->ram[stamp::base(console) % 0x800000 + stamp::Input + (isBigEndian(console) ? 3 : 0)];
        inputsLowByte = 9;

        const Discovery discovery = discover(places);
        QCOMPARE(discovery.emulators.size(), 1U);
        QVERIFY(discovery.emulators[0].name.starts_with(QTest::currentDataTag()));
        Sampler sampler({.profile = stamp::profile(console, Timing::None), .places = places});
        QVERIFY(awaitLatest(sampler, "input", 9));
        sampler.allowWrites(true);
        sampler.poke("input", Value::ofInteger(200), PokeMode::Once);
        QVERIFY(awaitPoke(sampler, Outcome::Kept));
        QCOMPARE(inputsLowByte, 200);

        const Sampler other(
            {.profile = stamp::profile(Console::Ps2, Timing::None), .target = discovery.emulators[0].target});
        QVERIFY(awaitMessage(other, "and the profile is for ps2"));
        shared.reset();
        QVERIFY(awaitMessage(sampler, "shares no console's RAM"));
    }

    void discoversOnlyWhereItIsTold() {
        QVERIFY(discover({}).emulators.empty());

        const MockEmulator pine(Kind::Pine);
        const MockEmulator retroArch(Kind::RetroArch);
        const MockEmulator gdb(Kind::DuckStation);
        const Places places{.pineFolders = pine.places().pineFolders,
                            .retroArchPort = retroArch.target().port,
                            .gdbPorts = {gdb.target().port}};
        const ProfilePtr profile =
            stamp::profile(Console::Ps2, Timing::Trailing, R"(, "identity": {"serial": "SLUS-00001"})");
        const Discovery discovery = discover(places, {&profile, 1});
        QCOMPARE(discovery.emulators.size(), 3U);
        QCOMPARE(discovery.emulators[0].game.id, "SLUS-00001");
        QCOMPARE(discovery.emulators[0].profile, profile);
        QCOMPARE(discovery.emulators[1].game.title, "Stamps, The");
        QCOMPARE(discovery.emulators[2].target, gdb.target());

        QCOMPARE(chooseTarget(places, profile, {}), pine.target());
        VERIFY_CONTAINS(
            errorFrom([&] { chooseTarget(places, stamp::profile(Console::Ps2, Timing::None), {}); }),
            "several emulators are running, so name one: pine:5 is PCSX2 (slot 5), PINE, with SLUS-00001");
        VERIFY_CONTAINS(
            errorFrom([&] { chooseTarget(pine.places(), stamp::profile(Console::Ps1, Timing::None), {}); }),
            "PCSX2 needs [EmuCore] EnablePINE");
        QCOMPARE(gdb.connections.load(), 0);
    }

    void knowsAGameByItsSerialWithoutTheUsersSymbols() {
        const MockEmulator pine(Kind::Pine);
        const auto isRecognised = [&](const char* serial) {
            const QString keys = R"(, "symbol_files": {"role": "map"}, "breakpoint": "in_the_map",
                                      "identity": {"serial": "%1"})";
            const ProfilePtr profile =
                stamp::profile(Console::Ps2, Timing::Trailing, keys.arg(serial).toStdString());
            return discover(pine.places(), {&profile, 1}).emulators.at(0).profile == profile;
        };
        QVERIFY(isRecognised("SLUS-00001"));
        QVERIFY(isRecognised("slus_000.01"));
        QVERIFY(!isRecognised("SLUS-00002"));
    }

    void explainsAProcessWithoutRam() {
        const QTemporaryDir proc;
        const std::filesystem::path folder = proc.filePath("7").toStdString();
        std::filesystem::create_directory(folder);
        writeFile(folder / "comm", "duckstation-qt\n");
        writeFile(folder / "stat", "7 (duckstation-qt) S 1");
        writeFile(folder / "maps", "1000-2000 r-xp 00000000 08:01 12 /usr/bin/duckstation-qt\n");
        const Discovery discovery =
            discover({.processTable = platform::ProcessTable(folder.parent_path()), .everyProcess = true});
        QCOMPARE(discovery.emulators.size(), 1U);
        QCOMPARE(discovery.emulators[0].problem,
                 "Start a game in DuckStation, with [Hacks] ExportSharedMemory turned on");
    }
};

QTEST_GUILESS_MAIN(SamplerTest)
#include "sampler_test.moc"
