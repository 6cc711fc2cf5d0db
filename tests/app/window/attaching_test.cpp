#include "app/window/files/session_controller.h"
#include "app/window/sources/live_controller.h"
#include "widgets/common/live_bar.h"
#include "widgets/inspector/field_model.h"

#include "tests/app/window_driver.h"
#include "tests/support/emulators.h"

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>

using namespace camscope;
using namespace camscope::test;

/// The window, attached to the match guest in a real Dolphin.
class AttachingTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;

    std::unique_ptr<Dolphin> m_dolphin;
    std::unique_ptr<WindowDriver> m_ui;

    Document& document() const { return m_ui->document(); }

    bool awaitMoreFrames(FrameIndex count) const {
        const FrameIndex wanted = document().recording().frameCount + count;
        return QTest::qWaitFor([&] { return document().recording().frameCount >= wanted; }, patience);
    }

    void attach() const {
        m_ui->press(Qt::Key_T, Qt::ControlModifier);
        auto& button = m_ui->find<QPushButton>("attach");
        QTRY_VERIFY_WITH_TIMEOUT(button.isEnabled(), patience);
        button.click();
    }

    void allowWrites() const {
        m_ui->find<QCheckBox>("allowWrites").click();
        QVERIFY(awaitMoreFrames(5));
    }

private Q_SLOTS:
    void init() {
        m_dolphin = std::make_unique<Dolphin>(matchGuest());
        m_ui = std::make_unique<WindowDriver>();
        m_ui->controller<LiveController>().setPlaces(m_dolphin->places());
        attach();
        QTRY_VERIFY_WITH_TIMEOUT(document().isOpen(), patience);
        m_ui->refocus();
        QVERIFY(awaitMoreFrames(20));
    }

    void cleanup() {
        m_ui.reset();
        m_dolphin.reset();
    }

    void theGuestIsWatchedChangedAndScrubbed() {
        QCOMPARE(m_ui->find<QLabel>("provenance").text(), "Recorded");
        const double eye = m_ui->value("eye.x");
        QTRY_VERIFY_WITH_TIMEOUT(m_ui->value("eye.x") != eye, patience);

        const auto deactivate = [&] {
            QTest::mouseClick(m_ui->fieldViewport(), Qt::LeftButton, {},
                              m_ui->showField("in.subject.0.state"));
            WindowDriver::choose("Inactive");
        };
        deactivate();
        VERIFY_CONTAINS(m_ui->messages(), "read-only");
        QCOMPARE(m_ui->value("in.subject.0.state"), 0);
        const FrameIndex beforePoke = document().view().cursor();
        const double framed = m_ui->value("frame_box.count");

        m_ui->find<QCheckBox>("allowWrites").click();
        deactivate();
        QTRY_VERIFY_WITH_TIMEOUT(
            m_ui->value("in.subject.0.state") == 1 && m_ui->value("frame_box.count") < framed, patience);
        QCOMPARE(m_ui->edits(), "");
        QCOMPARE(m_ui->messages(), "");

        document().view().setCursor(beforePoke);
        QVERIFY(!m_ui->find<LiveBar>().isFollowing());
        const FrameIndex count = document().recording().frameCount;
        QTRY_VERIFY_WITH_TIMEOUT(document().recording().frameCount > count + 20, patience);
        QCOMPARE(document().view().cursor(), beforePoke);
        QCOMPARE(m_ui->value("in.subject.0.state"), 0);
        QTRY_VERIFY_WITH_TIMEOUT(m_ui->find<QLabel>("source").text().contains("Against the rig: "), patience);

        m_ui->find<QPushButton>("detach").click();
        QTRY_VERIFY_WITH_TIMEOUT(!document().isAttached(), patience);
        document().change("Bookmark", [](Contents& contents) { contents.bookmarks = {{0, "note"}}; });
        document().undoStack().undo();
        QVERIFY(m_ui->window().isWindowModified());
        QVERIFY(!document().isEditable());

        // It was never saved, and yet it survives a crash.
        const FrameIndex recorded = document().recording().frameCount;
        m_ui->crash();
        m_ui->controller<SessionController>().offerAbandoned();
        m_ui->answer("Restore");
        QTRY_VERIFY(document().isOpen());
        QCOMPARE(document().recording().frameCount, recorded);
    }

    void aGameJoinsWhatIsOpenAndUndoDoesNotDetachIt() {
        QVERIFY(m_ui->open("demo:match"));
        QVERIFY(!document().isAttached());
        m_ui->typeValue("stage.fov", "41");
        attach();
        QTRY_COMPARE_WITH_TIMEOUT(document().contents().sources.size(), 2U, patience);
        m_ui->refocus();
        m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(awaitMoreFrames(5));
        QVERIFY(document().isAttached());

        document().close(document().contents().a.source);
        QVERIFY(!document().isAttached() && !m_ui->find<LiveBar>().isVisible());
        QCOMPARE(m_ui->edits(), "0..:stage.fov=41");
        m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(document().contents().a.source->isIrreplaceable() && document().recording().frameCount > 5);
    }

    void escapeGivesTheGameItsOldValueBack() {
        allowWrites();
        const double before = m_ui->value("stage.fov");
        const QPoint cell = m_ui->showField("stage.fov");
        QTest::mousePress(m_ui->fieldViewport(), Qt::LeftButton, {}, cell);
        QTest::mouseMove(m_ui->fieldViewport(), cell + QPoint(20, 0));
        QTRY_VERIFY_WITH_TIMEOUT(m_ui->value("stage.fov") > before, patience);
        m_ui->press(Qt::Key_Escape);
        QTest::mouseRelease(m_ui->fieldViewport(), Qt::LeftButton, {}, cell);
        QTRY_COMPARE_WITH_TIMEOUT(m_ui->value("stage.fov"), before, patience);
    }

    void theRigsValuesKeepUpWithTheGame() {
        const auto& model = m_ui->find<FieldModel>();
        const FieldId eye = document().run().camera().schema().require("eye.z").id;
        const auto rigs = [&] { return model.indexOf(eye, FieldModel::SecondColumn).data().toString(); };
        QTRY_VERIFY_WITH_TIMEOUT(!rigs().isEmpty(), patience);
        for (int i = 0; i < 10; ++i) {
            QVERIFY(awaitMoreFrames(1));
            QVERIFY(!rigs().isEmpty());
        }
    }
};

QTEST_MAIN(AttachingTest)
#include "attaching_test.moc"
