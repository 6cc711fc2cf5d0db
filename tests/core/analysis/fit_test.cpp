#include "camscope/formats/open.h"
#include "camscope/model/simulate.h"
#include "core/model/camera/logged_camera.h"
#include "core/model/run/excerpt.h"

#include "tests/support/fit_cases.h"
#include "tests/support/support.h"

#include <QRegularExpression>

#include <cmath>

using namespace camscope;
using namespace camscope::test;

namespace {

using Names = std::vector<std::string>;

Names matchNames() {
    return {"stage.track_ratio", "stage.track_smooth", "tuning.eye_rate"};
}

Recording demo(const std::string& name, FrameIndex frames = 300) {
    return repeatedTo(openSource("demo:" + name).recording, frames);
}

/// The trace of a run with these values, which has lost all word of them.
Recording traceWith(const Recording& inputs, const Names& names, const std::vector<double>& values) {
    EditList edits;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Field& field = inputs.schema().require(names[i]);
        edits.push_back(settingEdit(field, Value::nearest(field.type, values[i])));
    }
    Recording trace = recordRun(inputs, edits);
    for (const Edit& edit : edits)
        std::erase_if(trace.settings, [&](const Setting& setting) { return setting.field == edit.field; });
    return trace;
}

/// Empty if each value was found to within 1%, and with no doubt.
QString missesOf(const FitResult& result, const std::vector<double>& values) {
    QString misses;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const FittedParameter& found = result.parameters.at(i);
        if (found.ambiguity || std::abs(found.value.number() - values[i]) > std::abs(values[i]) / 100) {
            misses += QString("%1 for %2 %3; ")
                          .arg(found.value.number())
                          .arg(values[i])
                          .arg(found.ambiguity ? qt(found.ambiguity->text) : "");
        }
    }
    return misses;
}

QString missesOf(const Recording& trace, const Names& free, const std::vector<double>& values) {
    return missesOf(fit(problemOf(trace, free)), values);
}

QString ambiguityOf(const FitResult& result, std::size_t index) {
    const std::optional<Ambiguity>& ambiguity = result.parameters.at(index).ambiguity;
    return ambiguity ? qt(nameOf(ambiguity->kind)) + ": " + qt(ambiguity->text) : "none";
}

/// The player walks out of room 0 and into room 1.
Recording twoRooms() {
    std::string text = "# rig: room\n# set room.0.camera_byte = 8\n# set room.0.min.x = -9000\n"
                       "# set room.0.max.x = 0\n# set room.1.min.x = 0\n# set room.1.max.x = 30000\n"
                       "# set in.player.heading = 1024\n# set in.player.speed = 8\nframe,in.player.x\n";
    for (int frame = 0; frame < 120; ++frame)
        text += std::to_string(frame) + ',' + std::to_string(80 * frame - 3000) + '\n';
    return parseTrace(text);
}

} // namespace

class FitTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void recoversSeededValues() {
        std::seed_seq seed{7};
        std::mt19937 random(seed);
        const auto between = [&](double low, double high) {
            return low * std::pow(high / low, static_cast<double>(random() % 1000) / 1000);
        };
        for (int round = 0; round < 8; ++round) {
            const bool isMatch = round % 2 == 0;
            const Names names = isMatch ? matchNames() : Names{"transfer.y", "transfer.z"};
            const std::vector<double> values =
                isMatch ? std::vector{between(0.5, 2.5), between(0.3, 3), between(0.04, 0.3)}
                        : std::vector{between(300, 3000), between(40, 900)};
            const Recording trace = traceWith(demo(isMatch ? "match" : "boss"), names, values);
            QCOMPARE(missesOf(trace, names, values), "");
            QCOMPARE(missesOf(withCameraOnly(trace), names, values), "");
            QCOMPARE(missesOf(withNoise(withCameraOnly(trace), isMatch ? 0.05 : 1, random), names, values),
                     "");
        }
    }

    void neverReadsTheAnswer() {
        // Nothing zooms, so the file's own zoom rate would fit as well as any.
        Recording trace = traceWith(demo("match", 20), {"stage.track_ratio"}, {1.25});
        const Schema& schema = trace.schema();
        trace.set(schema.require("tuning.zoom_rate").id, Value::ofFloat(0.5F));
        trace.set(schema.require("stage.track_ratio").id, Value::ofFloat(3));
        const FitResult result = fit(problemOf(trace, {"stage.track_ratio", "tuning.zoom_rate"}));
        QCOMPARE(toText(result.parameters[0].value), "1.25");
        QCOMPARE(toText(result.parameters[1].value), "0.02");
        VERIFY_CONTAINS(ambiguityOf(result, 1), "no_effect");
        QCOMPARE(result.error, 0);
        QVERIFY(result.errorBefore.value_or(0) > 1);
    }

    void overridesAParametersColumn() {
        Recording trace = traceWith(demo("match"), {"stage.track_ratio"}, {1.7});
        trace.columns.push_back(
            recordRun(trace, parseEdits(trace, {"9..:stage.track_ratio=3"}), Names{"in.stage.track_ratio"})
                .columns[0]);
        const FitResult result = fit(problemOf(trace, {"stage.track_ratio"}));
        QCOMPARE(missesOf(result, {1.7}), "");
        VERIFY_CONTAINS(qt(result.warnings.at(0)), "stage.track_ratio changes");
    }

    void keepsEditsOfSomeFrames() {
        const Recording inputs = demo("match");
        FitProblem problem = problemOf(inputs, {"tuning.eye_rate"});
        problem.target = std::make_shared<const Recording>(
            recordRun(inputs, parseEdits(inputs, {"0..:tuning.eye_rate=0.07", "150..:tuning.eye_rate=0.4"})));
        problem.edits = parseEdits(inputs, {"0..:tuning.eye_rate=0.9", "150..:tuning.eye_rate=0.4"});
        const FitResult result = fit(problem);
        QVERIFY(result.edits ==
                parseEdits(inputs, {"0..:tuning.eye_rate=0.07", "150..:tuning.eye_rate=0.4"}));
    }

    void recoversEachByte() {
        const Names byte{"room.1.camera_byte"};
        for (const double value : {1, 3, 6, 7, 8, 9, 10, 11, 12, 13, 77})
            QCOMPARE(missesOf(traceWith(twoRooms(), byte, {value}), byte, {value}), "");
        QCOMPARE(missesOf(withCameraOnly(traceWith(twoRooms(), byte, {9})), byte, {9}), "");
        const FitResult alike = fit(problemOf(withCameraOnly(traceWith(twoRooms(), byte, {11})), byte));
        QCOMPARE(ambiguityOf(alike, 0), "several_values: these fit equally well: 7, 11");
    }

    void mixesBytesAndNumbers() {
        const Names names{"room.1.camera_byte", "room.1.post.x", "room.1.post.y"};
        const std::vector<double> values{3, 5210, -1800};
        QCOMPARE(missesOf(withCameraOnly(traceWith(twoRooms(), names, values)), names, values), "");
    }

    void tellsOfAProduct() {
        Recording trace = withCameraOnly(traceWith(demo("match"), matchNames(), {1.2, 1.5, 0.2}));
        std::erase_if(trace.columns,
                      [](const Column& column) { return column.name().starts_with("look_at"); });
        const FitResult result = fit(problemOf(trace, matchNames()));
        QCOMPARE(ambiguityOf(result, 0), "none");
        QCOMPARE(ambiguityOf(result, 1),
                 "combination: only its combination with tuning.eye_rate is determined");
        QCOMPARE(ambiguityOf(result, 2),
                 "combination: only its combination with stage.track_smooth is determined");
        QVERIFY(std::abs(result.parameters[1].value.number() * result.parameters[2].value.number() - 0.3) <
                1e-3);
    }

    void tellsOfAClamp() {
        const Recording trace = traceWith(demo("match"), {"stage.track_smooth", "tuning.eye_rate"}, {1, 1.5});
        const QString ambiguity = ambiguityOf(fit(problemOf(trace, {"tuning.eye_rate"})), 0);
        QVERIFY2(ambiguity.contains(QRegularExpression(R"(from about (1|1\.00\d*) up)")),
                 qPrintable(ambiguity));
    }

    void keepsWithinLimits() {
        const Recording trace = traceWith(demo("boss"), {"transfer.z"}, {640});
        QCOMPARE(missesOf(trace, {"transfer.z=500..900"}, {640}), "");
        const FitResult held = fit(problemOf(trace, {"transfer.z=..400"}));
        QCOMPARE(held.parameters[0].value.number(), 400);
        VERIFY_CONTAINS(ambiguityOf(held, 0), "at_limit");
    }

    void fitsToALogWithItsOwnNumbers() {
        const Recording inputs = demo("match");
        Recording log =
            withCameraOnly(excerpt(inputs, parseEdits(inputs, {"0..:tuning.eye_rate=0.25"}), {100, 250}));
        std::erase_if(log.columns, [](const Column& column) { return column.isInput(); });
        log.settings.clear();
        log.firstNumber = 100;
        logged::attachCamera(log, {});
        FitProblem problem = problemOf(inputs, {"tuning.eye_rate"});
        problem.target = std::make_shared<const Recording>(log);
        problem.frames = {120};
        const FitResult result = fit(problem);
        QCOMPARE(missesOf(result, {0.25}), "");
        QCOMPARE(result.frames, (FrameRange{120, 250}));
    }

    void resyncsWhenTheStartIsUnknown() {
        const Recording inputs = demo("match");
        Recording trace = excerpt(inputs, parseEdits(inputs, {"0..:tuning.eye_rate=0.05"}), {100, 200});
        std::erase_if(trace.settings, [&](const Setting& setting) {
            return trace.schema()[setting.field].name.starts_with("smooth_eye");
        });
        const FitResult result = fit(problemOf(trace, {"tuning.eye_rate"}));
        QCOMPARE(missesOf(result, {0.05}), "");
        VERIFY_CONTAINS(qt(result.warnings.at(0)), "each step");
    }

    void findsWhatActsOnlyLate() {
        Recording inputs = withCameraOnly(demo("boss", 3000));
        inputs.script = parseEdits(inputs, {"2900:in.boss_dies=1"});
        std::erase_if(inputs.columns, [](const Column& column) { return column.name() == "in.boss_dies"; });
        const Names names{"transfer.y", "death.height"};
        QCOMPARE(missesOf(withCameraOnly(traceWith(inputs, names, {1300, 750})), names, {1300, 750}), "");
    }

    void reportsProgressAndCancels() {
        std::vector<double> shares;
        const FitProblem problem =
            problemOf(traceWith(demo("match"), matchNames(), {2, 2, 0.1}), matchNames());
        const auto cancelSoon = [&](double share) {
            shares.push_back(share);
            if (shares.size() == 3)
                throw Error("cancelled");
        };
        QCOMPARE(errorFrom([&] { fit(problem, cancelSoon); }), "cancelled");
        QVERIFY(shares[0] < shares[1] && shares[1] < shares[2] && shares[2] < 1);
    }

    void refusesWhatCannotBeFitted() {
        const Recording trace = recordRun(demo("match", 20), {});
        const auto errorOf = [](const Recording& recording, const Names& free) {
            return errorFrom([&] { fit(problemOf(recording, free)); });
        };
        VERIFY_CONTAINS(errorOf(demo("match"), {"aspect"}), "no recorded camera");
        VERIFY_CONTAINS(errorOf(trace, {}), "no parameter is free");
        VERIFY_CONTAINS(errorOf(trace, {"aspect", "aspect"}), "more than once");
        VERIFY_CONTAINS(errorOf(trace, {"aspec"}), "'aspect'");
        VERIFY_CONTAINS(errorOf(trace, {"eye.x"}), "afresh");
        VERIFY_CONTAINS(errorOf(trace, {"aspect=1"}), "LO..HI");
        VERIFY_CONTAINS(errorOf(trace, {"aspect=2..1"}), "must come first");
        VERIFY_CONTAINS(errorOf(trace, {"aspect=nan..1"}), "not a finite number");
        VERIFY_CONTAINS(errorOf(trace, {"aspect=-2..0"}), "above 0");
        VERIFY_CONTAINS(errorOf(trace, {"player_subject=0.2..0.8"}), "no value within");

        FitProblem faulty = problemOf(trace, {"aspect"});
        faulty.edits = {{trace.schema().require("in.subject.0.pos.x").id, Value::ofFloat(NAN), {5, 5}}};
        VERIFY_CONTAINS(errorFrom([&] { fit(faulty); }), "frame 5");
    }
};

QTEST_APPLESS_MAIN(FitTest)
#include "fit_test.moc"
