#include "app/sources/opening.h"
#include "app/window/main_window.h"
#include "scenes/world_view.h"

#include "tests/support/support.h"

#include <QProcess>
#include <QSettings>
#include <QTemporaryDir>

using namespace camscope;

/// The mouse as a compositor delivers it, which QTest's events would go round.
class WaylandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aHandleInTheWorldViewFollowsTheMouse() {
        QVERIFY(QGuiApplication::platformName().startsWith("wayland"));
        const QTemporaryDir folder;
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
        qputenv("XDG_STATE_HOME", folder.path().toLocal8Bit());
        MainWindow window;
        window.showFullScreen();
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        Document& document = window.document();
        LoadedFiles({"demo:match"}).openIn(document);
        const WorldView& world = *window.findChild<WorldView*>();
        QTRY_VERIFY(world.scene().path);
        // The view's own surface takes the mouse only once it has been drawn.
        QTest::qWait(1000);

        const QPoint bound =
            world.mapTo(&window, world.positionOf({-165, -20, 0}).value_or(QPointF()).toPoint());
        const QString drag = QString(
            "mousemove %1 %2 sleep 0.2 mousedown 1 sleep 0.2 mousemove_relative 30 0 sleep 0.2 mouseup 1");
        QProcess mouse;
        mouse.start("xdotool", drag.arg(bound.x()).arg(bound.y()).split(' '));
        QTRY_VERIFY(!document.run().edits().empty());
        QCOMPARE(test::qt(document.recording().schema()[document.run().edits().front().field].name),
                 "stage.bounds.left");
        QTRY_COMPARE(mouse.state(), QProcess::NotRunning);
    }
};

QTEST_MAIN(WaylandTest)
#include "wayland_test.moc"
