#include "core/formats/slippi/import.h"
#include "core/formats/slippi/names.h"
#include "core/formats/slippi/parser.h"
#include "core/model/run/run.h"
#include "core/rigs/match/rig.h"

#include "tests/support/replay_builder.h"
#include "tests/support/support.h"

#include <limits>
#include <random>

using namespace camscope;
using namespace camscope::slippi;
using namespace camscope::test;

namespace {

using Values = std::vector<double>;

Replay parse(std::string bytes) {
    InputFile file = InputFile::ofBytes(std::move(bytes));
    return parseReplay(file);
}

ReplayBuilder& addFrame(ReplayBuilder& builder, std::int32_t frame, float x = 0) {
    builder.frameStart(frame).preFrame(frame, 0).preFrame(frame, 1);
    return builder.postFrame({.frame = frame, .x = x}).postFrame({.frame = frame, .player = 1, .x = x});
}

ReplayBuilder twoFrames() {
    ReplayBuilder builder;
    return addFrame(addFrame(builder, -123), -122);
}

/// Imports one fighter's frames, numbering them itself.
Recording importFighter(std::vector<PostFrame> frames, ReplayBuilder builder = ReplayBuilder()) {
    std::int32_t number = firstFrameNumber;
    for (PostFrame& frame : frames) {
        frame.frame = number++;
        builder.postFrame(frame);
    }
    return importReplay(parse(builder.gameEnd().bytes()));
}

} // namespace

class SlippiTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void decodesNames() {
        QCOMPARE(qt(decodeName("\x82\x60\x81\x40\x81\x60\x81\x66\x81\x68\x82\xBC")), "A ~'\"ぞ");
        QCOMPARE(qt(decodeName(std::string_view("ab\0cd", 5))), "ab");
        QCOMPARE(qt(decodeName("a\xFF"
                               "b\x82")),
                 "a\uFFFDb\uFFFD");
    }

    void theLastAttemptIsWhatHappened() {
        ReplayBuilder builder = twoFrames();
        builder.frameStart(-122).postFrame({.frame = -122, .x = 7}).gameEnd();
        const Replay replay = parse(builder.bytes());
        QCOMPARE(replay.frameCount, 2);
        QCOMPARE(replay.rollbackFrames, 1);
        QCOMPARE(replay.fighters[0][1].x, 7.0F);
        QVERIFY(!replay.fighters[2][1].present);
        QVERIFY(replay.warnings.empty());
    }

    void aFieldExistsIfThePayloadReachesIt() {
        const auto bitIn = [](std::uint16_t size) {
            const Replay replay =
                parse(ReplayBuilder(8, size).postFrame({.offScreen = true}).gameEnd().bytes());
            return replay.hasOffScreenBit && replay.fighters[0][0].offScreen;
        };
        QVERIFY(!bitIn(0x29));
        QVERIFY(bitIn(0x2A) && bitIn(500));
    }

    void stopsAtDamageAndKeepsTheRest_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* name, const ReplayBuilder& builder, const char* cause) {
            QTest::newRow(name)
                << QByteArray::fromStdString(builder.bytes())
                << QString("offset %1: the replay is %2").arg(twoFrames().bytes().size()).arg(cause);
        };
        constexpr float infinity = std::numeric_limits<float>::infinity();
        row("no end", twoFrames(), "incomplete: it has no Game End");
        row("cut", twoFrames().raw("\x38\xFF"), "incomplete: it is cut off inside an event");
        row("code", twoFrames().raw("U"), "damaged: event code 0x55");
        row("player", twoFrames().postFrame({.frame = -121, .player = 4}),
            "damaged: there is no player index 4");
        row("position", twoFrames().postFrame({.frame = -121, .y = infinity}),
            "damaged: a fighter's position");
        row("leap", twoFrames().postFrame({.frame = 2'000'000'000}), "damaged: frame 2000000000");
        row("gap", twoFrames().frameStart(-120), "damaged: frame -120");
        row("early", twoFrames().frameStart(-124), "damaged: frame -124");
    }

    void stopsAtDamageAndKeepsTheRest() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, warning);
        const Replay replay = parse(bytes.toStdString());
        QCOMPARE(replay.frameCount, 2);
        QCOMPARE(replay.warnings.size(), 1U);
        VERIFY_CONTAINS(qt(replay.warnings.front()), warning);
    }

    void aCutAnywhereKeepsExactlyTheWholeFrames() {
        ReplayBuilder builder;
        const std::size_t settingsEnd = builder.bytes().size();
        const std::size_t firstEnd = addFrame(builder, -123).bytes().size();
        const std::string whole = addFrame(builder, -122).bytes();
        for (std::size_t size = 0; size < whole.size(); ++size) {
            if (size < settingsEnd)
                VERIFY_CONTAINS(errorFrom([&] { parse(whole.substr(0, size)); }), "offset ");
            else
                QCOMPARE(parse(whole.substr(0, size)).frameCount, size < firstEnd ? 0 : 1);
        }
    }

    void aCutDuringRollbackKeepsTheEarlierAttempt() {
        ReplayBuilder builder = twoFrames();
        builder.frameStart(-123).preFrame(-123, 0).preFrame(-123, 1).postFrame({.x = 7});
        const Replay replay = parse(builder.bytes());
        QCOMPARE(replay.frameCount, 2);
        QCOMPARE(replay.fighters[0][0].x, 0.0F);
        QVERIFY(replay.fighters[2][0].present);
    }

    void refusesAPostFrameThatIsTooShort() {
        VERIFY_CONTAINS(errorFrom([] { parse(ReplayBuilder(8, 32).bytes()); }), "listed with 32 bytes");
    }

    void corruptBytesGiveAnErrorOrARun() {
        const std::string whole = twoFrames().gameEnd().bytes();
        std::mt19937 random(2);
        int opened = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            std::string bytes = whole;
            for (int i = 0; i < 8; ++i)
                bytes[random() % bytes.size()] = static_cast<char>(random());
            const QString error = errorFrom([&] {
                Run run(std::make_shared<const Recording>(importReplay(parse(bytes))));
                run.advanceThrough(FrameRange::open);
                opened += run.finished() ? 1 : 0;
            });
            QVERIFY2(error == "no error" || error.startsWith("offset "), qPrintable(error));
        }
        QVERIFY(opened > 1000);
    }

    void theFirstRowIsAnExtraSnap() {
        const Recording recording = importFighter({{.x = 5}, {.x = 6, .facing = 0}});
        QCOMPARE(valuesOf(recording, "in.snap"), (Values{1, 0, 0}));
        QCOMPARE(valuesOf(recording, "in.subject.0.snap_ext"), (Values{1, 1, 0}));
        QCOMPARE(valuesOf(recording, "in.subject.0.pos.x"), (Values{5, 5, 6}));
        QCOMPARE(valuesOf(recording, "in.subject.0.target_ext.left"), (Values{-9, -9, -22}));
        QVERIFY(recording.source.ownFrameOffset == -124);
    }

    void aKnockedOutFighterIsHeldThenSentToItsPlatform() {
        const Recording recording = importFighter({{.y = 1},
                                                   {.action = 0, .y = 2},
                                                   {.action = 12, .y = 90},
                                                   {.action = 12, .y = 50},
                                                   {.action = 13, .y = 49}});
        QCOMPARE(valuesOf(recording, "in.subject.0.pos.y"), (Values{11, 11, 11, 60, 60, 59}));
        QCOMPARE(valuesOf(recording, "in.subject.0.bone_pos.y"), (Values{8, 8, 8, 97, 57, 56}));
        QCOMPARE(valuesOf(recording, "in.subject.0.snap_ext"), (Values{1, 1, 0, 1, 0, 0}));
    }

    void aStarKoIsFramedAtTheTop() {
        constexpr std::uint16_t stadium = 3; // Its bounds end at 120 and its blast zone at 180.
        const Recording recording = importFighter({{}, {.action = 4, .x = 90}}, ReplayBuilder(stadium));
        QCOMPARE(valuesOf(recording, "in.subject.0.pos.x").back(), 60.0);
        QCOMPARE(valuesOf(recording, "in.subject.0.pos.y").back(), 180.0);
    }

    void kirbysUpThrowHoldsBothFighters() {
        ReplayBuilder builder;
        builder.postFrame({.character = 4}).postFrame({.player = 1});
        builder.postFrame({.frame = -122, .character = 4, .action = 221, .x = 5});
        builder.postFrame({.frame = -122, .player = 1, .action = 241, .x = 5});
        builder.postFrame({.frame = -121, .character = 4, .action = 237, .x = 6});
        builder.postFrame({.frame = -121, .player = 1, .action = 241, .x = 6});
        const Recording recording = importReplay(parse(builder.gameEnd().bytes()));
        QCOMPARE(valuesOf(recording, "in.subject.0.pos.x"), (Values{0, 0, 0, 0}));
        QCOMPARE(valuesOf(recording, "in.subject.2.pos.x"), (Values{0, 0, 0, 6}));
        QCOMPARE(valuesOf(recording, "in.subject.2.bone_pos.x"), (Values{0, 0, 5, 6}));
    }

    void thePlayersSizeScalesTheBox() {
        const Recording recording = importFighter({{}}, ReplayBuilder(8, 84, 2));
        QCOMPARE(valuesOf(recording, "in.subject.0.target_ext.top").back(), 32.0);
        QCOMPARE(valuesOf(recording, "in.subject.0.pos.y").back(), 20.0);
    }

    void zeldaBecomesSheik() {
        const Recording recording = importFighter({{.character = 19}, {.character = 19}, {.character = 7}});
        QCOMPARE(qt(recording.nameOf(match::subjectGroup(0), 2)), "P1 Zelda");
        QCOMPARE(qt(recording.nameOf(match::subjectGroup(0), 3)), "P1 Sheik");
        QCOMPARE(valuesOf(recording, "in.subject.0.snap_ext"), (Values{1, 1, 0, 1}));
    }

    void marksEstimatesAndOnlyThose() {
        const auto isEstimate = [](std::uint16_t stage, std::uint8_t character, const char* name) {
            const Recording recording = importFighter({{.character = character}}, ReplayBuilder(stage));
            return recording.source.estimateAt(match::rig().schema().require(name).id, 0) != nullptr;
        };
        constexpr std::uint16_t battlefield = 31;
        constexpr std::uint16_t onett = 9;
        QVERIFY(!isEstimate(8, 0, "stage.track_ratio") && isEstimate(battlefield, 0, "stage.track_ratio"));
        QVERIFY(!isEstimate(battlefield, 0, "stage.bounds.left") &&
                isEstimate(onett, 0, "stage.bounds.left"));
        QVERIFY(!isEstimate(8, 0, "in.subject.0.target_ext.top") &&
                isEstimate(8, 1, "in.subject.0.target_ext.top"));
        QVERIFY(isEstimate(8, 0, "in.subject.0.bone_pos.y") && isEstimate(999, 0, "stage.fov"));
    }

    void warnsOfStandInNumbers() {
        const auto warnings = importFighter({{.character = 32}}, ReplayBuilder(84)).source.warnings;
        QCOMPARE(warnings.size(), 2U);
        VERIFY_CONTAINS(qt(warnings[0]), "stage 84 has no built-in numbers");
        VERIFY_CONTAINS(qt(warnings[1]), "fighter 32 on port 1 has no built-in numbers");
    }
};

QTEST_APPLESS_MAIN(SlippiTest)
#include "slippi_test.moc"
