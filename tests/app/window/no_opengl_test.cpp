#include "tests/app/window_driver.h"

#include <QLabel>

using namespace camscope;
using namespace camscope::test;

/// Runs with Mesa told to look for its drivers where there are none.
class NoOpenGlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theViewsSaySoAndTheRestWorks() {
        WindowDriver ui;
        QVERIFY(ui.open("demo:match"));
        QVERIFY(ui.find<QLabel>("noOpenGl").isVisible());
        VERIFY_CONTAINS(ui.find<QLabel>("noOpenGl").text(), "needs OpenGL");

        ui.goToFrame(20);
        ui.press(Qt::Key_F);
        ui.typeValue("stage.fov", "41");
        QCOMPARE(ui.value("target_fov"), 41.0);
    }
};

QTEST_MAIN(NoOpenGlTest)
#include "no_opengl_test.moc"
