#include "core/rigs/match/rig.h"
#include "scenes/world_view.h"
#include "widgets/inspector/inspector.h"

#include "tests/app/window_driver.h"

#include <QLineF>
#include <QProcess>
#include <QScreen>

using namespace camscope;
using namespace camscope::test;

class DraggingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> m_ui;

    WorldView& world() const { return m_ui->find<WorldView>(); }

    Handle handle(std::string_view name) const {
        for (const Handle& offered : world().handles().offered()) {
            if (offered.name == name)
                return offered;
        }
        throw std::logic_error("there is no handle " + std::string(name));
    }

    QPoint pixelOf(Point point) const { return world().positionOf(point).value_or(QPointF()).toPoint(); }
    QPoint pixelOf(std::string_view name) const { return pixelOf(handle(name).at); }
    double distance(QPoint pixel, Point point) const {
        return QLineF(pixel, world().positionOf(point).value_or(QPointF())).length();
    }

    /// Moves the X server's own pointer, and gives the tip that comes up.
    QString tipAt(QPoint pixel) const {
        QCursor::setPos(world().mapToGlobal(pixel));
        QTest::qWait(100);
        return world().handles().tip().join('|');
    }

    void pressAt(QPoint pixel) const { QTest::mousePress(&world(), Qt::LeftButton, {}, pixel); }
    void moveTo(QPoint pixel) const { QTest::mouseMove(&world(), pixel); }
    void releaseAt(QPoint pixel) const { QTest::mouseRelease(&world(), Qt::LeftButton, {}, pixel); }

    /// The middle of the white that the screen shows near `pixel`, which only a hovered knob has.
    std::optional<QPointF> whiteNear(QPoint pixel) const {
        const qreal scale = world().devicePixelRatio();
        const QImage screen = world().screen()->grabWindow(0).toImage();
        const QPoint origin = (QPointF(world().mapToGlobal(QPoint())) * scale).toPoint();
        const QPoint middle = origin + (QPointF(pixel) * scale).toPoint();
        const int reach = qRound(12 * scale);
        QPointF sum;
        int count = 0;
        for (int y = middle.y() - reach; y <= middle.y() + reach; ++y) {
            for (int x = middle.x() - reach; x <= middle.x() + reach; ++x) {
                if (screen.valid(x, y) &&
                    screen.pixel(x, y) == qRgb(hue::white.red, hue::white.green, hue::white.blue)) {
                    sum += QPointF(x + 0.5, y + 0.5);
                    ++count;
                }
            }
        }
        return count < 40 * scale * scale ? std::nullopt : std::optional((sum / count - origin) / scale);
    }

private Q_SLOTS:
    void init() {
        QCursor::setPos(0, 0);
        m_ui = std::make_unique<WindowDriver>();
        QVERIFY(m_ui->open("demo:match"));
        m_ui->document().view().setCursor(20);
    }

    void cleanup() { m_ui.reset(); }

    void theKnobOnScreenIsUnderTheMouse() {
        if (qEnvironmentVariableIsSet("QT_SCALE_FACTOR"))
            QCOMPARE(world().devicePixelRatio(), qEnvironmentVariable("QT_SCALE_FACTOR").toDouble());
        // In a small view the camera's white lines come close to the knob.
        for (const char* layer : {"Camera", "Frustum", "Trails"})
            m_ui->trigger(layer);
        const Point start = handle("Camera bounds, left").at;
        const QPoint from = pixelOf(start);
        QVERIFY(!tipAt(from + QPoint(-16, 0)).contains("Camera bounds"));
        QVERIFY(!whiteNear(from));
        QCOMPARE(tipAt(from), "Camera bounds, left|stage.bounds.left\t-165|A drag sets it on every frame");
        QCOMPARE(world().cursor().shape(), Qt::OpenHandCursor);
        const auto isSeenAt = [&](QPoint pixel) {
            return QLineF(whiteNear(pixel).value_or(QPointF()), pixel).length() < 2;
        };
        QTRY_VERIFY(isSeenAt(from));

        const QPoint to = pixelOf(start + Point{70, 0, 0});
        pressAt(from);
        moveTo(to);
        QTRY_VERIFY(isSeenAt(to));
        QVERIFY(distance(to, handle("Camera bounds, left").at) < 2);
        releaseAt(to);
    }

    void soItIsAtOtherDisplayScales_data() {
        QTest::addColumn<QString>("scale");
        QTest::newRow("1.25") << "1.25";
        QTest::newRow("2") << "2";
    }

    void soItIsAtOtherDisplayScales() {
        // The scale is fixed when a program starts.
        QFETCH(const QString, scale);
        m_ui.reset();
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_SCALE_FACTOR", scale);
        QProcess again;
        again.setProcessEnvironment(environment);
        again.start(QCoreApplication::applicationFilePath(), {"theKnobOnScreenIsUnderTheMouse"});
        QVERIFY(again.waitForFinished(120'000));
        const QString report = again.readAllStandardOutput();
        VERIFY_CONTAINS(report, "3 passed, 0 failed");
    }

    void aDragIsLiveAndOneUndoStep() {
        const Point onEdge{165, 100, 0};
        pressAt(pixelOf(onEdge));
        for (const float inward : {20.0F, 50.0F, 90.0F}) {
            moveTo(pixelOf(onEdge - Point{inward, 0, 0}));
            QVERIFY(std::abs(m_ui->value("stage.bounds.right") - (165 - inward)) < 3);
        }
        releaseAt(pixelOf(onEdge - Point{90, 0, 0}));
        QVERIFY2(m_ui->edits().startsWith("0..:stage.bounds.right="), qPrintable(m_ui->edits()));
        QCOMPARE(m_ui->document().undoStack().count(), 1);
        m_ui->document().undoStack().undo();
        QCOMPARE(m_ui->edits(), "");
    }

    void escapeCancelsAndKeepsTheSelection() {
        m_ui->document().view().select(match::subjectGroup(1));
        const QPoint from = pixelOf("Camera bounds, top");
        pressAt(from);
        moveTo(from + QPoint(0, 30));
        QVERIFY(!m_ui->edits().isEmpty());
        m_ui->press(Qt::Key_Escape);
        moveTo(from + QPoint(40, 50));
        releaseAt(from);
        QCOMPARE(m_ui->edits(), "");
        QCOMPARE(m_ui->document().undoStack().count(), 0);
        QCOMPARE(m_ui->document().view().selection(), match::subjectGroup(1));
        QCOMPARE(pixelOf("Camera bounds, top"), from);
    }

    void aClickSelectsAndBringsOutTheExtents() {
        const QPoint side = pixelOf("P2, target extents, left");
        QVERIFY(!tipAt(side).contains("extents"));
        QTest::mouseClick(&world(), Qt::LeftButton, {}, pixelOf("P2, position"));
        QCOMPARE(m_ui->document().view().selection(), match::subjectGroup(1));
        QCOMPARE(m_ui->edits(), "");
        VERIFY_CONTAINS(tipAt(side + QPoint(-1, 0)), "in.subject.1.target_ext.left\t-22");
    }

    void theTipSaysWhichFrames() {
        m_ui->find<Inspector>().setScope(Inspector::Scope::Everywhere);
        VERIFY_CONTAINS(tipAt(pixelOf("Camera bounds, top")), "A drag sets it on every frame");
        const QPoint subject = pixelOf("P1, position");
        VERIFY_CONTAINS(tipAt(subject), "A drag holds it still from frame 20 on");
        WindowDriver::drag(&world(), subject, subject + QPoint(-30, -20));
        QVERIFY2(m_ui->edits().startsWith("20..:in.subject.0.pos.x="), qPrintable(m_ui->edits()));
        m_ui->document().undoStack().undo();

        m_ui->document().view().setRange(FrameRange{100, 200});
        m_ui->find<Inspector>().setScope(Inspector::Scope::Range);
        const QPoint top = pixelOf("Camera bounds, top");
        VERIFY_CONTAINS(tipAt(top), "go to a frame in the selected range");
        WindowDriver::drag(&world(), top, top + QPoint(0, 30));
        QCOMPARE(m_ui->edits(), "");
    }

    void theViewStaysStillWhileItFollows_data() {
        QTest::addColumn<QString>("demo");
        QTest::addColumn<QString>("name");
        QTest::newRow("boss") << "demo:boss"
                              << "Skeith, position";
        QTest::newRow("player") << "demo:boss"
                                << "Kite, position";
        QTest::newRow("distance") << "demo:boss"
                                  << "MoveTransfer, distance";
        QTest::newRow("height") << "demo:boss"
                                << "MoveTransfer, height";
        QTest::newRow("room") << "demo:room"
                              << "Player, position";
    }

    void theViewStaysStillWhileItFollows() {
        QFETCH(const QString, demo);
        QFETCH(const QString, name);
        QVERIFY(m_ui->open(demo.toStdString()));
        m_ui->document().view().setCursor(20);
        const Handle before = handle(name.toStdString());
        const Lens lens = world().scene().lens;
        const QPoint from = pixelOf(before.at);
        const double far = 80 * before.axes.front().readings.front().field->step;
        const QPoint to = pixelOf(before.movedBy({far, far}).at);
        WindowDriver::drag(&world(), from, to);
        QVERIFY(world().scene().lens.lookAt != lens.lookAt || world().scene().lens.eye != lens.eye);
        QCOMPARE(pixelOf(before.at), from);
        QVERIFY(distance(to, handle(before.name).at) < 2);
        m_ui->document().undoStack().undo();
        QCOMPARE(pixelOf(before.at), from);
    }

    void thePictureStaysStillIfTheViewShrinksUnderADrag() {
        const QPoint from = pixelOf("Camera bounds, top");
        pressAt(from);
        moveTo(from + QPoint(0, 30));
        world().resize(world().size() - QSize(0, 40));
        QVERIFY(distance(from + QPoint(0, 30), handle("Camera bounds, top").at) < 2);
        releaseAt(from + QPoint(0, 30));
        QCOMPARE(world().pictureRect(), world().rect());
    }

    void aParallelViewDragsWhatItCanShow() {
        world().turnTo(Orbit::Angle::Top);
        QVERIFY(world().viewpoint().has_value());
        const QPoint subject = pixelOf("P1, position");
        WindowDriver::drag(&world(), subject, subject + QPoint(-25, 40));
        QCOMPARE(m_ui->value("in.subject.0.pos.y"), 10);
        QVERIFY(distance(subject + QPoint(-25, 0), handle("P1, position").at) < 2);
    }

    void thereAreNoneWhileDrivingOrHidden() {
        const QPoint top = pixelOf("Camera bounds, top");
        m_ui->trigger("Handles");
        WindowDriver::drag(&world(), top, top + QPoint(0, 30));
        QCOMPARE(m_ui->edits(), "");
        m_ui->trigger("Drive From Here");
        QTRY_VERIFY(world().handles().offered().empty());
        m_ui->press(Qt::Key_Escape);
        QTRY_VERIFY(!world().handles().offered().empty());
    }
};

QTEST_MAIN(DraggingTest)
#include "dragging_test.moc"
