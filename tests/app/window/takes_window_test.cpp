#include "widgets/inspector/field_model.h"
#include "widgets/inspector/field_tree.h"
#include "widgets/timeline/lane_rows.h"

#include "tests/app/window_driver.h"

#include <QCheckBox>
#include <QComboBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

#include <fstream>
#include <sys/stat.h>

using namespace camscope;
using namespace camscope::test;

class TakesWindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> m_ui;

    static std::string caseFile(const QString& name) {
        return sourcePath("tests/data/verdicts") / name.toStdString();
    }
    QString status() const { return m_ui->find<QLabel>("source").text(); }

    QString shown(const char* field) const {
        return m_ui->find<FieldTree>()
            .indexAt(m_ui->showField(field))
            .siblingAtColumn(FieldModel::ValueColumn)
            .data()
            .toString();
    }

    void enter(const char* box, const QString& text) const {
        m_ui->find<QLineEdit>(box).setText(text);
        QTest::keyClick(&m_ui->find<QLineEdit>(box), Qt::Key_Return);
    }

    static std::string rowsFrom(int first, int count) {
        std::string text = first == 0 ? "frame,eye.x,eye.y,eye.z,look_at.x,look_at.y,look_at.z\n" : "";
        for (int frame = first; frame < first + count; ++frame)
            text += std::to_string(frame) + ',' + std::to_string(frame) + ".5,2,3,0,0,0\n";
        return text;
    }

private Q_SLOTS:
    void init() { m_ui = std::make_unique<WindowDriver>(); }
    void cleanup() { m_ui.reset(); }

    void givesTheVerdictsOfTheCommandLine() {
        const QByteArray cases = QByteArray::fromStdString(contentsOf(caseFile("expected.json")));
        for (const auto entry : QJsonDocument::fromJson(cases).array()) {
            const QJsonObject expected = entry.toObject();
            const QStringList arguments = expected["args"].toVariant().toStringList();
            // The second of these asks which columns are the camera.
            if (arguments.front() == "run" || arguments.contains("names-b.csv"))
                continue;
            QVERIFY(m_ui->open(caseFile(arguments[1]),
                               arguments.front() == "diff" ? caseFile(arguments[2]) : ""));
            QTRY_VERIFY(status().contains("Against"));
            if (arguments.contains("--overlap"))
                m_ui->find<QCheckBox>("overlap").setChecked(true);
            if (arguments.contains("--tolerance") || arguments.contains("--offset"))
                enter(arguments.contains("--offset") ? "offset" : "tolerance", arguments.back());
            if (arguments.contains("--take")) {
                QTRY_COMPARE(m_ui->document().view().cursor(), 4);
                m_ui->find<QSpinBox>("take").setValue(2);
                m_ui->find<QCheckBox>("shownTakeOnly").setChecked(true);
            }
            const QString wanted =
                expected["exit"].toArray().contains(0) ? ": matches"
                : expected.contains("first_frame")
                    ? QString(": differs from frame %1[ ,]").arg(expected["first_frame"].toInt())
                    : ": incomplete";
            QTRY_VERIFY2(status().contains(QRegularExpression(wanted)),
                         qPrintable(arguments.join(' ') + ": " + status()));
        }
    }

    void twoFilesOpenInTheTakeThatDiffers() {
        QVERIFY(m_ui->open(caseFile("restart-b.csv"), caseFile("restart-a.csv")));
        QTRY_COMPARE(m_ui->document().view().cursor(), 4);
        auto& take = m_ui->find<QSpinBox>("take");
        QVERIFY(take.isVisible() && take.value() == 1);
        QTRY_COMPARE(m_ui->value("eye.x"), 999.5);
        QTest::keyClick(&take, Qt::Key_Up);
        QTRY_COMPARE(m_ui->value("eye.x"), 4.5);
        QTRY_VERIFY(status().contains("differs from frame 4 (take 1 of 2)"));
    }

    void aCameraIsChosen() {
        QVERIFY(m_ui->open(caseFile("twocam-a.csv")));
        auto& camera = m_ui->find<QComboBox>("camera");
        QVERIFY(camera.isVisible() && !m_ui->find<QSpinBox>("take").isVisible());
        QCOMPARE(m_ui->value("eye.x"), 0.5);
        QTest::keyClick(&camera, Qt::Key_Down);
        QTRY_COMPARE(m_ui->value("eye.x"), 1.5);
    }

    void textAndWideNumbersAreShownWhole() {
        QVERIFY(m_ui->open(caseFile("mode-a.csv")));
        QCOMPARE(shown("mode"), "follow");
        const LaneRow row = makeLaneRows(m_ui->document().run()).back();
        QCOMPARE(row.title, "mode");
        VERIFY_CONTAINS(describeLaneRow(m_ui->document().recording(), row, 0), "follow on frames 0 to");
        QVERIFY(m_ui->open(caseFile("big-a.csv")));
        QCOMPARE(shown("eye.x"), "5000000.01");
    }

    void aPipeIsFollowedAndIsUnsavedWork() {
        const std::string path = m_ui->folder() / "pipe";
        QCOMPARE(::mkfifo(path.c_str(), 0600), 0);
        // Open for reading too, so that opening does not wait for the window.
        std::fstream game(path, std::ios::in | std::ios::out | std::ios::binary);
        game << rowsFrom(0, 10) << std::flush;
        QVERIFY(m_ui->open(path));
        m_ui->goToFrame(9);
        for (int frame = 10; frame < 400; frame += 130) {
            game << rowsFrom(frame, 130) << std::flush;
            QTRY_COMPARE(m_ui->value("eye.x"), frame + 129.5);
        }
        QVERIFY(m_ui->window().isWindowModified());
    }
};

QTEST_MAIN(TakesWindowTest)
#include "takes_window_test.moc"
