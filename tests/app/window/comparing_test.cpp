#include "app/document/playback.h"
#include "app/sources/opening.h"
#include "app/window/files/export_controller.h"
#include "app/window/workspace.h"
#include "camscope/analysis/check.h"
#include "camscope/formats/open.h"
#include "camscope/model/simulate.h"
#include "core/formats/demo.h"
#include "core/rigs/match/display/legend.h"
#include "scenes/lens_view.h"
#include "scenes/world_view.h"
#include "widgets/compare/explanation_panel.h"
#include "widgets/dialogs/convention_dialog.h"
#include "widgets/dialogs/mapping_dialog.h"
#include "widgets/dialogs/pose_card.h"
#include "widgets/inspector/field_model.h"
#include "widgets/inspector/field_tree.h"
#include "widgets/plots/event_panel.h"
#include "widgets/plots/plot_panel.h"
#include "widgets/timeline/timeline.h"

#include "tests/app/window_driver.h"
#include "tests/support/required.h"

#include <QApplication>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>

using namespace camscope;
using namespace camscope::test;

class ComparingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> m_ui;

    std::string writeRun(const char* name, const char* demo,
                         std::initializer_list<std::string_view> edits = {}) const {
        const Recording inputs = loadDemo(demo);
        writeFile(m_ui->folder() / name, traceText(recordRun(inputs, parseEdits(inputs, edits))));
        return m_ui->folder() / name;
    }

    QString status() const { return m_ui->find<QLabel>("source").text(); }

    QString shown(const char* field, FieldModel::Section column) const {
        return m_ui->find<FieldTree>()
            .indexAt(m_ui->showField(field))
            .siblingAtColumn(column)
            .data()
            .toString();
    }

    bool differs(const char* field) const {
        return m_ui->find<FieldModel>().differs(m_ui->document().run().camera().schema().require(field));
    }

    QString rules() const {
        const auto& panel = m_ui->find<ExplanationPanel>();
        QString text;
        for (int row = 0; row < panel.count(); ++row)
            text += panel.item(row)->text() + '\n';
        return text;
    }

    void enter(const char* box, const QString& text) const {
        m_ui->find<QLineEdit>(box).setText(text);
        QTest::keyClick(&m_ui->find<QLineEdit>(box), Qt::Key_Return);
    }

private Q_SLOTS:
    void init() { m_ui = std::make_unique<WindowDriver>(); }
    void cleanup() { m_ui.reset(); }

    void twoFilesOpenWhereTheyPartAndSayWhy() {
        const std::string eased = writeRun("b.csv", "demo:room-ease");
        QVERIFY(m_ui->open(writeRun("a.csv", "demo:room-snap"), eased));
        QTRY_VERIFY(status().contains("Against b.csv, recorded: differs"));
        const FrameIndex frame = m_ui->document().view().cursor();
        QCOMPARE(m_ui->value("snapped"), 1.0);
        QCOMPARE(shown("eye.y", FieldModel::ValueColumn), "-189");
        QCOMPARE(shown("eye.y", FieldModel::SecondColumn), "-1013");
        QVERIFY(differs("eye.y") && differs("snap_on_switch") && !differs("height"));
        QVERIFY2(rules().contains(QRegularExpression("Only A: .*snapped")), qPrintable(rules()));
        QVERIFY2(rules().contains(QRegularExpression("Only B: .*no snap")), qPrintable(rules()));

        const Recording other = openSource(eased).recording;
        const auto at = [&](const char* name) {
            return static_cast<float>((*other.findColumn(name))[frame].number());
        };
        const Point otherEye{at("eye.x"), at("eye.y"), at("eye.z")};
        QTRY_VERIFY(
            WindowDriver::countHueAt(m_ui->find<WorldView>(), otherEye, common::secondCamera.colour, 9) > 15);
        QTRY_VERIFY(WindowDriver::countHue(WindowDriver::grab(m_ui->find<Timeline>()), hue::vermilion) >
                    2000);
    }

    void keysStepBetweenDifferences() {
        QVERIFY(m_ui->open(writeRun("a.csv", "demo:match"),
                           writeRun("b.csv", "demo:match", {"30:in.quake.x=3", "500..502:in.quake.y=3"})));
        QTRY_COMPARE(m_ui->document().view().cursor(), 30);
        QTRY_VERIFY(WindowDriver::countHue(WindowDriver::grab(m_ui->find<LensView>()),
                                           common::secondCamera.colour) > 100);
        m_ui->press(Qt::Key_N);
        QCOMPARE(m_ui->document().view().cursor(), 500);
        m_ui->press(Qt::Key_N, Qt::ShiftModifier);
        QCOMPARE(m_ui->document().view().cursor(), 30);

        enter("ignore", "in.quake.*");
        enter("tolerance", "100");
        QTRY_VERIFY2(status().contains("matches within 100"), qPrintable(status()));
        enter("tolerance", "x");
        QTRY_VERIFY(m_ui->find<QPlainTextEdit>("report").toPlainText().contains("'x'"));
    }

    void aTraceIsHeldAgainstItsRigUnderEdits() {
        QVERIFY(m_ui->open(writeRun("a.csv", "demo:match")));
        QTRY_VERIFY(status().contains("matches bit for bit"));
        m_ui->goToFrame(40);
        m_ui->press(Qt::Key_3, Qt::ControlModifier);
        m_ui->typeValue("tuning.eye_rate", "0.5");
        QTRY_VERIFY(status().contains("differs from frame 40"));

        // The recorded camera cannot be edited, and the rig's edits wait for its return.
        auto& first = m_ui->find<QComboBox>("firstSide");
        QTest::keyClick(&first, Qt::Key_Up);
        QCOMPARE(m_ui->find<QLabel>("provenance").text(), "Recorded");
        m_ui->press(Qt::Key_Insert);
        QCOMPARE(m_ui->edits(), "");
        QTest::keyClick(&first, Qt::Key_Down);
        QCOMPARE(m_ui->edits(), "40..:tuning.eye_rate=0.5");
        QCOMPARE(m_ui->document().view().cursor(), 40);
    }

    void editsThatWaitNeverReachAnotherRig() {
        QVERIFY(m_ui->open(writeRun("a.csv", "demo:match")));
        m_ui->typeValue("tuning.eye_rate", "0.5");
        auto& first = m_ui->find<QComboBox>("firstSide");
        QTest::keyClick(&first, Qt::Key_Up);
        writeRun("a.csv", "demo:boss");
        QTRY_COMPARE(qt(m_ui->document().run().camera().info().name), "boss");
        QTest::keyClick(&first, Qt::Key_Down);
        QCOMPARE(m_ui->find<QLabel>("provenance").text(), "Simulated");
        QVERIFY(m_ui->document().run().edits().empty());
    }

    void aRecordedNanIsShownAndDiffers() {
        writeFile(m_ui->folder() / "a.csv", "# rig: boss\nframe,eye.x,camera_id\n0,0,2\n1,nan,200\n");
        writeFile(m_ui->folder() / "b.csv", "# rig: boss\nframe,eye.x,camera_id\n0,0,2\n1,0,2\n");
        QVERIFY(m_ui->open(m_ui->folder() / "a.csv", m_ui->folder() / "b.csv"));
        QTRY_COMPARE(m_ui->document().view().cursor(), 1);
        QCOMPARE(shown("eye.x", FieldModel::ValueColumn), "nan");
        QCOMPARE(shown("camera_id", FieldModel::ValueColumn), "200");
        QVERIFY(shown("eye.y", FieldModel::ValueColumn).startsWith("≈"));
    }

    void aChangedFileIsComparedAgainAndABrokenOneIsNot() {
        QVERIFY(m_ui->open(writeRun("a.csv", "demo:match"),
                           writeRun("b.csv", "demo:match", {"30:in.quake.x=3"})));
        QTRY_COMPARE(m_ui->document().view().cursor(), 30);
        writeFile(m_ui->folder() / "b.csv", "# rig: mach\nframe\n0\n");
        QTRY_VERIFY(m_ui->messages().contains("unknown rig"));
        VERIFY_CONTAINS(status(), "differs from frame 30");

        writeRun("b.csv", "demo:match");
        QTRY_VERIFY(status().contains("matches bit for bit"));
        QCOMPARE(m_ui->messages(), "");
        QCOMPARE(m_ui->document().view().cursor(), 30);
    }

    void aGrowingFileIsFollowedAndKeepsItsEdits() {
        const std::string head = "# rig: match\nframe\n0\n1\n2\n";
        writeFile(m_ui->folder() / "a.csv", head);
        QVERIFY(m_ui->open(m_ui->folder() / "a.csv"));
        m_ui->typeValue("stage.fov", "41");
        m_ui->press(Qt::Key_End);
        writeFile(m_ui->folder() / "a.csv", head + "3\n4\n");
        QTRY_COMPARE(m_ui->document().view().cursor(), 4);
        QCOMPARE(m_ui->value("stage.fov"), 41.0);

        m_ui->goToFrame(1);
        writeFile(m_ui->folder() / "a.csv", head + "3\n4\n5\n");
        QTRY_COMPARE(m_ui->document().recording().frameCount, 6);
        QCOMPARE(m_ui->document().view().cursor(), 1);
        m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(m_ui->edits(), "");
    }

    void aChosenRuleLightsItsShapesAndFields() {
        QVERIFY(m_ui->open("demo:match"));
        auto& panel = m_ui->find<ExplanationPanel>();
        m_ui->find<Workspace>().reveal(&panel);
        const auto count = [&](const LegendEntry& legendEntry) {
            return WindowDriver::countHue(WindowDriver::grab(m_ui->find<LensView>()), legendEntry.colour);
        };
        QTRY_VERIFY(count(match::legend::framingBox) > 500);
        const int before = count(match::legend::framingBox);

        const QListWidgetItem* line = panel.findItems("Left edge set by", Qt::MatchStartsWith).at(0);
        QTest::mouseClick(panel.viewport(), Qt::LeftButton, {}, panel.visualItemRect(line).center());
        QVERIFY(m_ui->find<FieldModel>().isHighlighted(
            m_ui->document().run().camera().schema().require("frame_box.left")));
        QTRY_VERIFY(count(match::legend::framingBox) > 1.3 * before);
    }

    void aSearchSeeksAndAFieldIsPlotted() {
        QVERIFY(m_ui->open("demo:boss"));
        QTRY_VERIFY(m_ui->find<EventPanel>().findChild<QAbstractItemView*>()->model()->rowCount() > 1);
        m_ui->press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        m_ui->type("count > 20 && camera_id == 2");
        m_ui->press(Qt::Key_Return);
        QTRY_COMPARE(m_ui->value("count"), 21.0);

        const QPoint cell = m_ui->showField("heading");
        QContextMenuEvent menu(QContextMenuEvent::Mouse, cell, m_ui->fieldViewport()->mapToGlobal(cell));
        QApplication::sendEvent(m_ui->fieldViewport(), &menu);
        WindowDriver::choose("Plot");
        QCOMPARE(m_ui->find<PlotPanel>().plotNames(), (QStringList{"eye_speed", "heading"}));
    }

    void aLogWithOddNamesIsMappedOnceAndRemembered() {
        const std::string log =
            "tick,a,b,c,d,e,f,hero_x,hero_y,hero_z\n0,0,20,100,0,10,0,10,10,0\n1,2,20,100,0,10,0,10,10,0\n";
        writeFile(m_ui->folder() / "one.csv", log);
        QVERIFY(m_ui->open(m_ui->folder() / "one.csv"));
        auto& dialog = m_ui->find<MappingDialog>();
        for (QComboBox* box : dialog.findChildren<QComboBox*>()) {
            if (box->accessibleName() == "Eye x" || box->accessibleName() == "Look-at x")
                box->setCurrentText(box->accessibleName() == "Eye x" ? "a" : "d");
        }
        dialog.accept();
        QTRY_VERIFY(m_ui->document().recording().findColumn("eye.z") != nullptr);

        m_ui->restart();
        writeFile(m_ui->folder() / "two.csv", log);
        QVERIFY(m_ui->open(m_ui->folder() / "two.csv"));
        QCOMPARE(m_ui->find<QLabel>("provenance").text(), "Recorded");
        m_ui->press(Qt::Key_Right);
        QCOMPARE(m_ui->value("eye.x"), 2.0);
        QTRY_VERIFY(WindowDriver::countHueAt(m_ui->find<LensView>(), {10, 10, 0}, hue::green, 8) > 10);
    }

    void aRotationIsAskedAboutOnceAndPlaysAtItsOwnSpeed() {
        const std::filesystem::path log = sourcePath("tests/data/cameras/godot_table.csv");
        QVERIFY(m_ui->open(log));
        const auto knowsDirection = [&] { return m_ui->document().run().camera().info().knowsDirection; };
        QVERIFY(!knowsDirection());
        auto& dialog = m_ui->find<ConventionDialog>();
        for (PoseCard* card : dialog.findChildren<PoseCard*>()) {
            QCOMPARE(card->isEnabled(), !card->text().startsWith("OpenCV"));
            if (card->text() == "Godot")
                QTest::mouseClick(card, Qt::LeftButton);
        }
        QTest::keyClick(&dialog, Qt::Key_Return);
        QTRY_VERIFY(knowsDirection());

        m_ui->restart();
        QVERIFY(m_ui->open(log));
        QVERIFY(knowsDirection());
        Playback playback(m_ui->document());
        playback.advance(0.03);
        QCOMPARE(m_ui->document().view().cursor(), 4);
    }

    void aLogAtAnotherRateIsDrawnOnAsFrames() {
        QVERIFY(m_ui->open(sourcePath("tests/data/cameras/rate60.csv")));
        compareWithFile(m_ui->document(), FileReading::of(sourcePath("tests/data/cameras/rate30.csv")));
        const AnalysisResult& result = m_ui->document().analysis().result();
        QTRY_VERIFY(result.verdict().contains("matches within rounding and interpolation"));
        QCOMPARE(required(result.b).recording->frameCount, 300);
        m_ui->find<PlotPanel>().addPlot("distance");
        QCOMPARE(result.measures.size(), 2U);
        m_ui->find<QComboBox>("by").setCurrentText("By frame");
        QTRY_VERIFY(result.verdict().contains("differs from frame 1"));
    }

    void anExportedRangePassesCheck() {
        QVERIFY(m_ui->open("demo:room"));
        const std::filesystem::path path = m_ui->folder() / "range.csv";
        m_ui->controller<ExportController>().exportTrace(path, FrameRange{130, 160});
        QTRY_VERIFY(exists(path));
        const Recording range = openSource(path).recording;
        QCOMPARE(range.frameCount, 31);
        QVERIFY(!check(range).first);
    }
};

QTEST_MAIN(ComparingTest)
#include "comparing_test.moc"
