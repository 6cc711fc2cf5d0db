#include "widgets/common/live_bar.h"
#include "widgets/dialogs/attach_dialog.h"

#include "tests/support/mock_emulators.h"
#include "tests/support/support.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFile>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTreeWidget>

using namespace camscope;
using namespace camscope::test;

class AttachWidgetsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void listsAnEmulatorWithItsGameAndProfile() {
        const MockEmulator mock(MockEmulator::Kind::Pine);
        const QTemporaryDir folder;
        const QString path = folder.filePath("stamps.json");
        writeFile(path.toStdString(), stamp::profileText(Console::Ps2, stamp::Timing::Trailing,
                                                         R"(, "identity": {"serial": "SLUS-00001"})"));
        AttachDialog dialog(mock.places());
        const auto* list = dialog.findChild<QTreeWidget*>();
        const auto* attach = dialog.findChild<QPushButton*>("attach");
        dialog.show();
        QTRY_COMPARE_WITH_TIMEOUT(list->topLevelItemCount(), 1, 30'000);
        QCOMPARE(list->topLevelItem(0)->text(1), "SLUS-00001 Stamps");
        QCOMPARE(dialog.findChild<QLineEdit*>("target")->text(), "pine:5");
        QVERIFY(!attach->isEnabled());

        dialog.addProfile(path + ".absent");
        VERIFY_CONTAINS(dialog.findChild<QLabel*>("problem")->text(), "stamps.json.absent");
        dialog.addProfile(path);
        QTRY_COMPARE_WITH_TIMEOUT(list->topLevelItem(0)->text(2), "Stamps", 30'000);
        QVERIFY(attach->isEnabled());
        dialog.accept();
        QVERIFY(awaitMoreFrames(live::Sampler(dialog.options()), 2));
    }

    void saysWhatWasTriedAndTakesATypedTarget() {
        AttachDialog dialog({});
        dialog.setDiscovery({{}, {"UDP port 9: RetroArch needs network_cmd_enable"}});
        VERIFY_CONTAINS(dialog.findChild<QLabel*>("nothing")->text(), "network_cmd_enable");

        auto* target = dialog.findChild<QLineEdit*>("target");
        dialog.addProfile("profile:melee");
        QTest::keyClicks(target, "gdb:");
        QVERIFY(!dialog.findChild<QPushButton*>("attach")->isEnabled());
        QTest::keyClicks(target, "/tmp/g.sock");
        dialog.setDiscovery({{{{.kind = live::Target::Kind::Process, .pid = 7}, "Dolphin"}}, {}});
        QVERIFY(dialog.findChild<QPushButton*>("attach")->isEnabled());
        QCOMPARE(toText(dialog.options().target), "gdb:/tmp/g.sock");
    }

    void startsAnEmulatorAsItsOwnChild() {
        const QTemporaryDir folder;
        const QString program = folder.filePath("emulator");
        writeFile(program.toStdString(),
                  "#!/bin/sh\necho $PPID >\"$0.new\" && mv \"$0.new\" \"$0.parent\"\n");
        AttachDialog dialog({});
        dialog.launch(program);
        VERIFY_CONTAINS(dialog.findChild<QLabel*>("problem")->text(), "emulator cannot be started: ");

        QVERIFY(QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner));
        dialog.launch(program);
        QTRY_VERIFY(QFile::exists(program + ".parent"));
        QCOMPARE(qt(contentsOf(program.toStdString() + ".parent")).toLongLong(),
                 QCoreApplication::applicationPid());
    }

    void theBarShowsTheStatusAndReportsClicks() {
        LiveBar bar;
        const QSignalSpy allowed(&bar, &LiveBar::writesAllowedChanged);
        const QSignalSpy released(&bar, &LiveBar::releaseRequested);
        live::Status status;
        status.condition = live::Condition::Sampling;
        status.emulator = "Dolphin (pid 7), shared RAM";
        status.method = live::Method::TrailingCounter;
        status.counts = {1200, 3, 1, 1};
        bar.setStatus(status);
        QCOMPARE(bar.findChild<QLabel*>("counts")->text(), "1200 frames, 3 missed, 1 unsettled");
        QVERIFY(bar.findChild<QPushButton*>("release")->isHidden());
        bar.findChild<QCheckBox*>("allowWrites")->click();
        QCOMPARE(allowed.count(), 1);

        status.writesAllowed = true;
        status.pokes = {
            {"stage.fov", Value::ofFloat(45), live::PokeMode::Hold, live::PokeReport::Outcome::Kept}};
        status.held = {"stage.fov"};
        bar.setStatus(status);
        QCOMPARE(bar.findChild<QLabel*>("poke")->text(), "stage.fov = 45: held and read back");
        bar.findChild<QComboBox*>()->setCurrentText("Hold");
        QCOMPARE(bar.pokeMode(), live::PokeMode::Hold);
        bar.findChild<QPushButton*>("release")->click();
        QCOMPARE(released.count(), 1);

        status.writesAllowed = false;
        status.mismatch = "the game id is 'GALP01', not 'GALE01'";
        bar.setStatus(status);
        VERIFY_CONTAINS(bar.findChild<QLabel*>("message")->text(), "GALP01");
        QVERIFY(!bar.findChild<QCheckBox*>("allowWrites")->isEnabled());
        QCOMPARE(allowed.count(), 1);
    }
};

QTEST_MAIN(AttachWidgetsTest)
#include "attach_widgets_test.moc"
