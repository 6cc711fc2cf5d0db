#include "app/document/playback.h"
#include "app/sources/opening.h"
#include "app/window/files/recent_files.h"
#include "core/rigs/match/display/legend.h"
#include "core/rigs/match/rig.h"
#include "scenes/lens_view.h"
#include "scenes/world_view.h"
#include "widgets/common/layer_menu.h"
#include "widgets/common/legend_bar.h"
#include "widgets/compare/source_panel.h"
#include "widgets/layout/welcome_page.h"
#include "widgets/plots/plot_panel.h"
#include "widgets/timeline/timeline.h"

#include "tests/app/window_driver.h"
#include "tests/support/replay_builder.h"

#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTimer>
#include <QVector3D>

using namespace camscope;
using namespace camscope::test;

class ViewingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> m_ui;

    const match::Frame& frame() const { return m_ui->document().snapshot()->after.as<match::Frame>(); }
    QString openName() const {
        return m_ui->document().isOpen() ? qt(m_ui->document().recording().source.name) : QString();
    }
    QPointF inWorld(Point point) const {
        return m_ui->find<WorldView>().positionOf(point).value_or(QPointF());
    }

    QPoint onRuler(FrameIndex frame) const {
        return {qRound(m_ui->find<Timeline>().axis().xOf(frame + 0.5)), 8};
    }

    std::string writeReplay(const char* name, bool isWhole = true) const {
        ReplayBuilder builder;
        for (std::int32_t number = -123; number < 0; ++number)
            builder.postFrame({.frame = number, .x = 500, .offScreen = true});
        writeFile(m_ui->folder() / name, (isWhole ? builder.gameEnd() : builder.raw({0x38})).bytes());
        return m_ui->folder() / name;
    }

private Q_SLOTS:
    void init() { m_ui = std::make_unique<WindowDriver>(); }
    void cleanup() { m_ui.reset(); }

    void bothViewsDrawTheFrame() {
        QVERIFY(m_ui->open("demo:match"));
        const auto& world = m_ui->find<WorldView>();
        const match::Rect box = frame().state.main.box.edges;
        QTRY_VERIFY(WindowDriver::countHueAt(world, {box.right, box.top - 5, 0},
                                             match::legend::framingBox.colour) > 3);
        QVERIFY(WindowDriver::countHueAt(world, {-165, -20, 0}, match::legend::bounds.colour) > 3);
        QVERIFY(WindowDriver::countHueAt(m_ui->find<LensView>(), {-40, -15, 22}, common::stage.colour) > 40);
        QCOMPARE(WindowDriver::countHueAt(world, {-150, -20, 0}, match::legend::bounds.colour), 0);
    }

    void theLensProjectsAsTheGameDoes() {
        QVERIFY(m_ui->open("demo:match"));
        m_ui->goToFrame(650);
        const auto& lens = m_ui->find<LensView>();
        const QRectF picture = lens.pictureRect();
        QVERIFY(std::abs(picture.width() / picture.height() - frame().parameters.aspect) < 0.01);
        for (int slot = 0; slot < 4; ++slot) {
            const QPointF drawn = lens.positionOf(frame().inputs.subjects[slot].bonePos).value_or(QPointF()) -
                                  picture.topLeft();
            QVERIFY(std::abs(drawn.x() / picture.width() * 640 - frame().state.subjects[slot].screen.x) <
                    0.01);
            QVERIFY(std::abs(drawn.y() / picture.height() * 480 - frame().state.subjects[slot].screen.y) <
                    0.01);
        }
    }

    void upIsUpAndNothingIsMirrored_data() {
        QTest::addColumn<QString>("demo");
        QTest::addColumn<QVector3D>("up");
        QTest::newRow("match") << "demo:match" << QVector3D(0, 1, 0);
        QTest::newRow("boss") << "demo:boss" << QVector3D(0, 0, 1);
        QTest::newRow("room") << "demo:room" << QVector3D(0, -1, 0);
    }

    void upIsUpAndNothingIsMirrored() {
        QFETCH(const QString, demo);
        QFETCH(const QVector3D, up);
        QVERIFY(m_ui->open(demo.toStdString()));
        const Lens lens = m_ui->document().run().camera().lens(m_ui->document().snapshot()->after);
        const Point above = lens.lookAt + Point{up.x(), up.y(), up.z()} * 50;
        const auto& lensView = m_ui->find<LensView>();
        QVERIFY(inWorld(above).y() < inWorld(lens.lookAt).y());
        QVERIFY(lensView.positionOf(above).value_or(QPointF()).y() <
                lensView.positionOf(lens.lookAt).value_or(QPointF()).y());

        // Seen from above, the game's "right" lies clockwise from its "ahead".
        m_ui->press(Qt::Key_3);
        const QPointF ahead = inWorld(lens.lookAt) - inWorld(lens.eye);
        const QPointF right = inWorld(lens.eye + lens.right * 50) - inWorld(lens.eye);
        QVERIFY(ahead.x() * right.y() - ahead.y() * right.x() > 0);
    }

    void theLensPointsToWhatIsOffScreen() {
        QVERIFY(m_ui->open("demo:match"));
        const auto& lens = m_ui->find<LensView>();
        const auto markedAtRight = [&] {
            const QRect picture = lens.pictureRect();
            return WindowDriver::countHue(
                WindowDriver::grab(lens).copy(picture.adjusted(picture.width() - 25, 0, 0, 0)),
                match::legend::offScreen.colour);
        };
        m_ui->goToFrame(720);
        QCOMPARE(m_ui->value("subject.1.on_screen"), 0.0);
        QTRY_VERIFY(markedAtRight() > 60);
        m_ui->goToFrame(20);
        QTRY_COMPARE(markedAtRight(), 0);
    }

    void aClickSelectsAndFFramesTheSelection() {
        QVERIFY(m_ui->open("demo:match"));
        auto& world = m_ui->find<WorldView>();
        const Point bone = frame().inputs.subjects[0].bonePos;
        QTest::mouseClick(&world, Qt::LeftButton, {}, inWorld(bone).toPoint());
        QVERIFY(m_ui->document().view().selection() == match::subjectGroup(0));

        const auto heightOfFigure = [&] { return inWorld(bone).y() - inWorld(bone + Point{0, 10, 0}).y(); };
        const double before = heightOfFigure();
        m_ui->press(Qt::Key_F);
        QVERIFY(heightOfFigure() > 2 * before);
        QVERIFY((inWorld(bone) - world.rect().center()).manhattanLength() < 100);

        m_ui->press(Qt::Key_Escape);
        QVERIFY(!m_ui->document().view().selection());
    }

    void theWorldOrbitsPansAndZooms() {
        QVERIFY(m_ui->open("demo:match"));
        auto& world = m_ui->find<WorldView>();
        const Point near{20, 20, 100};
        const Point far{20, 20, -100};
        m_ui->press(Qt::Key_2);
        QCOMPARE(inWorld(near), inWorld(far));

        const QPointF before = inWorld(near);
        WindowDriver::drag(&world, {100, 100}, {130, 120}, {}, Qt::RightButton);
        QVERIFY((inWorld(near) - before - QPointF(30, 20)).manhattanLength() < 0.1);

        const QPointF anchor = inWorld(near);
        const double width = inWorld({30, 20, 100}).x() - anchor.x();
        QWheelEvent wheel(anchor, world.mapToGlobal(anchor), {}, {0, 240}, Qt::NoButton, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(&world, &wheel);
        QVERIFY((inWorld(near) - anchor).manhattanLength() < 0.1);
        QVERIFY(inWorld({30, 20, 100}).x() - anchor.x() > 1.3 * width);

        WindowDriver::drag(&world, {100, 100}, {160, 100});
        QVERIFY(inWorld(near).x() > inWorld(far).x() + 20);
    }

    void aLayerHidesAndStaysHidden() {
        QVERIFY(m_ui->open("demo:match"));
        const auto boundsShown = [&] {
            return WindowDriver::countHueAt(m_ui->find<WorldView>(), {-165, -20, 0},
                                            match::legend::bounds.colour) > 0;
        };
        QTRY_VERIFY(boundsShown());
        m_ui->trigger("Camera bounds");
        QTRY_VERIFY(!boundsShown());

        m_ui->restart();
        QVERIFY(m_ui->open("demo:match"));
        QTRY_VERIFY(WindowDriver::countHue(WindowDriver::grab(m_ui->find<WorldView>()),
                                           match::legend::framed.colour) > 100);
        QVERIFY(!boundsShown());
    }

    void theFirstVersionOfTheSettingsStillLoads() {
        m_ui->restart(contentsOf(sourcePath("tests/data/settings-v1.conf")));
        QCOMPARE(recent_files::list(), (QStringList{"first.slp", "second.csv"}));
        QVERIFY(m_ui->open("demo:match"));
        QVERIFY(m_ui->find<LayerMenu>().hidden().contains(match::layer::bounds));
        QCOMPARE(m_ui->find<PlotPanel>().plotNames(), (QStringList{"fov", "eye.z"}));
        QVERIFY(!m_ui->find<LegendBar>().isVisible());
    }

    void theTimelineScrubsStepsAndZooms() {
        QVERIFY(m_ui->open("demo:match"));
        auto& timeline = m_ui->find<Timeline>();
        WindowDriver::drag(timeline.viewport(), onRuler(100), onRuler(700));
        QVERIFY(std::abs(m_ui->document().snapshot()->frame - 700) <= 1);

        for (int i = 0; i < 5; ++i)
            m_ui->press(Qt::Key_Plus);
        QTest::mouseClick(timeline.viewport(), Qt::LeftButton, {}, onRuler(705));
        m_ui->press(Qt::Key_Right);
        m_ui->press(Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE(m_ui->document().snapshot()->frame, 646);
        QCOMPARE(m_ui->find<QSpinBox>("frame").value(), 646);
        QVERIFY(timeline.axis().first() <= 646 && timeline.axis().span() < 50);

        WindowDriver::drag(timeline.viewport(), onRuler(650), onRuler(640), Qt::ShiftModifier);
        QVERIFY(m_ui->document().view().range() == (FrameRange{640, 650}));
    }

    void spacePlaysAndPauses() {
        QVERIFY(m_ui->open("demo:match"));
        m_ui->press(Qt::Key_Space);
        QTRY_VERIFY(m_ui->document().snapshot()->frame > 5);
        m_ui->press(Qt::Key_Space);
        const FrameIndex pausedAt = m_ui->document().view().cursor();
        QTest::qWait(100);
        QCOMPARE(m_ui->document().view().cursor(), pausedAt);
    }

    void playbackKeepsTheGamesRateAndLoops() {
        Document document;
        Playback playback(document);
        LoadedFiles({"demo:boss"}).openIn(document);
        playback.advance(1);
        QCOMPARE(document.view().cursor(), 30);
        playback.setSpeed(0.1);
        for (int i = 0; i < 4; ++i)
            playback.advance(0.26);
        QCOMPARE(document.view().cursor(), 33);

        playback.setSpeed(8);
        playback.setLooping(true);
        document.view().setRange(FrameRange{30, 129});
        playback.advance(1);
        QCOMPARE(document.view().cursor(), 73);
    }

    void aReplaySaysWhatItIs() {
        QVERIFY(m_ui->open(writeReplay("cut.slp", false)));
        QCOMPARE(m_ui->find<QLabel>("provenance").text(), "Reconstructed");
        VERIFY_CONTAINS(m_ui->find<QLabel>("source").text(), "this camera and the game agree on 100%");
        VERIFY_CONTAINS(m_ui->find<SourcePanel>().toPlainText(), "cut off inside an event");
        m_ui->find<QSpinBox>("ownFrame").setValue(-100);
        QCOMPARE(m_ui->document().view().cursor(), 24);
    }

    void aBadFileLeavesTheOpenOneAsItWas() {
        QVERIFY(m_ui->open("demo:match"));
        m_ui->typeValue("stage.fov", "41");
        writeFile(m_ui->folder() / "<b>.csv", "# rig: match\nframe,fov\n0,x\n");
        m_ui->startOpening(qt((m_ui->folder() / "<b>.csv").string()));
        m_ui->answer("Discard");
        QTRY_VERIFY(!m_ui->messages().isEmpty());
        VERIFY_CONTAINS(m_ui->messages(), "<b>.csv: line 3, column 2");
        QCOMPARE(openName(), "demo:match");
        QCOMPARE(m_ui->edits(), "0..:stage.fov=41");
    }

    void opensByDropAndThenFromRecentFiles() {
        m_ui->drop(writeReplay("dropped.slp"));
        QTRY_COMPARE(openName(), "dropped.slp");

        m_ui->restart();
        for (QPushButton* button : m_ui->find<WelcomePage>().findChildren<QPushButton*>()) {
            if (button->text() == "dropped.slp")
                QTest::mouseClick(button, Qt::LeftButton);
        }
        QTRY_COMPARE(openName(), "dropped.slp");
    }

    void opensByDialog() {
        const QString path = qt(writeReplay("chosen.slp"));
        QTimer answer;
        connect(&answer, &QTimer::timeout, this, [&] {
            if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
                dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
                static_cast<QDialog*>(dialog)->accept();
                dialog->close(); // Fails the test rather than hanging it, should the name be refused.
            }
        });
        answer.start(20);
        m_ui->press(Qt::Key_O, Qt::ControlModifier);
        QTRY_COMPARE(openName(), "chosen.slp");
    }
};

QTEST_MAIN(ViewingTest)
#include "viewing_test.moc"
