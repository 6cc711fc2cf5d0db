#include "app/document/session_store.h"
#include "app/sources/program_source.h"
#include "widgets/dialogs/program_dialog.h"

#include "tests/app/window_driver.h"
#include "tests/support/support.h"

#include <QPlainTextEdit>
#include <QTreeView>

using namespace camscope;
using namespace camscope::test;

/// A user's own camera code in the window.
class ProgramsWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> m_ui;

    Document& document() const { return m_ui->document(); }
    std::filesystem::path script() const { return m_ui->folder() / "my camera.py"; }

    /// Saves the example with `from` replaced.
    void saveScript(const QString& from = "sys\n", const QString& to = "sys\n") const {
        writeFile(script(),
                  qt(contentsOf(sourcePath("examples/follow_camera.py"))).replace(from, to).toStdString());
    }

    void runScript() const {
        m_ui->refocus();
        m_ui->press(Qt::Key_R, Qt::ControlModifier);
        auto& dialog = m_ui->find<ProgramDialog>();
        dialog.findChild<QLineEdit*>("command")->setText("python3 '" + qt(script().string()) + '\'');
        dialog.accept();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        m_ui->refocus();
    }

private Q_SLOTS:
    void init() {
        m_ui = std::make_unique<WindowDriver>();
        saveScript();
        QVERIFY(m_ui->open(sourcePath("examples/walk.csv")));
        runScript();
        QTRY_VERIFY(document().recording().source.program);
        m_ui->goToFrame(140);
    }

    void cleanup() { m_ui.reset(); }

    void aParameterChangesTheWholeRunBesideItsGhost() {
        const double before = m_ui->value("eye.x");
        m_ui->typeValue("lag", "0");
        QTRY_COMPARE(m_ui->value("eye.x"), (*document().recording().findColumn("look_at.x"))[140].number());
        QCOMPARE(m_ui->edits(), "0..:lag=0");
        QTRY_VERIFY(document().analysis().overlays().unedited);
        const auto ghost = document().analysis().overlays().unedited;
        QCOMPARE(ghost->camera().lens(ghost->snapshotAt(140).after).eye.x, before);
        m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(m_ui->value("eye.x"), before);
    }

    void savingTheProgramRunsItAgainAndAFaultLosesNothing() {
        m_ui->typeValue("height", "4");
        QTRY_COMPARE(m_ui->value("eye.y"), 4);
        saveScript("\"fov\": 50", "\"fov\": 35");
        QTRY_COMPARE(m_ui->value("fov"), 35);
        QCOMPARE(document().view().cursor(), 140);

        saveScript("    last_time = frame",
                   "    assert frame['frame'] < 200, 'too far'\n    last_time = frame");
        QTRY_VERIFY(m_ui->messages().contains("frame 200"));
        VERIFY_CONTAINS(m_ui->find<QPlainTextEdit>().toPlainText(), "too far");
        QCOMPARE(m_ui->value("eye.y"), 4);

        saveScript("import sys", "import sys sys");
        QTRY_VERIFY(m_ui->messages().contains("SyntaxError"));
        QCOMPARE(m_ui->value("eye.y"), 4);
        saveScript();
        QTRY_COMPARE(m_ui->messages(), "");
        QCOMPARE(m_ui->edits(), "0..:height=4");
    }

    void aSessionRunsItsProgramOnlyWhenAsked() {
        m_ui->typeValue("height", "4");
        QTRY_COMPARE(m_ui->value("eye.y"), 4);
        const std::string path = m_ui->folder() / "walk.camscope";
        m_ui->window().store().saveTo(qt(path));
        QTRY_VERIFY(!m_ui->window().store().isSaving());
        QVERIFY(m_ui->open("demo:match"));

        const std::filesystem::path mark = m_ui->folder() / "ran";
        saveScript("import sys", "import sys\nopen('" + qt(mark.string()) + "', 'w')");
        QVERIFY(m_ui->open(path));
        QCOMPARE(m_ui->value("eye.y"), 4);
        VERIFY_CONTAINS(m_ui->messages(), "saved results");
        m_ui->refocus();
        m_ui->typeValue("height", "5");
        QTest::qWait(1000);
        QVERIFY(!exists(mark));
        runScript();
        QTRY_COMPARE(m_ui->value("eye.y"), 5);
        QVERIFY(exists(mark));
    }

    void aStoredSessionOpensWhole() {
        QVERIFY(m_ui->open(sourcePath("tests/data/session-program.camscope")));
        QCOMPARE(m_ui->edits(), "0..:height=4");
        QCOMPARE(m_ui->value("eye.y"), 4);
        VERIFY_CONTAINS(m_ui->messages(), "python3 follow_camera.py");
    }
};

QTEST_MAIN(ProgramsWindowTest)
#include "programs_window_test.moc"
