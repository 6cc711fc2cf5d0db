#include "app/window/files/session_controller.h"
#include "app/window/sources/sources_controller.h"
#include "camscope/model/simulate.h"
#include "core/formats/log/trace_writer.h"
#include "scenes/lens_view.h"
#include "scenes/world_view.h"
#include "widgets/common/record_list.h"
#include "widgets/dialogs/fit_dialog.h"
#include "widgets/plots/plot_panel.h"
#include "widgets/plots/scorecard_panel.h"
#include "widgets/timeline/timeline.h"

#include "tests/app/program.h"
#include "tests/app/window_driver.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

using namespace camscope;
using namespace camscope::test;

class TuningTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> m_ui;

    Document& document() const { return m_ui->document(); }
    SessionStore& store() const { return m_ui->window().store(); }
    QString scores() const { return m_ui->find<ScorecardPanel>().text(); }
    QString path(const char* name) const { return qt((m_ui->folder() / name).string()); }

    void add(std::initializer_list<std::string_view> edits) const {
        document().addEdits({parseEdits(document().recording(), edits), "Edit"});
    }

    void newVariant(const QString& name) const {
        m_ui->trigger("New Variant From This One…");
        auto& dialog = m_ui->find<QInputDialog>();
        dialog.setTextValue(name);
        dialog.accept();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        m_ui->refocus();
    }

    bool save(const char* name) const {
        store().saveTo(path(name));
        return QTest::qWaitFor([&] { return !store().isSaving() && !document().isModified(); });
    }

    /// How many pixels of `widget` change when the ghost's layer is hidden.
    int ghostPixels(const QWidget& widget) const {
        QTest::qWait(300);
        const QImage with = WindowDriver::grab(widget);
        m_ui->trigger("Ghost");
        QTest::qWait(300);
        const QImage without = WindowDriver::grab(widget);
        m_ui->trigger("Ghost");
        int count = 0;
        for (int y = 0; y < with.height(); ++y) {
            for (int x = 0; x < with.width(); ++x)
                count += with.pixel(x, y) != without.pixel(x, y) ? 1 : 0;
        }
        return count;
    }

private Q_SLOTS:
    void init() {
        m_ui = std::make_unique<WindowDriver>();
        QVERIFY(m_ui->open("demo:match"));
    }

    void cleanup() { m_ui.reset(); }

    void aBoundIsDraggedInAReplayAndASecondUserSeesTheSame() {
        requireSharedData();
        if (QTest::currentTestFailed() || !std::filesystem::exists(sharedData()))
            return;
        const std::filesystem::path replay = m_ui->folder() / "game.slp";
        std::filesystem::copy_file(sharedData() / "replays/v2.0.slp", replay);
        QVERIFY(m_ui->open(replay));
        m_ui->goToFrame(900);
        m_ui->press(Qt::Key_2);
        QTRY_VERIFY(scores().contains("Unedited"));
        const QString unedited = scores();

        auto& world = m_ui->find<WorldView>();
        const auto bound = std::ranges::find(world.handles().offered(), "Camera bounds, left", &Handle::name);
        QVERIFY(bound != world.handles().offered().end());
        WindowDriver::drag(&world, world.positionOf(bound->at).value_or(QPointF()).toPoint(),
                           world.positionOf(Point{-20, bound->at.y, 0}).value_or(QPointF()).toPoint());
        QVERIFY(m_ui->edits().startsWith("0..:stage.bounds.left="));
        QTRY_VERIFY(scores().contains("Edited"));
        QVERIFY(scores() != unedited);
        WindowDriver::drag(&world, {30, 30}, {70, 50});
        m_ui->find<Timeline>().zoom(4);
        m_ui->trigger("Trails");
        QVERIFY(save("work.camscope"));

        const Tuning tuning = document().tuning();
        const auto viewpoint = world.viewpoint();
        const auto zoom = m_ui->find<Timeline>().zoomedFrames();
        const QString edited = scores();
        const double eye = m_ui->value("eye.x");
        std::filesystem::remove(replay);
        m_ui->restart("");
        QVERIFY(m_ui->open(path("work.camscope").toStdString()));
        QCOMPARE(document().view().cursor(), 900);
        QVERIFY(document().tuning() == tuning && document().contents().bookmarks.empty());
        QCOMPARE(m_ui->value("eye.x"), eye);
        QVERIFY(viewpoint && m_ui->find<WorldView>().viewpoint() == viewpoint);
        QVERIFY(zoom && m_ui->find<Timeline>().zoomedFrames() == zoom);
        QTRY_COMPARE(scores(), edited);
        QCOMPARE(m_ui->window().windowTitle(), "work.camscope[*] – camscope");
        QVERIFY(!m_ui->window().isWindowModified());
    }

    void theGhostShowsInBothViewsAndThePlotsOnlyWhileThereAreEdits() {
        auto& plots = m_ui->find<PlotPanel>();
        const auto curveCount = [&] {
            QTest::mouseMove(plots.viewport(), plots.plotRect("eye_speed").center());
            plots.viewport()->repaint();
            return plots.readout("eye_speed").size() - 1;
        };
        m_ui->goToFrame(100);
        QTRY_COMPARE(curveCount(), 1);
        QCOMPARE(ghostPixels(m_ui->find<WorldView>()), 0);

        add({"0..:stage.min_depth=400"});
        QTRY_COMPARE(curveCount(), 2);
        QVERIFY(ghostPixels(m_ui->find<WorldView>()) > 50);
        QVERIFY(ghostPixels(m_ui->find<LensView>()) > 50);

        m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(curveCount(), 1);
        QCOMPARE(ghostPixels(m_ui->find<LensView>()), 0);
    }

    void anEditIsSwitchedRetypedAndRemovedInTheList() {
        add({"0..:stage.min_depth=400", "10..20:stage.fov=20"});
        m_ui->press(Qt::Key_E);
        auto& list = m_ui->find<RecordList>("edits");
        list.choose(0);
        m_ui->press(Qt::Key_T);
        QCOMPARE(m_ui->edits(), "10..20:stage.fov=20");
        QCOMPARE(list.topLevelItemCount(), 2);
        m_ui->press(Qt::Key_T);
        QCOMPARE(m_ui->edits(), "0..:stage.min_depth=400 10..20:stage.fov=20");

        const auto retype = [&](int column, const QString& text) {
            list.typeInto(1, column);
            m_ui->type(text);
            m_ui->press(Qt::Key_Return);
        };
        retype(2, "25");
        retype(3, "30 to end");
        QCOMPARE(m_ui->edits(), "0..:stage.min_depth=400 30..:stage.fov=25");
        retype(3, "9..3");
        VERIFY_CONTAINS(m_ui->messages(), "ends before it begins");
        QCOMPARE(list.topLevelItem(1)->text(3), "30 to end");

        m_ui->press(Qt::Key_Delete);
        QCOMPARE(m_ui->edits(), "0..:stage.min_depth=400");
    }

    void anEditsBarIsMovedAndResizedInOneUndoStepEach() {
        add({"100..199:stage.fov=20"});
        auto& timeline = m_ui->find<Timeline>();
        timeline.zoomTo({0, 399});
        const int y = timeline.editRect(0).center().y();
        const auto at = [&](FrameIndex frame) { return QPoint(qRound(timeline.axis().xOf(frame + 0.5)), y); };
        WindowDriver::drag(timeline.viewport(), at(150), at(200));
        QCOMPARE(m_ui->edits(), "150..249:stage.fov=20");
        WindowDriver::drag(timeline.viewport(), at(249), at(299));
        WindowDriver::drag(timeline.viewport(), at(150), at(20));
        QCOMPARE(m_ui->edits(), "20..299:stage.fov=20");
        QCOMPARE(document().undoStack().count(), 4);
        QCOMPARE(document().view().cursor(), 0);

        QTest::mousePress(timeline.viewport(), Qt::LeftButton, {}, at(100));
        QTest::mouseMove(timeline.viewport(), at(10));
        QCOMPARE(m_ui->edits(), "0..279:stage.fov=20");
        m_ui->press(Qt::Key_Escape);
        QTest::mouseRelease(timeline.viewport(), Qt::LeftButton, {}, at(10));
        QCOMPARE(m_ui->edits(), "20..299:stage.fov=20");
        QCOMPARE(document().undoStack().count(), 4);
    }

    void copiedArgumentsGiveTheSameRun() {
        const EditList edits =
            parseEdits(document().recording(), {"0..:stage.min_depth=300", "5..9:stage.fov=20",
                                                "0..:stage.fov=25", "40:smooth_eye.x=-9"});
        document().changeTuning("Edit", [&](Tuning& tuning) { tuning = Tuning::of(edits); });
        m_ui->trigger("Copy Edits as Arguments");
        const QString line = QApplication::clipboard()->text();
        QCOMPARE(
            line,
            "--set stage.min_depth=300 --at 5..9:stage.fov=20 --at 0..:stage.fov=25 --at 40:smooth_eye.x=-9");
        const Outcome run = runProgram(QStringList{"run", "demo:match", "-o", "-"} + line.split(' '));
        QCOMPARE(run.out.toStdString(),
                 traceText(recordRun(document().recording(), document().run().edits())));
    }

    void anyTwoVariantsCompare() {
        add({"0..:stage.fov=20"});
        newVariant("wide");
        add({"50..:stage.fov=40"});
        newVariant("wide");
        VERIFY_CONTAINS(m_ui->messages(), "a name that no variant has");
        m_ui->press(Qt::Key_V);
        QCOMPARE(m_ui->edits(), "0..:stage.fov=20");

        auto& second = m_ui->find<QComboBox>("secondSide");
        second.setCurrentText("Variant: wide");
        Q_EMIT second.activated(second.currentIndex());
        QTRY_VERIFY(m_ui->find<QLabel>("source").text().contains("Against wide: differs from frame 50"));
        QVERIFY(scores().contains("wide") && scores().contains("Main"));

        QVERIFY(save("variants.camscope"));
        m_ui->restart();
        QVERIFY(m_ui->open(path("variants.camscope").toStdString()));
        QTRY_VERIFY(m_ui->find<QLabel>("source").text().contains("Against wide: differs from frame 50"));
        m_ui->trigger("Delete");
        QCOMPARE(m_ui->edits(), "0..:stage.fov=20 50..:stage.fov=40");
        QCOMPARE(m_ui->find<QComboBox>("secondSide").currentText(), "Nothing");
    }

    void bookmarksKeepNotesAndAreVisited() {
        for (const FrameIndex frame : {200, 50}) {
            m_ui->goToFrame(frame);
            m_ui->press(Qt::Key_B);
            m_ui->type("pop " + QString::number(frame));
            m_ui->press(Qt::Key_Return);
        }
        QVERIFY((document().contents().bookmarks == std::vector<Bookmark>{{50, "pop 50"}, {200, "pop 200"}}));
        m_ui->trigger("Next Bookmark");
        QCOMPARE(document().view().cursor(), 200);
        m_ui->trigger("Previous Bookmark");
        QCOMPARE(document().view().cursor(), 50);
    }

    void closingOrOpeningAsksOnlyIfWorkWouldBeLost() {
        add({"0..:stage.fov=20"});
        QVERIFY(m_ui->window().isWindowModified());
        QVERIFY(!m_ui->window().close());
        m_ui->answer("Cancel");
        m_ui->startOpening("demo:boss");
        m_ui->answer("Cancel");
        QTest::qWait(100);
        QCOMPARE(m_ui->edits(), "0..:stage.fov=20");

        m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!m_ui->window().isWindowModified());
        QVERIFY(save("asks.camscope"));
        m_ui->press(Qt::Key_Y, Qt::ControlModifier);
        QVERIFY(!m_ui->window().close());
        m_ui->answer("Save");
        QTRY_VERIFY(!m_ui->window().isVisible());
        VERIFY_CONTAINS(runProgram({"run", path("asks.camscope"), "-o", "-"}).out, "# at 0..:stage.fov=20");
    }

    void workDoneWhileAFileIsReadIsAskedAbout() {
        m_ui->startOpening("demo:boss");
        add({"0..:stage.fov=20"});
        QTRY_VERIFY(m_ui->question() != nullptr);
        QCOMPARE(m_ui->edits(), "0..:stage.fov=20");
        m_ui->answer("Discard");
        QCOMPARE(document().run().camera().info().name, "boss");
    }

    void editsAreKeptWhileAnotherRigsCameraIsOnShow() {
        add({"0..:stage.fov=20"});
        m_ui->controller<SourcesController>().compareWith("demo:boss");
        auto& first = m_ui->find<QComboBox>("firstSide");
        QTRY_COMPARE(first.count(), 2);
        first.setCurrentIndex(1);
        Q_EMIT first.activated(1);
        QCOMPARE(m_ui->edits(), "");
        QVERIFY(m_ui->window().isWindowModified());
        add({"0..:transfer.z=400"});
        QVERIFY(save("pair.camscope"));
        QVERIFY(m_ui->open(path("pair.camscope").toStdString()));
        QCOMPARE(m_ui->edits(), "0..:transfer.z=400");
        first.setCurrentIndex(0);
        Q_EMIT first.activated(0);
        QCOMPARE(m_ui->edits(), "0..:stage.fov=20");
    }

    void aDriveIsAskedAboutAndSurvivesItsSessionBeingCompared() {
        m_ui->goToFrame(5);
        m_ui->press(Qt::Key_D, Qt::ControlModifier);
        QTRY_VERIFY(document().snapshot()->frame > 10);
        m_ui->startOpening("demo:boss");
        m_ui->answer("Cancel");
        const FrameIndex driven = document().recording().frameCount;
        QCOMPARE(m_ui->find<QComboBox>("firstSide").currentText(), "demo:match (driven), simulated");
        QVERIFY(save("drive.camscope"));

        QVERIFY(m_ui->open(path("drive.camscope").toStdString()));
        m_ui->controller<SourcesController>().compareWith("demo:match");
        QTRY_VERIFY(m_ui->find<QLabel>("source").text().contains("Against"));
        QCOMPARE(document().recording().frameCount, driven);
    }

    void aTypoInTheComparisonDoesNotFreezeTheScores() {
        m_ui->find<QLineEdit>("tolerance").setText("nonsense");
        QTest::keyClick(&m_ui->find<QLineEdit>("tolerance"), Qt::Key_Return);
        document().chooseTracks(document().contents().a, document().contents().a);
        add({"0..:stage.fov=20"});
        QTRY_VERIFY(scores().contains("Edited"));
    }

    void aFailedSaveLeavesTheWorkOpen() {
        add({"0..:stage.fov=20"});
        store().saveTo(path("no/such/folder.camscope"));
        QTRY_VERIFY(m_ui->messages().contains("still open"));
        QVERIFY(m_ui->window().isWindowModified());
        QCOMPARE(m_ui->edits(), "0..:stage.fov=20");
    }

    void afterACrashTheWorkIsOfferedBack() {
        m_ui->goToFrame(77);
        add({"0..:stage.fov=20"});
        QTRY_VERIFY_WITH_TIMEOUT(!QDir(Autosave::folder()).entryList({"*.camscope"}).isEmpty(), 15'000);
        m_ui->crash();
        m_ui->controller<SessionController>().offerAbandoned();
        m_ui->answer("Restore");
        QTRY_VERIFY(document().isOpen());
        QCOMPARE(m_ui->edits(), "0..:stage.fov=20");
        QCOMPARE(document().view().cursor(), 77);
        QVERIFY(m_ui->window().isWindowModified());
        QVERIFY(save("restored.camscope"));
        QTRY_VERIFY(QDir(Autosave::folder()).entryList({"*.camscope"}).isEmpty());
    }

    void aFitIsAppliedAsEdits() {
        m_ui->trigger("Fit Parameters…");
        VERIFY_CONTAINS(m_ui->messages(), "no recorded camera");

        Recording game = recordRun(document().recording(),
                                   parseEdits(document().recording(), {"0..:stage.track_ratio=1.7"}));
        game.settings = document().recording().settings;
        saveTrace(game, path("game.csv").toStdString());
        QVERIFY(m_ui->open(path("game.csv").toStdString()));
        QTRY_VERIFY(m_ui->find<QLabel>("source").text().contains("differs"));
        m_ui->trigger("Fit Parameters…");
        auto& dialog = m_ui->find<FitDialog>();
        for (QTreeWidgetItem* item :
             dialog.findChild<QTreeWidget*>()->findItems("stage.track_ratio", Qt::MatchRecursive))
            item->setCheckState(0, Qt::Checked);
        const auto click = [&](const QString& text) {
            for (QPushButton* button : dialog.findChildren<QPushButton*>()) {
                if (button->text().remove('&') == text && button->isEnabled()) {
                    button->click();
                    return true;
                }
            }
            return false;
        };
        QVERIFY(click("Fit"));
        QVERIFY(QTest::qWaitFor([&] { return click("Apply as Edits"); }, 30'000));
        QVERIFY(std::abs(m_ui->value("stage.track_ratio") - 1.7) < 0.017);
        QCOMPARE(document().undoStack().count(), 1);
    }
};

QTEST_MAIN(TuningTest)
#include "tuning_test.moc"
