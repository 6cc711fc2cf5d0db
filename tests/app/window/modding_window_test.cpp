#include "app/sources/game_setting.h"
#include "app/window/melee/patch_controller.h"
#include "app/window/melee/replays_controller.h"
#include "widgets/melee/patch_dialog.h"
#include "widgets/melee/replays_window.h"

#include "tests/app/window_driver.h"
#include "tests/support/melee_files.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabBar>
#include <QTreeView>

using namespace camscope;
using namespace camscope::test;

/// A Melee modder's work in the window: their disc in, a tuning tried on many replays, and a patch out.
class ModdingWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> m_ui;

    std::string pathOf(const char* name) const { return m_ui->folder() / name; }
    QString total() const { return m_ui->find<QLabel>("replayTotal").text(); }
    QTreeView& table() const { return m_ui->find<QTreeView>("replayTable"); }

    void edit(std::string_view text) const {
        m_ui->document().addEdits({parseEdits(m_ui->document().recording(), {text}), "Edit"});
    }

    void clickWorst(int row) const {
        const QModelIndex cell = table().model()->index(row, ReplayModel::Worst);
        QTest::mouseClick(table().viewport(), Qt::LeftButton, {}, table().visualRect(cell).center());
    }

private Q_SLOTS:
    void init() {
        m_ui = std::make_unique<WindowDriver>();
        std::filesystem::create_directory(pathOf("replays"));
        writeFile(pathOf("match.slp"), runawayMatch());
        writeArchive(pathOf("replays/set.zip"), {{"a.slp", runawayMatch()}, {"b.slp", runawayMatch(32)}});
        writeFile(pathOf("replays/bad.slp"), "nonsense");
        QVERIFY(m_ui->open(pathOf("match.slp")));
    }

    void cleanup() {
        GameSetting::instance().forget();
        m_ui.reset();
    }

    void aDroppedDiscKeepsTheEditsAndIsRemembered() {
        edit("0..:stage.bounds.left=-60");
        m_ui->drop(meleeSample("disc.rvz"));
        QTRY_COMPARE(m_ui->value("stage.fov"), 27);
        QCOMPARE(m_ui->value("stage.bounds.left"), -60);

        m_ui->document().undoStack().undo();
        m_ui->restart();
        QVERIFY(m_ui->open(pathOf("match.slp")));
        QCOMPARE(m_ui->value("stage.fov"), 27);
        GameSetting::instance().forget();
        QTRY_COMPARE(m_ui->value("stage.fov"), 30);
    }

    void aDiscThatIsWrongOrGoneIsSaidToBe() {
        writeFile(pathOf("other.iso"), isoOf({}, "GM4E01"));
        m_ui->drop(pathOf("other.iso"));
        VERIFY_CONTAINS(m_ui->messages(), "not of Melee");
        QVERIFY(GameSetting::instance().paths().empty());

        std::filesystem::copy(meleeSample("disc.rvz"), pathOf("mine.rvz"));
        m_ui->drop(pathOf("mine.rvz"));
        QTRY_COMPARE(m_ui->value("stage.fov"), 27);
        std::filesystem::remove(pathOf("mine.rvz"));
        QVERIFY(m_ui->open(pathOf("replays/set.zip/a.slp")));
        QCOMPARE(m_ui->value("stage.fov"), 30);
        VERIFY_CONTAINS(qt(m_ui->document().recording().source.warnings.at(0)), "mine.rvz");
    }

    void aStageFileGoesToItsReplayOrOpensAlone() {
        m_ui->drop(meleeSample("GrNBa.dat"));
        QTRY_COMPARE(m_ui->value("stage.fov"), 27);
        QCOMPARE(m_ui->document().recording().source.name, "match.slp");

        QVERIFY(m_ui->open(meleeSample("GrNBa.dat")));
        edit("0..:in.subject.0.pos.x=5");
        for (QMenu* menu : m_ui->window().findChildren<QMenu*>()) {
            if (menu->title().contains("tage Presets"))
                Q_EMIT menu->aboutToShow();
        }
        m_ui->trigger("2 Both ledges");
        QTRY_COMPARE(m_ui->value("in.subject.0.pos.x"), -60);
    }

    void theTableFollowsTheTuningAndOpensItsWorstMoment() {
        m_ui->drop(pathOf("replays"));
        QTRY_COMPARE(total(),
                     "In 2 replays, fighters are off screen for 0 frames (0.0%). 1 could not be scored.");
        edit("0..:stage.bounds.left=-60");
        QTRY_VERIFY(total().contains("before the tuning"));
        const std::vector<ReplayRow> rows = m_ui->find<ReplaysWindow>().shownRows();
        QCOMPARE(rows.at(0).stage, "Battlefield");
        QCOMPARE(std::ranges::count_if(rows, [](const ReplayRow& row) { return row.after.has_value(); }), 1);

        clickWorst(0);
        QTRY_COMPARE(m_ui->document().recording().source.name, "a.slp");
        QTRY_COMPARE(m_ui->value("subject.2.on_screen"), 0);
        QCOMPARE(m_ui->value("stage.bounds.left"), -60);

        m_ui->find<QComboBox>("stageFilter").setCurrentText("Final Destination");
        VERIFY_CONTAINS(
            total(),
            "In 1 replay, fighters are off screen for 0 frames (0.0%) before the tuning and 0 frames");
        m_ui->controller<ReplaysController>().saveTable(qt(pathOf("table.csv")));
        QCOMPARE(qt(contentsOf(pathOf("table.csv"))).count('\n'), 2);

        // It takes the place of the last, and has none of Battlefield's edits.
        clickWorst(0);
        QTRY_COMPARE(m_ui->document().recording().source.name, "b.slp");
        QCOMPARE(m_ui->document().contents().sources.size(), 2U);
        QCOMPARE(m_ui->edits(), "");

        // One code holds both stages.
        edit("0..:stage.fov=40");
        m_ui->trigger("Export for the Game…");
        const QString code = m_ui->find<QPlainTextEdit>("geckoCode").toPlainText();
        QVERIFY2(code.count("C203073C") == 1 && code.contains("2C040024") && code.contains("2C040025"),
                 qPrintable(code));
    }

    void scoringCanBeCancelled() {
        // A stage file among the replays does not make their folder a disc.
        std::filesystem::copy(meleeSample("GrNBa.dat"), pathOf("replays/GrNBa.dat"));
        m_ui->drop(pathOf("replays"));
        m_ui->find<QPushButton>("cancelScoring").click();
        VERIFY_CONTAINS(m_ui->find<ReplaysWindow>().findChild<QLabel*>("problem")->text(), "cancelled");
        QVERIFY(!table().isEnabled());
        m_ui->find<QPushButton>("scoreAgain").click();
        QTRY_VERIFY(total().startsWith("In 2 replays"));
    }

    void aTuningIsExportedButNotOverTheOriginal() {
        const std::string original = contentsOf(meleeSample("GrNBa.dat"));
        writeFile(pathOf("GrNBa.dat"), original);
        m_ui->drop(pathOf("GrNBa.dat"));
        QTRY_COMPARE(m_ui->value("stage.fov"), 27);
        edit("0..:stage.fov=35");
        edit("5..9:stage.yaw_gain=0");
        m_ui->trigger("Export for the Game…");
        QCOMPARE(m_ui->find<QTabBar>("patchForm").currentIndex(), 0);
        for (const QPushButton* button : m_ui->find<PatchDialog>().findChildren<QPushButton*>())
            QCOMPARE(button->isDefault(), button->text() == "&Save…");
        VERIFY_CONTAINS(m_ui->find<QPlainTextEdit>("patchNotes").toPlainText(),
                        "Left out: 5..9:stage.yaw_gain=0");

        m_ui->controller<PatchController>().save(qt(pathOf("GrNBa.dat")));
        QCOMPARE(m_ui->find<QLabel>("patchOutcome").text(), "Nothing was written.");
        QVERIFY(contentsOf(pathOf("GrNBa.dat")) == original);
        m_ui->controller<PatchController>().save(qt(pathOf("out.dat")));
        QVERIFY(contentsOf(pathOf("out.dat")) == withWord(original, 0x28, 35U << 16U));
    }
};

QTEST_MAIN(ModdingWindowTest)
#include "modding_window_test.moc"
