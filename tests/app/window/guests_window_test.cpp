#include "widgets/code/code_listing.h"
#include "widgets/code/code_panel.h"
#include "widgets/dialogs/emulate_dialog.h"

#include "tests/app/program.h"
#include "tests/app/window_driver.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QTextBrowser>

using namespace camscope;
using namespace camscope::test;

/// Guest code in the window, in our own emulator.
class GuestsWindowTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;

    std::unique_ptr<WindowDriver> m_ui;

    Document& document() const { return m_ui->document(); }
    QString verdict() const { return m_ui->find<QLabel>("source").text(); }

    /// What the guest has for `column` at the cursor; NaN until it has run.
    double guestValue(std::string_view column) const {
        const auto& sources = document().contents().sources;
        const Column* found =
            sources.size() > 1 ? sources.back().source->recording()->findColumn(column) : nullptr;
        return found != nullptr ? (*found)[document().view().cursor()].number() : std::nan("");
    }

private Q_SLOTS:
    void init() { m_ui = std::make_unique<WindowDriver>(); }
    void cleanup() { m_ui.reset(); }

    void anEditReachesTheGuestAndTheRig_data() {
        QTest::addColumn<QString>("demo");
        QTest::addColumn<QString>("field");
        QTest::addColumn<QString>("value");
        QTest::newRow("MoveTransfer") << "demo:guest-boss"
                                      << "move_transfer.z"
                                      << "900";
        QTest::newRow("room byte") << "demo:guest-room"
                                   << "room.3.camera_byte"
                                   << "1";
        QTest::newRow("subject state") << "demo:guest-match"
                                       << "in.subject.0.state"
                                       << "Inactive";
    }

    void anEditReachesTheGuestAndTheRig() {
        QFETCH(const QString, demo);
        QFETCH(const QString, field);
        QFETCH(const QString, value);
        QVERIFY(m_ui->open(demo.toStdString()));
        QTRY_VERIFY_WITH_TIMEOUT(verdict().contains("emulated: matches"), patience);
        VERIFY_CONTAINS(verdict().toLower(), "demo guest");
        m_ui->goToFrame(150);
        const auto eye = [&](auto valueOf) { return valueOf("eye.x") + valueOf("eye.y") + valueOf("eye.z"); };
        const auto rigEye = [&] { return eye([&](const char* name) { return m_ui->value(name); }); };
        const auto guestEye = [&] { return eye([&](const char* name) { return guestValue(name); }); };
        const double before = rigEye();

        document().addEdits(
            {parseEdits(document().recording(), {("10..:" + field + '=' + value).toStdString()}), "Edit"});
        QVERIFY(std::abs(rigEye() - before) > 1);
        QTRY_VERIFY_WITH_TIMEOUT(std::abs(guestEye() - rigEye()) < 0.05, patience);
        QTRY_VERIFY_WITH_TIMEOUT(verdict().contains("emulated: matches"), patience);
        m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(std::abs(guestEye() - before) < 0.05, patience);
    }

    void aGuestWithNoRigIsShownAndEdited() {
        const std::string profile = m_ui->folder() / "game.json";
        writeFile(profile, R"({"name": "No rig", "console": "gamecube", "programs": [")" CAMSCOPE_TEST_GUESTS
                           R"(/follow/follow.elf"],
            "stubs": [{"function": "allocate", "routine": "allocate"}, {"function": "roll", "returns": 0}],
            "setup": [{"call": "cameraCreate", "floats": [10]}], "frame": "cameraUpdate",
            "fields": [{"name": "in.player.{x,y,z}", "address": "player", "type": "f32"},
                       {"name": "eye.{x,y,z}", "address": "[camera]", "type": "f32"},
                       {"name": "look_at.{x,y,z}", "address": "[camera]+12", "type": "f32"},
                       {"name": "distance", "address": "[camera]+24", "type": "f32"}]})");
        const std::string inputs = m_ui->folder() / "walk.csv";
        writeFile(inputs, "frame,in.player.x\n0,0\n1,2\n2,4\n");

        m_ui->trigger("Emulate…");
        auto& dialog = m_ui->find<EmulateDialog>();
        dialog.chooseProfile(qt(profile));
        dialog.findChild<QLineEdit*>("inputs")->setText(qt(inputs));
        dialog.accept();
        QTRY_VERIFY(document().isOpen() && m_ui->find<QLabel>("provenance").text() == "Emulated");
        QCOMPARE(QApplication::activeModalWidget(), nullptr);
        m_ui->refocus();
        m_ui->goToFrame(2);
        const double before = m_ui->value("eye.z");
        m_ui->goToFrame(0);
        m_ui->typeValue("distance", "20");
        m_ui->goToFrame(2);
        QTRY_VERIFY(m_ui->value("eye.z") != before);
        QTRY_VERIFY(document().analysis().overlays().unedited);
        const auto ghost = document().analysis().overlays().unedited;
        QCOMPARE(ghost->camera().lens(ghost->snapshotAt(2).after).eye.z, before);

        const Outcome emulated = runProgram(
            {"emulate", qt(profile), "--inputs", qt(inputs), "--at", "0..:distance=20", "-o", "-"});
        QVERIFY2(emulated.status == 0, qPrintable(emulated.err));
        VERIFY_CONTAINS(emulated.out, "# Emulated: ");
        QCOMPARE((*parseTrace(emulated.out.toStdString()).findColumn("eye.z"))[2].number(),
                 m_ui->value("eye.z"));

        // An input that the file lacks can be given too, and the edits outlast each new run and a session.
        const double height = m_ui->value("eye.y");
        m_ui->typeValue("in.player.y", "8");
        QTRY_COMPARE(m_ui->value("eye.y"), height + 4);
        QCOMPARE(m_ui->edits(), "0:distance=20 2..:in.player.y=8");
        writeFile(inputs, "frame,in.player.x\n0,0\n1,2\n2,4\n3,6\n");
        QTRY_COMPARE(document().recording().frameCount, 4);
        m_ui->goToFrame(2);
        QCOMPARE(m_ui->value("eye.y"), height + 4);
        const std::string path = m_ui->folder() / "game.camscope";
        SessionStore& saver = m_ui->window().store();
        saver.saveTo(qt(path));
        QTRY_VERIFY(!saver.isSaving());
        QVERIFY(m_ui->open(path));
        QCOMPARE(m_ui->value("eye.y"), height + 4);
        QCOMPARE(document().tuning().current().edits.size(), 2U);
    }

    void theFloatModeReachesTheGuest() {
        const auto emulate = [](const QStringList& more) {
            return runProgram(QStringList{"emulate", "guest-boss", "--inputs", "demo:guest-boss", "-o", "-"} +
                              more);
        };
        const Outcome plain = emulate({});
        const Outcome console = emulate({"--set", "float_mode=Console"});
        VERIFY_CONTAINS(plain.out, "Float mode: truncate");
        VERIFY_CONTAINS(console.out, "Float mode: console");
        QCOMPARE(console.err, "");
        QVERIFY(plain.out.section("\nframe,", 1) != console.out.section("\nframe,", 1));
        VERIFY_CONTAINS(emulate({"--at", "5..:float_mode=Console"}).err, "float_mode");
    }

    void linksLeadFromAFieldToTheBugAndASessionKeepsTheGuestsCamera() {
        QVERIFY(m_ui->open("demo:guest-bug"));
        QTRY_VERIFY_WITH_TIMEOUT(verdict().contains("emulated: differs from frame"), patience);
        const QString differs = verdict();
        m_ui->press(Qt::Key_N);
        QTest::mouseClick(m_ui->fieldViewport(), Qt::LeftButton, {}, m_ui->showField("heading"));
        auto& code = m_ui->find<CodePanel>();
        auto& details = *code.findChild<QTextBrowser*>();
        QTRY_VERIFY_WITH_TIMEOUT(details.toPlainText().contains("heading"), patience);
        QVERIFY(code.isVisible());
        const CodePanel::StepIndex store = code.step();
        m_ui->press(Qt::Key_F11, Qt::ControlModifier);
        QCOMPARE(code.step(), store - 1);
        m_ui->press(Qt::Key_F11);
        // The route of one who follows the odd value: through the call, to the turn's step and to what chose
        // its sign.
        const auto instruction = [&] { return code.findChild<CodeListing*>()->currentItem()->text(2); };
        const auto follow = [&](const QString& link) {
            Q_EMIT details.anchorClicked(
                QUrl(details.document()->find("← " + link).charFormat().anchorHref()));
        };
        for (int click = 0; click < 20 && !instruction().startsWith("subu t0"); ++click)
            follow("");
        follow("blezl");
        follow("");
        QCOMPARE(instruction(), "subu v0, a1, a3");
        QVERIFY(code.step() < store);

        const std::string path = m_ui->folder() / "bug.camscope";
        SessionStore& saver = m_ui->window().store();
        saver.saveTo(qt(path));
        QTRY_VERIFY(!saver.isSaving());
        QVERIFY(m_ui->open("demo:match"));
        QVERIFY(!code.isVisible());
        QVERIFY(m_ui->open(path));
        QTRY_COMPARE(verdict(), differs);
    }
};

QTEST_MAIN(GuestsWindowTest)
#include "guests_window_test.moc"
