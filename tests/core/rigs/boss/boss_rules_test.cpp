#include "core/model/run/run.h"
#include "core/rigs/boss/rig.h"
#include "core/rigs/boss/step.h"

#include "tests/support/support.h"

#include <algorithm>

using namespace camscope;
using namespace camscope::boss;
using namespace camscope::test;

namespace {

bool advance(Frame& frame) {
    return !step(frame.parameters, frame.inputs, frame.state);
}

QString hex(std::initializer_list<Float> numbers) {
    QStringList words;
    for (const Float number : numbers)
        words << QString("%1").arg(number.bits(), 8, 16, QChar('0'));
    return words.join(' ');
}

QString hex(const Vec4& v) {
    return hex({v.x, v.y, v.z});
}

QStringList hex(const Mat4& matrix) {
    QStringList rows;
    for (const Vec4& v : matrix)
        rows << hex({v.x, v.y, v.z, v.w});
    return rows;
}

/// Four frames of the defaults, under `edits`.
Run runWith(const EditList& edits) {
    auto recording = std::make_shared<Recording>();
    recording->rig = &rig();
    recording->frameCount = 4;
    Run run(recording, edits);
    run.advanceThrough(FrameRange::open);
    return run;
}

Run runOf(std::initializer_list<std::string_view> texts) {
    EditList edits;
    for (const std::string_view text : texts)
        edits.push_back(parseEdit(rig().schema(), text));
    return runWith(edits);
}

State stateAfter(const Run& run, FrameIndex frame) {
    return run.snapshotAt(frame).after.as<Frame>().state;
}

QString faultOf(const Run& run) {
    return qt(run.fault().value_or(RunFault{}).message);
}

EditList editsOf(const Preset& preset) {
    EditList edits;
    for (const std::string_view setting : preset.settings)
        edits.push_back(parseSetting(rig().schema(), setting));
    return edits;
}

State stateUnder(std::string_view preset) {
    return stateAfter(runWith(editsOf(*std::ranges::find(rig().info().presets, preset, &Preset::name))), 0);
}

bool isFinite(const Shapes& shapes) {
    std::vector<Point> points;
    for (const Polyline& line : shapes.lines)
        points.insert(points.end(), line.points.begin(), line.points.end());
    for (const Solid& solid : shapes.solids) {
        for (const Triangle& triangle : solid.triangles)
            points.insert(points.end(), triangle.begin(), triangle.end());
    }
    for (const Marker& marker : shapes.markers)
        points.push_back(marker.at);
    return std::ranges::all_of(points, [](Point point) { return std::isfinite(dot(point, point)); });
}

} // namespace

/// The rules that the reference vectors leave out, and some that must hold without them.
class BossRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The values are the outputs of the game's own functions, as piney_apples publishes them.
    void cameraOneAndTheMatricesAreTheGames() {
        Frame frame{};
        const State& state = frame.state;
        frame.parameters.cameraExists = false;
        frame.inputs.player = frame.state.player.pos = {1500.5_f, -2500.25_f, 30_f, 1_f};
        frame.state.player.heading = 0.7_f;
        start(frame.parameters, frame.state);
        QCOMPARE(state.orbit.yaw16, 7301);
        QCOMPARE(hex({state.orbit.rot.x, state.orbit.rot.z}), "3e1470b4 3f333189");
        QCOMPARE(hex(state.shown.eye), "445c9022 c4dcc1e9 43910f68");

        QVERIFY(advance(frame));
        QCOMPARE(hex(state.shown.eye), "445c9022 c4dcc1e9 439b0f68");
        QCOMPARE(hex(state.shown.lookAt), "44bb9000 c51c4400 432a0000");
        QCOMPARE(hex(state.worldView),
                 QStringList({"bf43d1d0 bdbe8f22 3f232aa0 00000000", "bf24e560 3de24b9f bf41c407 00000000",
                              "80000000 bf7d509f be13ebc1 00000000", "c3e75af8 44120669 c4e7c7ef 3f800000"}));
        QCOMPARE(hex(state.worldScreen),
                 QStringList({"4450253b 449ac7b8 c4a3168b 3f232aa0", "c4f3870a c4b7ce81 44c1ac2e bf41c407",
                              "c393ebc1 c47c54bf 4393d98c be13ebc1", "ca793c43 ca4e1343 4f003a29 c4e7c7ef"}));

        frame.inputs.pad.right = {255, ps2::halfPi};
        QVERIFY(advance(frame));
        QCOMPARE(state.orbit.yaw16, 7810);
        QCOMPARE(hex(state.shown.eye), "4453cb22 c4e0a2f2 439b0f68");

        frame.inputs.pad.right = {255, 0_f};
        QVERIFY(advance(frame));
        QCOMPARE(hex({state.orbit.distance}), "44846666");
        QCOMPARE(hex(state.shown.eye), "4444c614 c4d88dc7 43a180b9");
    }

    void theConsolesFloatsMoveOnlyTheLastBits() {
        const auto eyeUnder = [](std::string_view mode) {
            return stateAfter(runOf({mode, "0..:in.boss.x=333.3", "0..:in.player.y=-71.7", "0:pitch=0.3"}), 3)
                .shown.eye;
        };
        const Vec4 cut = eyeUnder("0..:float_mode=0");
        const Vec4 console = eyeUnder("0..:float_mode=1");
        QVERIFY(hex(cut) != hex(console));
        for (const auto lane : {&Vec4::x, &Vec4::y, &Vec4::z})
            QVERIFY(std::abs(toDouble(cut.*lane) - toDouble(console.*lane)) < 0.01);
    }

    void theFloatModeActsOnlyOnItsOwnFrames() {
        // However small, a negative operand takes a cut sum one step down. The hardware loses it.
        const Run run =
            runOf({"0:pitch=0.5", "0..:in.set_pitch=2", "0..:in.pitch=-1e-20", "1..2:float_mode=1"});
        QCOMPARE(
            hex({stateAfter(run, 0).cam.pitch, stateAfter(run, 2).cam.pitch, stateAfter(run, 3).cam.pitch}),
            "3effffff 3effffff 3efffffe");
    }

    void theLensAgreesWithTheNextFramesMatrix_data() {
        QTest::addColumn<QString>("edit");
        QTest::newRow("level") << "0:pitch=0";
        QTest::newRow("pitched") << "0:pitch=0.4";
        QTest::newRow("camera 3") << "1:in.boss_dies=1";
        QTest::newRow("straight down") << "0:in.boss_dies=1";
    }

    void theLensAgreesWithTheNextFramesMatrix() {
        QFETCH(const QString, edit);
        const Run run =
            runOf({"0:death.distance=0", "0..:in.player.x=300", "1..:in.boss.x=900", edit.toStdString()});
        const Lens lens = rig().lens(run.snapshotAt(1).after);
        const Mat4 worldScreen = stateAfter(run, 2).worldScreen;
        for (const Point offset :
             {Point{}, Point{200, 50, 0}, Point{-150, 100, 180}, Point{40, -300, -120}}) {
            const Point point = lens.lookAt + offset;
            const Arithmetic fpu(FloatMode::Truncate);
            const Vec4 pixel = multiply(fpu, worldScreen,
                                        Vec4{Float::ofHost(static_cast<float>(point.x)),
                                             Float::ofHost(static_cast<float>(point.y)),
                                             Float::ofHost(static_cast<float>(point.z)), 1_f});
            const Point d = point - lens.eye;
            const double depth = dot(lens.forward, d);
            const double x = 2048 + 256 * dot(lens.right, d) / depth / lens.halfWidth;
            const double y = 2048 - 224 * dot(lens.up, d) / depth / lens.halfHeight;
            QVERIFY(std::abs(x - toDouble(fpu.divide(pixel.x, pixel.w))) < 0.01);
            QVERIFY(std::abs(y - toDouble(fpu.divide(pixel.y, pixel.w))) < 0.01);
        }
    }

    void theAxesAreTheGamesPictureAtHeadingZero() {
        const Lens lens = rig().lens(runOf({}).snapshotAt(0).after);
        const Axes& axes = rig().info().axes;
        QVERIFY(dot(lens.right, axes.right) > 0.999F && dot(lens.up, axes.up) > 0.999F);
        QVERIFY(cross(axes.right, axes.up) == axes.back);
    }

    void anUnknownModeLeavesOutSwayTiltAndLift() {
        const State bare =
            stateAfter(runOf({"0..:volume=2", "0..:lift=100", "0:move_transfer.y=2000", "0:sway=0.3",
                              "0:pitch=0.2", "0..:pitch_follows_zoom=0", "0:mode=9"}),
                       0);
        const State plain = stateAfter(runOf({"0:move_transfer.y=2000"}), 0);
        QCOMPARE(hex(bare.shown.eye), hex(plain.shown.eye));
        QCOMPARE(hex(bare.shown.lookAt), hex(plain.shown.lookAt));
    }

    void aZeroRangeRuns() {
        const Run run = runOf({"0..:max_range=0", "0..:volume=2"});
        QCOMPARE(faultOf(run), "");
        QCOMPARE(toDouble(stateAfter(run, 3).shown.eye.y), 1000);
    }

    void skippedDrawsCountAsMade() {
        const State skipped = stateAfter(runOf({"0..1:in.rand_skip=1000000000", "1:in.quake=1"}), 1);
        const State set = stateAfter(runOf({"0:rand_draws=2000000000", "1:in.quake=1"}), 1);
        QCOMPARE(skipped.randDraws, 2'000'000'003);
        QCOMPARE(hex(skipped.shown.eye), hex(set.shown.eye));
        QVERIFY(hex(skipped.shown.eye) != hex(stateAfter(runOf({"1:in.quake=1"}), 1).shown.eye));
    }

    void whatATraceCannotHoldIsAFault() {
        VERIFY_CONTAINS(faultOf(runOf({"0..:in.rand_skip=1000000000"})), "frame 2: rand_draws is 2000000000");
        VERIFY_CONTAINS(faultOf(runOf({"1:move_transfer.z=3e38", "1:in.player.z=3e38"})),
                        "frame 1: cam_pos.z");
    }

    void everyFieldsExtremesGiveFiniteStateAndShapes() {
        const Schema& schema = rig().schema();
        // Commands, so that their arguments are read too.
        const Run busy = runOf({"0..:volume=2", "0..:sway_enabled=1", "0:pitch=0.2", "0..:in.quake=1",
                                "0..:in.pad.left.power=255", "0..:player.walks=1", "1:in.set_mode=3",
                                "1..2:in.set_pitch=2", "1:in.set_rot_x_limit=1", "3:in.boss_dies=1"});
        for (const Field& field : schema.fields()) {
            for (const double number : {-4e38, 0.0, 4e38}) {
                EditList edits = busy.edits();
                const double accepted = std::clamp(number, field.domain.low, field.domain.high);
                edits.push_back({field.id, Value::nearest(field.type, accepted), {}});
                const Run run = runWith(edits);
                QVERIFY2(!run.fault() || run.fault().value_or(RunFault{}).field, field.name.c_str());
                for (FrameIndex frame = 0; run.reaches(frame); ++frame) {
                    const FrameSnapshot snapshot = run.snapshotAt(frame);
                    const auto isWritable = [&](const Field& any) {
                        return std::isfinite(snapshot.after.get(any).number());
                    };
                    QVERIFY2(std::ranges::all_of(schema.fields(), isWritable), field.name.c_str());
                    QVERIFY2(isFinite(rig().shapes(snapshot)) && !snapshot.explain().empty(),
                             field.name.c_str());
                }
            }
        }
    }

    void presetsGiveEachBossItsCamera() {
        QCOMPARE(hex(stateUnder("Skeith").shown.eye), hex(stateAfter(runOf({}), 0).shown.eye));
        QCOMPARE(hex(stateUnder("Innis").shown.eye), hex({0_f, 900_f, 200_f}));
        QCOMPARE(hex(stateUnder("Fidchell").shown.eye), hex({0_f, 1500_f, 250_f}));
        QCOMPARE(hex(stateUnder("Gorre").shown.eye), hex({0_f, 1500_f, 200_f}));
        QCOMPARE(stateUnder("Magus").cameraId, CameraSlot::Field);

        const BossCam kyvia = stateUnder("Kyvia").cam;
        const BossCam called = stateAfter(runOf({"0:in.set_rot_x_limit=1", "0:in.rot_x_limit=0.6"}), 0).cam;
        QCOMPARE(hex(kyvia.steady.eye), hex({0_f, 1050_f, 450_f}));
        QCOMPARE(hex({kyvia.pitchBase, kyvia.pitchSpan}), hex({called.pitchBase, called.pitchSpan}));
    }

    void eachPresetUndoesAnyOther() {
        const auto presets = rig().info().presets;
        for (const Preset& preset : presets)
            QVERIFY(std::ranges::equal(editsOf(preset), editsOf(presets.front()), {}, &Edit::field,
                                       &Edit::field));
    }
};

QTEST_APPLESS_MAIN(BossRulesTest)
#include "boss_rules_test.moc"
