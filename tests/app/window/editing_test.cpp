#include "app/window/files/export_controller.h"
#include "camscope/analysis/check.h"
#include "camscope/formats/open.h"
#include "core/model/data/stock_lane.h"
#include "core/rigs/match/display/legend.h"
#include "core/rigs/match/rig.h"
#include "scenes/lens_view.h"
#include "widgets/inspector/field_model.h"
#include "widgets/inspector/field_tree.h"
#include "widgets/inspector/pool_model.h"
#include "widgets/inspector/pool_table.h"
#include "widgets/timeline/timeline.h"

#include "tests/app/window_driver.h"
#include "tests/support/replay_builder.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QPushButton>
#include <QTableView>
#include <QTextBrowser>

using namespace camscope;
using namespace camscope::test;

class EditingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> m_ui;

    Point boneOf(int slot) const {
        return m_ui->document().snapshot()->after.as<match::Frame>().inputs.subjects[slot].bonePos;
    }

    void clickButton(const QString& text) const {
        for (QPushButton* button : m_ui->find<PoolTable>().findChildren<QPushButton*>()) {
            if (button->text() == text)
                QTest::mouseClick(button, Qt::LeftButton);
        }
    }

    void clickTableCell(int row, int column) const {
        const auto& table = *m_ui->find<PoolTable>().findChild<QTableView*>();
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.model()->index(row, column)).center());
    }

private Q_SLOTS:
    void init() {
        m_ui = std::make_unique<WindowDriver>();
        QVERIFY(m_ui->open("demo:match"));
        m_ui->goToFrame(20);
    }

    void cleanup() { m_ui.reset(); }

    void makingASubjectInactiveReframesAndUndoes() {
        const auto& lens = m_ui->find<LensView>();
        auto& timeline = m_ui->find<Timeline>();
        const auto laneCount = [&](const LegendEntry& legendEntry) {
            const QRect row =
                timeline.rowRect(match::subjectGroup(1)).adjusted(timeline.axis().left(), 0, 0, 0);
            return WindowDriver::countHue(WindowDriver::grab(*timeline.viewport()).copy(row),
                                          legendEntry.colour);
        };
        const Colour port = stocks::portOf("P2").value_or(LegendEntry()).colour;
        const double right = m_ui->value("frame_box.right");
        const double eye = m_ui->value("eye.x");
        QTRY_VERIFY(WindowDriver::countHueAt(lens, boneOf(1), port) > 30);

        QTest::mouseClick(m_ui->fieldViewport(), Qt::LeftButton, {}, m_ui->showField("in.subject.1.state"));
        WindowDriver::choose("Inactive");
        QCOMPARE(m_ui->edits(), "20..:in.subject.1.state=1");
        QCOMPARE(m_ui->value("frame_box.count"), 3.0);
        QVERIFY(m_ui->value("frame_box.right") != right && m_ui->value("eye.x") != eye);
        QTRY_VERIFY(WindowDriver::countHueAt(lens, boneOf(1), match::legend::inactive.colour, 6) > 60);
        QCOMPARE(WindowDriver::countHueAt(lens, boneOf(1), port), 0);
        QTRY_VERIFY(laneCount(match::legend::inactive) > 10 * laneCount(match::legend::framed));

        m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(m_ui->value("eye.x"), eye);
        QTRY_VERIFY(WindowDriver::countHueAt(lens, boneOf(1), port) > 30);
        QTRY_VERIFY(laneCount(match::legend::framed) > 10 * laneCount(match::legend::inactive));

        m_ui->press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(m_ui->value("frame_box.count"), 3.0);
    }

    void eachScopeCoversItsFrames() {
        m_ui->press(Qt::Key_1, Qt::ControlModifier);
        m_ui->typeValue("stage.fov", "41");
        m_ui->press(Qt::Key_4, Qt::ControlModifier);
        m_ui->typeValue("quake_scale", "2");
        m_ui->document().view().setRange(FrameRange{5, 50});
        m_ui->press(Qt::Key_2, Qt::ControlModifier);
        m_ui->typeValue("zoom_hold", "7");
        QCOMPARE(m_ui->edits(), "20:stage.fov=41 0..:quake_scale=2 5..50:zoom_hold=7");
    }

    void aFlagTogglesAndACommandLastsOneFrame() {
        QTest::mouseClick(m_ui->fieldViewport(), Qt::LeftButton, {},
                          m_ui->showField("in.subject.0.force_inactive"));
        QTest::mouseClick(m_ui->fieldViewport(), Qt::LeftButton, {}, m_ui->showField("in.snap"));
        QCOMPARE(m_ui->edits(), "20..:in.subject.0.force_inactive=1 20:in.snap=1");
    }

    void aDragIsLiveAndOneUndoStep() {
        const QPoint cell = m_ui->showField("stage.bounds.left");
        QTest::mousePress(m_ui->fieldViewport(), Qt::LeftButton, {}, cell);
        QTest::mouseMove(m_ui->fieldViewport(), cell + QPoint(10, 0));
        QCOMPARE(m_ui->value("stage.bounds.left"), -160.0);
        QTest::mouseMove(m_ui->fieldViewport(), cell + QPoint(30, 0));
        QTest::mouseRelease(m_ui->fieldViewport(), Qt::LeftButton, {}, cell + QPoint(30, 0));
        QCOMPARE(m_ui->edits(), "0..:stage.bounds.left=-150");
        m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(m_ui->edits(), "");
    }

    void escapeCancelsADragOrTyping() {
        const QPoint cell = m_ui->showField("stage.fov");
        QTest::mousePress(m_ui->fieldViewport(), Qt::LeftButton, {}, cell);
        QTest::mouseMove(m_ui->fieldViewport(), cell + QPoint(20, 0));
        m_ui->press(Qt::Key_Escape);
        QTest::mouseRelease(m_ui->fieldViewport(), Qt::LeftButton, {}, cell);
        QCOMPARE(m_ui->edits(), "");

        QTest::mouseClick(m_ui->fieldViewport(), Qt::LeftButton, {}, cell);
        m_ui->press(Qt::Key_Up);
        QCOMPARE(m_ui->edits(), "0..:stage.fov=30.1");
        m_ui->press(Qt::Key_Escape);
        QCOMPARE(m_ui->edits(), "");
        QCOMPARE(m_ui->document().undoStack().count(), 0);
    }

    void anEditedValueIsMarkedAndReverts() {
        m_ui->typeValue("stage.fov", "41");
        const auto& tree = m_ui->find<FieldTree>();
        const QRect revert = tree.visualRect(tree.currentIndex().siblingAtColumn(FieldModel::RevertColumn));
        VERIFY_CONTAINS(m_ui->find<QTextBrowser>("help").toPlainText(), "Edited to 41 from frame 0 on.");
        QTest::mouseClick(m_ui->fieldViewport(), Qt::LeftButton, {}, revert.center());
        QCOMPARE(m_ui->edits(), "");
    }

    void aBadValueIsRefused() {
        m_ui->typeValue("stage.fov", "200");
        QCOMPARE(m_ui->messages(), "stage.fov must be above 0 and below 180, not 200. Nothing was changed.");
        QCOMPARE(m_ui->edits(), "");
    }

    void aFaultIsExplainedAndUndone() {
        m_ui->typeValue("stage.pan_degrees", "-89");
        VERIFY_CONTAINS(m_ui->messages(), "The rig stops at frame 0: stage.pan_degrees is -89");
        m_ui->goToFrame(900);
        QVERIFY(m_ui->document().snapshot()->stopped);
        m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(m_ui->messages(), "");
        QVERIFY(!m_ui->document().snapshot()->stopped);
    }

    void theFilterKnowsTheGamesNames() {
        auto& model = m_ui->find<FieldModel>();
        const QAbstractItemModelTester tester(&model);
        m_ui->press(Qt::Key_F, Qt::ControlModifier);
        m_ui->type("vertical tilt");
        QCOMPARE(model.rowCount(), 1);
        QCOMPARE(model.index(0, 0, model.index(0, 0)).data().toString(), "fov");
    }

    void floatsShowAndReadAsHex() {
        m_ui->typeValue("stage.fov", "0x42200000");
        QCOMPARE(m_ui->value("stage.fov"), 40.0);
        m_ui->press(Qt::Key_H);
        QCOMPARE(m_ui->find<FieldTree>().currentIndex().data().toString(), "0x42200000");
    }

    void aSubjectCanBeAdded() {
        m_ui->press(Qt::Key_Insert);
        QCOMPARE(m_ui->edits(), "20..:in.subject.5.present=1");
        QCOMPARE(m_ui->value("frame_box.count"), 5.0);
    }

    void aReplaysEstimatesAreMarked() {
        writeFile(m_ui->folder() / "a.slp", ReplayBuilder().postFrame({}).gameEnd().bytes());
        QVERIFY(m_ui->open(m_ui->folder() / "a.slp"));
        const auto shown = [&](const char* field) {
            return m_ui->find<FieldTree>().indexAt(m_ui->showField(field)).data().toString();
        };
        QCOMPARE(shown("in.subject.0.bone_pos.y"), "≈ 7");
        QCOMPARE(shown("in.subject.0.pos.y"), "10");
    }

    void theWorkerEndsWithTheNewestEdit() {
        std::string text = "# rig: match\nframe\n";
        for (int frame = 0; frame < 100'000; ++frame)
            text += std::to_string(frame) + '\n';
        writeFile(m_ui->folder() / "long.csv", text);
        QVERIFY(m_ui->open(m_ui->folder() / "long.csv"));
        m_ui->press(Qt::Key_End);
        m_ui->press(Qt::Key_4, Qt::ControlModifier);
        const QPoint cell = m_ui->showField("stage.offset.x");
        WindowDriver::drag(m_ui->fieldViewport(), cell, cell + QPoint(40, 0));
        QTRY_VERIFY(m_ui->document().run().finished());
        QCOMPARE(m_ui->value("frame_box.right"), 60.0);
        QCOMPARE(m_ui->document().snapshot()->frame, 99'999);
    }

    void anExportHoldsTheEdits() {
        m_ui->typeValue("tuning.eye_rate", "0.5");
        for (const char* name : {"out.csv", "out.glb"}) {
            const std::filesystem::path path = m_ui->folder() / name;
            m_ui->controller<ExportController>().exportTrace(path);
            QTRY_VERIFY(exists(path) && m_ui->document().jobs().newestTitled() == nullptr);
            QCOMPARE((*openSource(path).recording.findColumn("eye.z"))[20].number(), m_ui->value("eye.z"));
        }
        QVERIFY(!check(openSource(m_ui->folder() / "out.csv").recording).first);
    }

    void draggingMoveTransferDrawsTheEyeBack() {
        QVERIFY(m_ui->open("demo:boss"));
        const auto distance = [&] {
            return std::hypot(m_ui->value("eye.x") - m_ui->value("player.x"),
                              m_ui->value("eye.y") - m_ui->value("player.y"));
        };
        const double before = distance();
        const QPoint cell = m_ui->showField("move_transfer.y");
        WindowDriver::drag(m_ui->fieldViewport(), cell, cell + QPoint(60, 0));
        QVERIFY(m_ui->value("move_transfer.y") > 1050);
        QVERIFY(std::abs(distance() - before - (m_ui->value("move_transfer.y") - 1000)) < 1);
    }

    void aPresetIsOneUndoStep() {
        QVERIFY(m_ui->open("demo:boss"));
        m_ui->trigger("Gorre");
        QCOMPARE(m_ui->value("move_transfer.y"), 1500.0);
        m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(m_ui->edits(), "");
    }

    void anotherByteSnapsOnEntry() {
        QVERIFY(m_ui->open("demo:room"));
        const QAbstractItemModelTester tester(&m_ui->find<PoolModel>());
        clickTableCell(2, 0);
        WindowDriver::choose("height 500");
        QCOMPARE(m_ui->edits(), "0..:room.2.camera_byte=7");
        m_ui->goToFrame(91);
        QCOMPARE(m_ui->value("snapped"), 1.0);
        QCOMPARE(m_ui->value("look_at.y") - m_ui->value("eye.y"), 500.0);
        m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(m_ui->value("snapped"), 0.0);
    }

    void aRoomIsEnteredAgainNow() {
        QVERIFY(m_ui->open("demo:room"));
        m_ui->goToFrame(60);
        m_ui->press(Qt::Key_3, Qt::ControlModifier);
        clickTableCell(1, 0);
        WindowDriver::choose("height 2000");
        QCOMPARE(m_ui->value("height"), 1600.0);
        clickButton("Enter again now");
        QCOMPARE(m_ui->value("height"), 2000.0);
    }

    void roomsAreAddedResizedAndRemoved() {
        writeFile(m_ui->folder() / "one.csv", "# rig: room\nframe\n0\n");
        QVERIFY(m_ui->open(m_ui->folder() / "one.csv"));
        const auto& model = m_ui->find<PoolModel>();
        clickButton("Add");
        QCOMPARE(model.rowCount(), 2);
        clickTableCell(1, 2);
        m_ui->press(Qt::Key_F2);
        m_ui->type("-500");
        m_ui->press(Qt::Key_Return);
        QCOMPARE(m_ui->value("room.1.min.x"), -500.0);

        clickTableCell(0, 2);
        clickButton("Remove");
        QCOMPARE(model.rowCount(), 1);
        QCOMPARE(m_ui->value("player_room"), 1.0);
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
