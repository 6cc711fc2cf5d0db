#include "app/sources/file_source.h"
#include "app/window/sources/guest_inspector.h"
#include "widgets/code/code_panel.h"
#include "widgets/code/hex_view.h"
#include "widgets/code/memory_panel.h"
#include "widgets/code/writer_label.h"
#include "widgets/common/theme.h"
#include "widgets/dialogs/emulate_dialog.h"

#include "tests/support/follow_guest.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QTextDocumentFragment>

namespace camscope::test {
namespace {

/// A guest with its panels, and what it has reported.
struct Bench {
    Bench() {
        QObject::connect(&inspector, &GuestInspector::fieldChosen,
                         [&](const QString& field) { chosen = field; });
    }

    void start(const Recording& inputs, const RoleFiles& files = followFiles()) {
        guest = std::make_unique<EmulatedSource>(
            jobs, openProfile(followProfile()), files,
            std::make_shared<FileSource>(jobs, FileReading({}, {}, {inputs})), EditList());
        QObject::connect(guest.get(), &Source::recordingChanged,
                         [&] { recordings.push_back(guest->recording()); });
        QObject::connect(guest.get(), &EmulatedSource::ran, [&] { problems << guest->problem(); });

        guest->setOpen(true);
        inspector.setGuest(guest.get());
    }

    QString labels() const {
        QString text;
        for (const QLabel* label : memory.findChildren<QLabel*>())
            text += label->isHidden() ? QString() : label->text();
        return text;
    }

    QString writer() const {
        return QTextDocumentFragment::fromHtml(code.findChild<WriterLabel*>()->text()).toPlainText();
    }

    CodePanel code;
    MemoryPanel memory;
    GuestInspector inspector{code, memory};
    JobRunner jobs;
    std::unique_ptr<EmulatedSource> guest;
    std::vector<RecordingPtr> recordings;
    QStringList problems;
    QString chosen;
};

} // namespace

class GuestPanelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { theme::apply(); }

    void followsTheCursorAndTheChosenField() {
        Bench bench;
        bench.memory.resize(560, 300);
        bench.memory.show();
        bench.start(walk(200));
        bench.inspector.setFrame(150);
        bench.inspector.setField("steady");
        QTRY_VERIFY(bench.writer().contains("written by steady+"));
        VERIFY_CONTAINS(bench.writer(), "110");
        VERIFY_CONTAINS(bench.labels(), "After frame 150");
        QCOMPARE(bench.problems, QStringList{""});
        QCOMPARE(bench.recordings.at(0)->frameCount, 200);

        HexView& view = bench.memory.view();
        const Address frames = openProfile(followProfile())->heap + 28;
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.rectOf(frames + 2).center());
        QCOMPARE(bench.chosen, "frames");
        QTRY_VERIFY(bench.writer().contains("150 → 151"));
        QTest::keyClick(&view, Qt::Key_Left);
        QCOMPARE(bench.chosen, "distance");

        auto* box = bench.memory.findChild<QLineEdit*>();
        QTest::keyClicks(box, "playr");
        QTest::keyClick(box, Qt::Key_Return);
        QTRY_VERIFY(bench.labels().contains("'player'"));
        box->setText("player+4");
        QTest::keyClick(box, Qt::Key_Return);
        QTRY_VERIFY(view.verticalScrollBar()->value() < view.verticalScrollBar()->maximum() / 2);
        QTest::keyClick(&view, Qt::Key_Right);
        QVERIFY(bench.chosen != "frames");
    }

    void reportsOnlyTheNewestRun() {
        Bench bench;
        bench.start(walk(50'000));
        bench.start(parseTrace("frame,in.mishap\n0,0\n1,0\n2,1\n"));
        QTRY_COMPARE(bench.problems.size(), 1);
        VERIFY_CONTAINS(bench.problems[0], "frame 2: unmapped address");
        QCOMPARE(bench.recordings.size(), 1U);
        QCOMPARE(bench.recordings[0]->frameCount, 2);

        bench.start(walk(1), {});
        QTRY_COMPARE(bench.problems.size(), 2);
        VERIFY_CONTAINS(bench.problems[1], "follow.elf, as the tests build it");
    }

    void asksForEachFileBeforeItRuns() {
        EmulateDialog dialog("walk.csv");
        const auto buttons = dialog.findChildren<QPushButton*>();
        const QPushButton* run = *std::ranges::find(buttons, "&Run", &QPushButton::text);
        dialog.chooseProfile("nowhere.json");
        QVERIFY(!run->isEnabled());
        dialog.chooseProfile(qt(followProfile()));
        QVERIFY(!run->isEnabled());
        dialog.findChild<QLineEdit*>("game")->setText(qt(followFiles()["game"].string()));
        QVERIFY(run->isEnabled());
        QVERIFY(dialog.files() == followFiles());
    }

    void offersADemosInputsOnlyToItsOwnGuest() {
        EmulateDialog dialog({});
        dialog.chooseProfile("profile:guest-room");
        QCOMPARE(dialog.inputs(), "demo:guest-room");
        dialog.chooseProfile(qt(followProfile()), followFiles());
        QCOMPARE(dialog.inputs(), "");
        QVERIFY(dialog.files() == followFiles());
    }
};

} // namespace camscope::test

QTEST_MAIN(camscope::test::GuestPanelsTest)
#include "guest_panels_test.moc"
