#include "camscope/formats/open.h"
#include "camscope/model/simulate.h"
#include "core/analysis/events/events.h"
#include "core/model/camera/logged_camera.h"
#include "widgets/dialogs/fit_dialog.h"
#include "widgets/plots/scorecard_panel.h"

#include "tests/support/path_log.h"
#include "tests/support/support.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTreeWidget>

#include <cmath>

using namespace camscope;
using namespace camscope::test;

namespace {

RecordingPtr shared(Recording recording) {
    return std::make_shared<const Recording>(std::move(recording));
}

RecordingPtr demo(const std::string& name) {
    return shared(openSource("demo:" + name).recording);
}

/// Moves 1 a frame, but for 5 on frame 2000 and a gap on frame 10.
RecordingPtr steadyLog() {
    Recording log = pathLog(3000, [](FrameIndex frame) {
        return frame == 10 ? std::nullopt : std::optional<double>(frame + (frame >= 2000 ? 4 : 0));
    });
    log.firstNumber = 100;
    logged::attachCamera(log, {});
    return shared(std::move(log));
}

/// Makes subject 0's point of sight leave the picture on `frames`.
Edit hide(const Recording& recording, FrameRange frames) {
    return {recording.schema().require("in.subject.0.bone_pos.x").id, Value::ofFloat(9000), frames};
}

} // namespace

class ScoringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSummaryGivesWhatSeparatePassesDo() {
        for (const char* name : {"match", "boss", "room"}) {
            const RecordingPtr recording = demo(name);
            const RunSummaryPtr found = summarizeRun(recording);
            QCOMPARE(traceText(*found->columns), traceText(recordRun(*recording, {})));
            QCOMPARE(found->events.size(), walkRun(*recording, {}).events.size());
        }
        QVERIFY(summarizeRun(steadyLog())->columns == nullptr);
    }

    void aSummarySharesEqualColumns() {
        const RecordingPtr recording = demo("match");
        const EditList edits = parseEdits(*recording, {"333..:tuning.eye_rate=0.5"});
        const RunSummaryPtr plain = summarizeRun(recording);
        const RunSummaryPtr edited = summarizeRun(recording, edits, {}, {nullptr, plain});
        QCOMPARE(traceText(*edited->columns), traceText(recordRun(*recording, edits)));
        const auto isShared = [&](const char* name) {
            return plain->columns->findColumn(name)->cells().data() ==
                   edited->columns->findColumn(name)->cells().data();
        };
        QVERIFY(isShared("subject.0.ext.left"));
        QVERIFY(!isShared("eye.x"));
    }

    void aSummaryEndsAtAFaultOrAStop() {
        const RecordingPtr recording = demo("match");
        Edit bad = hide(*recording, {200, 200});
        bad.value = Value::ofFloat(NAN);
        const RunSummaryPtr cut = summarizeRun(recording, {bad});
        QCOMPARE(cut->fault.value_or(RunFault{}).frame, 200);
        QCOMPARE(cut->columns->frameCount, 200);
        QCOMPARE(cut->scores.over().frameCount, 200);
        QCOMPARE(traceText(*summarizeRun(recording, {}, {}, {cut})->columns),
                 traceText(recordRun(*recording, {})));

        ScorecardPanel panel;
        panel.setSummaries({"After", cut}, {"Before", summarizeRun(recording)});
        VERIFY_CONTAINS(panel.text(), "Until the rig stops, frames 0 to 199");
        QVERIFY(!panel.text().contains(QChar(0x2212)));

        const std::stop_source stop;
        stop.request_stop();
        QVERIFY(summarizeRun(recording, {}, stop.get_token()) == nullptr);
    }

    void scoresMotionOverAnyRange() {
        const RunSummaryPtr log = summarizeRun(steadyLog());
        const Scorecard whole = log->scores.over();
        const EyeMotion eye = whole.eye.value_or(EyeMotion{});
        QCOMPARE(eye.travel, 2999 - 2 + 4);
        QCOMPARE(eye.speed.value_or(Peak{}).value, 5);
        QCOMPARE(eye.speed.value_or(Peak{}).frame, 2000);
        QCOMPARE(eye.acceleration.value_or(Peak{}).value, 4);
        QCOMPARE(whole.pops, 1);
        QVERIFY(!whole.held && !whole.snaps && whole.offScreen.empty());
        QCOMPARE(log->scores.over({1000, 2500}).eye.value_or(EyeMotion{}).travel, 1501 + 4);
        QCOMPARE(log->scores.over({5000, 6000}).frameCount, 0);
    }

    void leavesSnapsOutOfMotion() {
        const RecordingPtr recording = demo("match");
        const Scorecard card =
            summarizeRun(recording, parseEdits(*recording, {"50:in.snap=1"}))->scores.over({50, 50});
        QCOMPARE(card.snaps, 1);
        QCOMPARE(card.eye.value_or(EyeMotion{1, {}, {}}).travel, 0);
    }

    void countsTimeByActorAndByBound() {
        Recording recording =
            parseTrace("# rig: match\nframe,in.subject.0.present\n0,1\n1,1\n2,1\n3,1\n4,1\n5,1\n");
        const GroupId slot = recording.schema().pool().slots[0];
        recording.source.cast = {{slot, {0, 2}, "Zelda"}, {slot, {3, 5}, "Sheik"}};
        EditList edits = parseEdits(recording, {"0..:stage.min_depth=0", "0..:tuning.pitch_min=-90",
                                                "0..:tuning.pitch_max=90", "2..3:stage.bounds.left=0",
                                                "3..4:stage.min_depth=100"});
        edits.push_back(hide(recording, {1, 3}));
        const Scorecard card = summarizeRun(shared(recording), edits)->scores.over();
        QStringList tallies;
        for (const auto* list : {&card.offScreen, &card.heldBy}) {
            for (const Tally& tally : *list)
                tallies << qt(tally.label) + ' ' + QString::number(tally.frames);
        }
        QCOMPARE(tallies.join(", "),
                 "Zelda 2, Sheik 1, The eye is at its nearest 2, The left bound pushes the view 2");
        QCOMPARE(card.held, 3);
    }

    void panelShowsTheChange() {
        const RecordingPtr recording = demo("match");
        ScorecardPanel panel;
        panel.setSummaries({"Edited", summarizeRun(recording, {hide(*recording, {0, 29})})},
                           {"Unedited", summarizeRun(recording)});
        panel.setRange(FrameRange{0, 59});
        QTest::mouseClick(panel.findChild<QPushButton*>("copyScorecard"), Qt::LeftButton);
        const QString text = QApplication::clipboard()->text().simplified();
        VERIFY_CONTAINS(text, "Chosen range, frames 0 to 59, 1.00 s Time Unedited Edited Change");
        VERIFY_CONTAINS(text, "off screen 0.00 s 0.50 s +0.50 s");
    }

    void panelGoesToAPeak() {
        ScorecardPanel panel;
        panel.setSummaries({"Log", summarizeRun(steadyLog())});
        panel.show();
        QVERIFY(!panel.findChild<QTreeWidget*>("times")->isVisible());
        VERIFY_CONTAINS(panel.text().simplified(), "Motion Log Eye travel 3001 Peak speed 5 at 2100");
        const QSignalSpy chosen(&panel, &ScorecardPanel::frameChosen);
        const auto* table = panel.findChild<QTreeWidget*>("motion");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(1, 1)).center());
        QCOMPARE(chosen.value(0).value(0), 2000);
    }

    void dialogFitsAndApplies() {
        const RecordingPtr inputs = demo("boss");
        const EditList truth = parseEdits(*inputs, {"0..:transfer.z=321"});
        FitDialog dialog({inputs, {}, shared(recordRun(*inputs, truth))});
        int requests = 0;
        bool isCancelled = false;
        EditList applied;
        connect(&dialog, &FitDialog::cancelRequested, [&] { isCancelled = true; });
        connect(&dialog, &FitDialog::editsRequested,
                [&](const EditRequest& request) { applied = request.edits; });
        connect(&dialog, &FitDialog::fitRequested, [&](const FitProblem& problem) {
            if (++requests > 1)
                dialog.showResult(fit(problem));
        });
        const auto button = [&](const char* name) { return dialog.findChild<QPushButton*>(name); };
        const auto status = [&] { return dialog.findChild<QLabel*>("fitStatus")->text(); };
        QVERIFY(!button("startFit")->isEnabled());

        const auto* list = dialog.findChild<QTreeWidget*>("fitParameters");
        dialog.findChild<QLineEdit*>("fitFilter")->setText("transfer.z");
        QVERIFY(list->findItems("lift", Qt::MatchExactly).at(0)->isHidden());
        QTreeWidgetItem* item = list->findItems("transfer.z", Qt::MatchExactly).at(0);
        item->setText(2, "low");
        button("startFit")->click();
        VERIFY_CONTAINS(status(), "transfer.z: the limit 'low'");

        item->setText(2, "250");
        button("startFit")->click();
        button("stopFit")->click();
        QVERIFY(isCancelled && !button("applyFit")->isEnabled());
        button("startFit")->click();
        VERIFY_CONTAINS(status(), "before, 0 after");
        button("applyFit")->click();
        QVERIFY(applied == truth);
    }
};

QTEST_MAIN(ScoringTest)
#include "scoring_test.moc"
