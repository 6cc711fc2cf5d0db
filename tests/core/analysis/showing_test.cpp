#include "camscope/formats/open.h"
#include "core/analysis/effect/edit_effect.h"
#include "core/analysis/score/run_summary.h"
#include "core/analysis/search/plot_scale.h"
#include "core/formats/demo.h"
#include "core/model/camera/eye_path.h"
#include "core/model/edit/edit_arguments.h"
#include "core/model/edit/edit_scope.h"
#include "core/model/run/event_legend.h"

#include "tests/support/replay_builder.h"
#include "tests/support/support.h"

#include <QTemporaryDir>

using namespace camscope;
using namespace camscope::test;

namespace {

EditEffect effectOf(std::string_view demo, std::string_view edit) {
    const auto recording = std::make_shared<const Recording>(loadDemo(demo));
    return explainEdits({recording}, {recording, parseEdits(*recording, {edit})});
}

QString alternativesOf(std::string_view demo, const EditEffect& effect) {
    QStringList texts;
    for (const Alternative& alternative : effect.alternatives)
        texts << qt(toText(loadDemo(demo).schema(), alternative.edits.front()));
    return texts.join(' ');
}

} // namespace

/// What the window shows that takes no window to work out.
class ShowingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachKindOfFieldHasItsUsualFrames() {
        const Recording recording = loadDemo("demo:match");
        const auto framesFor = [&](EditScope::Kind kind, const char* name) {
            return qt(toText(EditScope{kind, 20}.framesFor(recording.schema().require(name))));
        };
        QCOMPARE(framesFor(EditScope::Kind::Automatic, "stage.fov"), "0..");
        QCOMPARE(framesFor(EditScope::Kind::Automatic, "in.subject.0.state"), "20..");
        QCOMPARE(framesFor(EditScope::Kind::Automatic, "fov"), "20");
        QCOMPARE(framesFor(EditScope::Kind::FromHere, "fov"), "20..");
        QCOMPARE(framesFor(EditScope::Kind::Everywhere, "in.snap"), "20");
    }

    void aChangeIsMeasuredAsTheColumnsShowIt() {
        const auto recording = std::make_shared<const Recording>(loadDemo("demo:match"));
        const EditList edits = parseEdits(*recording, {"600..800:stage.bounds.right=90"});
        std::vector<double> squares(recording->frameCount);
        for (const char* axis : {"eye.x", "eye.y", "eye.z"}) {
            const std::vector<double> before = valuesOf(*recording, axis);
            const std::vector<double> after = valuesOf(*recording, axis, edits);
            for (std::size_t frame = 0; frame < squares.size(); ++frame)
                squares[frame] += std::pow(after[frame] - before[frame], 2);
        }
        const ViewChange change = findViewChange({recording}, {recording, edits}).value_or(ViewChange());
        QCOMPARE(change.frames.first,
                 std::ranges::find_if(squares, [](double s) { return s > 0; }) - squares.begin());
        QCOMPARE(change.peakFrame, std::ranges::max_element(squares) - squares.begin());
        QCOMPARE(change.peak, std::sqrt(squares[change.peakFrame]));
    }

    void anEditThatComesTooLateOffersTheWholeRecording() {
        const EditEffect effect = effectOf("demo:room", "110..:room.2.camera_byte=7");
        VERIFY_CONTAINS(qt(effect.text), "does not change the view");
        VERIFY_CONTAINS(qt(effect.text), "it would from frame 91");
        QCOMPARE(alternativesOf("demo:room", effect), "0..:room.2.camera_byte=7");
    }

    void stateOffersItsParameter() {
        const EditEffect overwritten = effectOf("demo:match", "50:target_fov=40");
        VERIFY_CONTAINS(qt(overwritten.text), "it is state");
        QCOMPARE(alternativesOf("demo:match", overwritten), "0..:stage.fov=40");
        QCOMPARE(alternativesOf("demo:match", effectOf("demo:match", "50:fov=40")),
                 "0..:stage.fov=40 50..:fov=40");
    }

    void anIdleEditSaysWhy() {
        VERIFY_CONTAINS(qt(effectOf("demo:match", "0..:stage.track_smooth=1.5").text),
                        "had that value already");
        const EditEffect unread = effectOf("demo:match", "0..:in.subject.0.on_ledge=1");
        VERIFY_CONTAINS(qt(unread.text), "on any frame of this recording");
        QVERIFY(unread.alternatives.empty() && !unread.peakFrame);
    }

    void argumentsReadBack() {
        const EditArguments arguments{{"a=1", "b=-2"}, {"-5..:c=3", "7:d=4"}};
        const EditArguments read = EditArguments::parse(arguments.commandLine() + '\n');
        QVERIFY(read.settings == arguments.settings && read.timed == arguments.timed);
        VERIFY_CONTAINS(errorFrom([] { EditArguments::parse("hello"); }), "hello");
    }

    void aLongPathKeepsItsSpikeAndBreaksAtCuts() {
        std::vector<Point> eyes(216'000);
        for (std::size_t i = 0; i < eyes.size(); ++i)
            eyes[i] = {std::sin(static_cast<double>(i) / 40), std::cos(static_cast<double>(i) / 53), 0};
        eyes[123'457].z = 50;
        eyes[70'001].x = std::nan("");
        const EyePath path(eyes, {{EventKind::Cut, {999, 999}, {}}, {EventKind::Clamp, {5000, 5001}, {}}});
        const std::vector<EyePath::Leg> legs = path.legsAround(200'000);
        const auto hasLeg = [&](auto isIt) { return std::ranges::any_of(legs, isIt, &EyePath::Leg::frames); };
        QVERIFY(legs.size() < EyePath::maxCorners + std::size_t{2} * EyePath::exactFrames + 2);
        QVERIFY(hasLeg([](FrameRange leg) { return leg.last == 123'457; }));
        QVERIFY(hasLeg([](FrameRange leg) { return leg == FrameRange{200'100, 200'101}; }));
        QVERIFY(!hasLeg([](FrameRange leg) {
            return leg.contains(FrameRange{998, 999}) || leg.contains(70'001);
        }));
        QCOMPARE(path.marks().size(), 1U);
    }

    void aPathThatNeverMovesHasNoLegs() {
        QVERIFY(EyePath({}, {}).legsAround(0).empty());
        QVERIFY(EyePath(std::vector<Point>(9), {}).legsAround(3).empty());
    }

    void oneSpikeDoesNotFlattenAPlot() {
        std::vector<Extent> columns(500);
        for (int x = 0; x < 500; ++x)
            columns[x] = {0, x % 10 / 3.0};
        QCOMPARE(scaleWithoutSpikes(columns).high, 3.0);
        columns[77].high = 5000;
        QCOMPARE(scaleWithoutSpikes(columns).high, 4.5);
        std::vector<Extent> flag(500, {0, 0});
        flag[77].high = 1;
        QCOMPARE(scaleWithoutSpikes(flag).high, 1.0);
    }

    void ticksAreRoundAndReadApart() {
        QCOMPARE(roundTicks({0.00078, 3.698}, 4), (std::vector<double>{1, 2, 3}));
        const std::vector<double> far = roundTicks({5000000.01, 5000000.21}, 4);
        QCOMPARE(qt(tickText(far.front(), far)), "5000000.1");
    }

    void aKnockOutIsNotTimeOffScreen() {
        ReplayBuilder builder;
        for (int index = 0; index < 100; ++index) {
            const bool isDead = index >= 50 && index < 80;
            builder.postFrame({.frame = index - 123,
                               .action = static_cast<std::uint16_t>(isDead ? 2 : 14),
                               .x = index >= 40 && index < 80 ? 900.0F : 0.0F,
                               .stocks = static_cast<std::uint8_t>(index < 50 ? 4 : 3)});
        }
        const QTemporaryDir folder;
        const std::string path = folder.filePath("ko.slp").toStdString();
        writeFile(path, builder.gameEnd().bytes());
        const auto recording = std::make_shared<const Recording>(openSource(path).recording);
        const RunSummaryPtr summary = summarizeRun(recording);
        QStringList listed;
        for (const Event& event : summary->events) {
            if (event.owner && event.frames.first <= 80)
                listed << qt(toText(event.frames) + ' ' + event.text);
        }
        QCOMPARE(listed, (QStringList{"41..50 P1 Mario: off the right edge",
                                      "51..80 P1 Mario: knocked out, 3 stocks left"}));
        QCOMPARE(summary->scores.over({0, 80}).offScreen.front().frames, 10);
    }
};

QTEST_APPLESS_MAIN(ShowingTest)
#include "showing_test.moc"
