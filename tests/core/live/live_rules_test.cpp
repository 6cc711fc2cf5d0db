#include "camscope/analysis/check.h"
#include "camscope/formats/open.h"
#include "camscope/model/stepper.h"
#include "core/live/growing_trace.h"
#include "core/live/live_recorder.h"
#include "core/live/transports/replies.h"
#include "core/model/data/sampling_lane.h"

#include "tests/support/emulators.h"
#include "tests/support/support.h"

#include <random>

using namespace camscope;
using namespace camscope::live;
using namespace camscope::test;
using namespace std::chrono_literals;
using namespace std::string_literals;

namespace {

Reading pollOf(std::uint32_t counter, int value, Duration time) {
    return {std::make_shared<const guest::Sample>(1, Value::ofInteger(value)), counter,
            Clock::time_point(time)};
}

/// "VALUE", or "VALUE?" if it is unsettled, for each frame that the polls give.
QString framesOf(FrameCounter::Moves moves, std::initializer_list<Reading> polls) {
    CounterRule rule(moves, 4ms);
    QStringList frames;
    for (const Reading& poll : polls) {
        if (const auto frame = rule.feed(poll))
            frames << qt(toText(frame->sample->front().value_or(Value()))) + (frame->isUnsettled ? "?" : "");
    }
    return frames.join(' ');
}

/// How many were missed, "new" for a segment, or "same".
QString successionsOf(StoredType type, std::initializer_list<std::pair<std::uint32_t, Duration>> frames) {
    Continuity continuity(type);
    QStringList words;
    for (const auto& [counter, time] : frames) {
        const auto next = continuity.follow(counter, Clock::time_point(time));
        words << (!next ? "same" : next->startsSegment ? "new" : QString::number(next->missed));
    }
    return words.join(' ');
}

/// What a game that is exactly the match rig would give on each frame of the demo.
std::vector<Reading> readingsOfTheMatchDemo(const Profile& profile, FrameIndex count) {
    const Recording demo = openSource("demo:match").recording;
    const Schema& schema = demo.schema();
    std::vector<Reading> readings;
    for (Stepper stepper(demo, {}); stepper.next() < count;) {
        stepper.stepOrThrow();
        const std::vector<GroupId> present = schema.presentSlots(stepper.data());
        guest::Sample sample;
        for (const ProfileField& own : profile.fields) {
            const Field& field = schema.require(own.name);
            const bool exists =
                own.isPresence || !schema[field.group].slot || std::ranges::count(present, field.group) > 0;
            sample.push_back(exists ? std::optional(stepper.data().get(field)) : std::nullopt);
        }
        readings.push_back({std::make_shared<const guest::Sample>(sample)});
    }
    return readings;
}

/// The frames on which the rig's own eye is not the recorded one.
std::vector<FrameIndex> framesThatDiffer(Recording recording) {
    recording.setMode(RunMode::Simulate);
    const Column& recorded = *recording.findColumn("smooth_eye.x");
    const std::vector<double> own = valuesOf(recording, "smooth_eye.x");
    std::vector<FrameIndex> frames;
    for (FrameIndex frame = 0; frame < recording.frameCount; ++frame) {
        if (!recorded.isGap(frame) && recorded[frame].number() != own[frame])
            frames.push_back(frame);
    }
    return frames;
}

} // namespace

class LiveRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsTargets() {
        for (const char* text : {"auto", "pid:12", "gdb:localhost:2345", "gdb:[::1]:1", "gdb:/tmp/a:b",
                                 "gdb:g.sock", "pine", "pine:28012", "retroarch", "retroarch:9"})
            QCOMPARE(toText(parseTarget(text)), text);
        QCOMPARE(toText(parseTarget("gdb::3333")), "gdb:127.0.0.1:3333");
        for (const char* text :
             {"", "pid", "pid:0", "pid:x", "gdb:", "gdb:host:0", "pine:", "retroarch:65536", "auto:1"})
            VERIFY_CONTAINS(errorFrom([&] { parseTarget(text); }), "target '");
    }

    void readsAssignments() {
        const ProfilePtr profile = stamp::profile(Console::Ps1, stamp::Timing::None);
        QCOMPARE(parseAssignment(*profile, "delay = 4294967295").value, Value::ofInteger(-1));
        QCOMPARE(parseAssignment(*profile, "input=-3").value, Value::ofInteger(-3));
        VERIFY_CONTAINS(errorFrom([&] { parseAssignment(*profile, "inpt=1"); }), "the nearest is 'input'");
        VERIFY_CONTAINS(errorFrom([&] { parseAssignment(*profile, "input=x"); }), "not a value of input");
        VERIFY_CONTAINS(errorFrom([&] { parseAssignment(*openProfile("profile:melee"), "eye.z=1"); }),
                        "read-only");
    }

    void aLeadingCounterKeepsTheLastPoll() {
        QCOMPARE(framesOf(FrameCounter::Moves::Before,
                          {pollOf(1, 10, 0ms), pollOf(2, 15, 1ms), pollOf(2, 15, 2ms), pollOf(2, 20, 3ms),
                           pollOf(2, 20, 4ms), pollOf(3, 25, 5ms), pollOf(3, 30, 6ms), pollOf(4, 35, 7ms),
                           pollOf(4, 35, 8ms), pollOf(5, 45, 20ms)}),
                 "20 30? 35?");
    }

    void aTrailingCounterKeepsTheFirstPoll() {
        QCOMPARE(framesOf(FrameCounter::Moves::After,
                          {pollOf(1, 15, 0ms), pollOf(2, 20, 1ms), pollOf(2, 25, 2ms), pollOf(3, 35, 12ms)}),
                 "20 35?");
    }

    void tellsGapsFromStateLoads() {
        QCOMPARE(successionsOf(StoredType::U32,
                               {{7, 1s}, {8, 1s}, {8, 1s}, {12, 1s}, {3, 1s}, {900, 1s}, {1500, 11s}}),
                 "new 0 same 3 new new 599");
        QCOMPARE(successionsOf(StoredType::S8, {{126, 1s}, {0xFFFFFF81, 1s}, {120, 9s}}), "new 2 new");
        QCOMPARE(successionsOf(StoredType::U16, {{65535, 1s}, {0, 1s}}), "new 0");
    }

    void anyStepOfAClockIsOneFrame() {
        Continuity continuity(StoredType::U32, true);
        continuity.follow(100, Clock::time_point(1s));
        const Succession next =
            continuity.follow(130, Clock::time_point(1050ms)).value_or(Succession{.missed = -1});
        QVERIFY(next.missed == 0 && !next.startsSegment);
    }

    void meleeIsRightThroughAPauseAShakeAndItsMenus() {
        const ProfilePtr profile = openProfile("profile:melee");
        const auto indexOf = [&](std::string_view name) {
            return std::ranges::find(profile->fields, name, &ProfileField::name) - profile->fields.begin();
        };
        const std::vector<Reading> game = readingsOfTheMatchDemo(*profile, 700);
        LiveRecorder take(profile, maxFrameCount);
        const auto add =
            [&](int frame, std::initializer_list<std::pair<const char*, std::optional<Value>>> changes = {}) {
                guest::Sample sample = *game[frame].sample;
                for (const auto& [name, value] : changes)
                    sample[indexOf(name)] = value;
                take.add({std::make_shared<const guest::Sample>(sample)}, {});
            };
        for (int frame = 0; frame < 700; ++frame) {
            // The game zeroes a quake's input before it can be read.
            if (game[frame].sample->at(indexOf("shake.y")) != Value::ofFloat(0))
                add(frame, {{"in.quake.x", {}}, {"in.quake.y", {}}});
            else
                add(frame);
            // The pause camera moves the same transform, in a mode that has no eye.
            for (int paused = 0; frame == 30 && paused < 5; ++paused)
                add(frame, {{"eye.x", {}}, {"smooth_eye.x", Value::ofFloat(500)}});
        }
        add(699); // The menus: the camera is left as it was.
        const Recording recording = *take.snapshot();
        QVERIFY(recording.findColumn("smooth_eye.x")->isGap(32));
        QVERIFY(recording.findColumn("smooth_eye.x")->isGap(recording.frameCount - 1));
        QVERIFY(!sampling::unreadRows(recording).empty());
        QVERIFY(!check(recording).first);
    }

    void aWildCounterCostsLittle() {
        Continuity continuity(StoredType::U32);
        FrameIndex missed = 0;
        for (std::uint32_t poll = 0; poll < 10'000; ++poll)
            missed +=
                continuity.follow(poll * 100, Clock::time_point(poll * 1ms)).value_or(Succession{}).missed;
        QVERIFY(missed <= 3600 + 10 * 600);
    }

    void theRigCatchesUpAfterABreak() {
        const ProfilePtr profile = openProfile("profile:guest-match");
        const std::vector<Reading> readings = readingsOfTheMatchDemo(*profile, 200);
        LiveRecorder take(profile, maxFrameCount);
        const auto add = [&](int first, int last, Succession succession) {
            for (int frame = first; frame <= last; ++frame)
                take.add(readings[frame], frame == first ? succession : Succession{});
        };
        add(99, 129, {.startsSegment = true});
        const RecordingPtr early = take.snapshot();
        QCOMPARE(take.snapshot(), early);
        add(140, 169, {.missed = 10});
        add(60, 89, {.startsSegment = true});

        QCOMPARE(take.counts(), (Counts{100, 10, 0, 2}));
        QCOMPARE(early->frameCount, 30);
        QVERIFY(early->settings == take.snapshot()->settings);
        QCOMPARE(framesThatDiffer(*take.snapshot()), (std::vector{40, 70}));
        QCOMPARE(framesThatDiffer(parseTrace(traceText(*take.snapshot()))), (std::vector{40, 70}));
        QCOMPARE(take.snapshot()->source.lanes[0].spans[0].frames, (FrameRange{30, 39}));
    }

    void aGrowingTraceAlwaysOpens() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("out.csv").toStdString();
        const ProfilePtr profile = openProfile("profile:guest-match");
        LiveRecorder take(profile, maxFrameCount);
        take.setSampling({.emulator = "a,=1+1"});
        GrowingTrace trace(path);
        for (const Reading& reading : readingsOfTheMatchDemo(*profile, 5)) {
            take.add(reading, {});
            if (const RecordingPtr snapshot = take.snapshot()) {
                trace.update(*snapshot);
                QCOMPARE(traceText(openSource(path).recording), traceText(*snapshot));
            }
        }
        trace.finish(*take.snapshot());
        VERIFY_CONTAINS(qt(contentsOf(path)), "# Emulator: a=1+1\n");
        QCOMPARE(openSource(path).recording.frameCount, 4);
        VERIFY_CONTAINS(errorFrom([&] { GrowingTrace(path + "/none"); }), "cannot be written");
    }

    void readsGdbReplies() {
        using Kind = gdb::Token::Kind;
        QCOMPARE(gdb::framed("m80400000,10"), "$m80400000,10#86");
        QCOMPARE(gdb::nextToken("$OK#9A+").body, "OK");
        QCOMPARE(gdb::nextToken("$0* #7a").body, "0000");
        QCOMPARE(gdb::nextToken("$OK#9").kind, Kind::Incomplete);
        QCOMPARE(gdb::nextToken("$OK#00").kind, Kind::BadPacket);
        QCOMPARE(gdb::nextToken("$cut$OK#9a").size, 4U);
        QCOMPARE(gdb::nextToken('$' + std::string(70'000, 'a')).kind, Kind::BadPacket);
        QCOMPARE(gdb::parseStop("T0540:80003100;01:816fffd8;").value_or(gdb::StopPacket{}).powerPc,
                 0x80003100U);
        QVERIFY(gdb::isError("E00") && !gdb::isError("E0") && !gdb::isError("E000"));
        QVERIFY(!gdb::parseBytes("0g") && !gdb::parseBytes("-1") && !gdb::parseBytes("123"));
    }

    void readsPineAndRetroArchReplies() {
        using Kind = pine::Reply::Kind;
        QCOMPARE(pine::parseReply("\5\0\0\0\xFF"s).kind, Kind::Failed);
        QCOMPARE(pine::parseReply("\6\0\0\0\0"s).kind, Kind::Incomplete);
        QCOMPARE(pine::parseReply("\0\0\0\x7F"s).kind, Kind::Nonsense);
        QCOMPARE(pine::parseString("\3\0\0\0ab\0"s), "ab");
        QVERIFY(!pine::parseString("\xFF\0\0\0ab\0"s));

        const auto reply = [](std::string_view line) {
            return retroarch::parseReply(line).value_or(retroarch::Reply{});
        };
        QCOMPARE(reply("READ_CORE_MEMORY 100000 43 41\n").bytes, (std::vector<std::uint8_t>{0x43, 0x41}));
        QVERIFY(reply("READ_CORE_MEMORY 100000 -1 no memory map defined\n").isRefusal);
        QVERIFY(!retroarch::parseReply("READ_CORE_RAM 10 100"));
    }

    void takesAnyBytesAtAll() {
        const std::array seeds{"+$T0540:80003100;#a9$0*~#d8"s, "\x0B\0\0\0\0\2\0\0\0a\0"s,
                               "READ_CORE_RAM 10 1 2\n"s, "GET_STATUS PAUSED a,b,crc32=1"s};
        std::seed_seq seed{7};
        std::mt19937 random(seed);
        for (int round = 0; round < 20'000; ++round) {
            std::string text = seeds.at(random() % seeds.size());
            for (auto changes = random() % 4; changes > 0; --changes)
                text[random() % text.size()] =
                    random() % 2 == 0 ? text[random() % text.size()] : static_cast<char>(random());
            text.resize(random() % (text.size() + 1));

            const gdb::Token token = gdb::nextToken(text);
            QVERIFY(token.size <= text.size() &&
                    (token.size == 0) == (token.kind == gdb::Token::Kind::Incomplete));
            QVERIFY(!gdb::parseStop(text) || !gdb::parseBytes(text));
            QVERIFY(pine::parseString(pine::parseReply(text).results).value_or("").size() <= text.size());
            QVERIFY(retroarch::parseReply(text).value_or(retroarch::Reply{}).bytes.size() <= text.size());
            QVERIFY(retroarch::parseStatus(text).value_or(retroarch::Content{}).file.size() <= text.size());
        }
    }
};

QTEST_GUILESS_MAIN(LiveRulesTest)
#include "live_rules_test.moc"
