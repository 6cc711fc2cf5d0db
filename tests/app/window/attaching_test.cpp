#include "camscope/app/attaching.h"
#include "camscope/widgets/attach_dialog.h"
#include "camscope/widgets/field_model.h"
#include "camscope/widgets/live_bar.h"

#include "app/window_driver.h"
#include "support/emulators.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>

using namespace camscope;
using namespace camscope::test;

/// The window, attached to the match guest in a real Dolphin.
class AttachingTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 30'000;

    std::unique_ptr<Dolphin> m_dolphin;
    std::unique_ptr<WindowDriver> m_ui;

    Document& document() const { return m_ui->document(); }

    bool awaitMoreFrames(FrameIndex count) const {
        const FrameIndex wanted = document().recording().frameCount + count;
        return QTest::qWaitFor([&] { return document().recording().frameCount >= wanted; }, patience);
    }

    void allowWrites() const {
        m_ui->find<QCheckBox>("allowWrites").click();
        QVERIFY(awaitMoreFrames(5));
    }

private Q_SLOTS:
    void init() {
        m_dolphin = std::make_unique<Dolphin>(matchGuest());
        m_ui = std::make_unique<WindowDriver>();
        m_ui->window().attaching().setPlaces(m_dolphin->places());
        m_ui->press(Qt::Key_T, Qt::ControlModifier);
        auto& attach = m_ui->find<QPushButton>("attach");
        QTRY_VERIFY_WITH_TIMEOUT(attach.isEnabled(), patience);
        attach.click();
        QTRY_VERIFY_WITH_TIMEOUT(document().isOpen(), patience);
        m_ui->refocus();
        QVERIFY(awaitMoreFrames(20));
    }

    void cleanup() {
        m_ui.reset();
        m_dolphin.reset();
    }

    void theGuestObeysAnEditAndThePastIsScrubbedWhileRecordingGoesOn() {
        const double framed = m_ui->value("frame_box.count");
        const auto makeInactive = [&] {
            QTest::mouseClick(m_ui->fieldViewport(), Qt::LeftButton, {}, m_ui->showField("subject.0.state"));
            WindowDriver::choose("Inactive");
        };
        makeInactive();
        VERIFY_CONTAINS(m_ui->messages(), "read-only");
        QVERIFY(awaitMoreFrames(10));
        QCOMPARE(m_ui->value("subject.0.state"), 0);

        allowWrites();
        m_ui->find<LiveBar>().findChild<QComboBox*>()->setCurrentText("Hold");
        makeInactive();
        QTRY_VERIFY_WITH_TIMEOUT(
            m_ui->value("subject.0.state") == 1 && m_ui->value("frame_box.count") < framed, patience);

        m_ui->refocus();
        m_ui->goToFrame(10);
        QVERIFY(awaitMoreFrames(20));
        QCOMPARE(document().cursor(), 10);
        QCOMPARE(m_ui->value("subject.0.state"), 0);

        m_ui->trigger("Detach");
        QTRY_VERIFY(!m_ui->window().attaching().isAttached());
        QVERIFY(m_dolphin->isRunning());
        QVERIFY(m_ui->window().isWindowModified());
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
        const FieldId eye = document().run().rig().schema().require("eye.z").id;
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
