#include "app/window/sources/sources_controller.h"
#include "widgets/compare/source_list.h"

#include "tests/app/window_driver.h"

#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

using namespace camscope;
using namespace camscope::test;

/// The Sources panel.
class SourcesTest : public QObject {
    Q_OBJECT

    enum Column : std::uint8_t { A, B, Name, Kind, Close };

    std::unique_ptr<WindowDriver> m_ui;

    SourceList& list() const { return m_ui->find<SourceList>(); }
    QString verdict() const { return m_ui->find<QLabel>("source").text(); }

    QToolButton* button(int row, Column column) const {
        return qobject_cast<QToolButton*>(list().itemWidget(list().topLevelItem(row), column));
    }

    void click(int row, Column column) const { QTest::mouseClick(button(row, column), Qt::LeftButton); }

    QStringList rows() const {
        QStringList texts;
        for (int row = 0; row < list().topLevelItemCount(); ++row) {
            const QTreeWidgetItem* item = list().topLevelItem(row);
            texts << QString(button(row, A)->isChecked() ? "A " : "") +
                         (button(row, B)->isChecked() ? "B " : "") + item->text(Name) + ": " +
                         item->text(Kind);
        }
        return texts;
    }

private Q_SLOTS:
    void init() {
        m_ui = std::make_unique<WindowDriver>();
        QVERIFY(m_ui->open("demo:room-snap"));
    }

    void cleanup() { m_ui.reset(); }

    void itListsChoosesAndClosesAndUndoSpansItAll() {
        QVERIFY(!button(0, Close)->isEnabled());
        m_ui->document().addEdits(
            {parseEdits(m_ui->document().recording(), {"0..:room.0.camera_byte=6"}), "Edit"});
        m_ui->controller<SourcesController>().add("demo:room-ease");
        const QStringList added{"A demo:room-snap: simulated, 1 edit", "demo:room-ease: simulated"};
        QTRY_COMPARE(rows(), added);

        click(1, B);
        QTRY_VERIFY(verdict().contains("Against demo:room-ease, simulated: differs"));
        click(1, A);
        QCOMPARE(rows(), (QStringList{"B demo:room-snap: simulated, 1 edit", "A demo:room-ease: simulated"}));
        QCOMPARE(m_ui->edits(), "");
        QTRY_VERIFY(verdict().contains("Against demo:room-snap, simulated and edited: differs"));

        click(0, Close);
        QCOMPARE(rows(), QStringList{"A demo:room-ease: simulated"});
        QTRY_VERIFY(!verdict().contains("Against"));
        for (int step = 0; step < 3; ++step)
            m_ui->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(rows(), added);
        QCOMPARE(m_ui->edits(), "0..:room.0.camera_byte=6");
    }

    void aFileThatIsDroppedOnItIsAdded() {
        writeFile(m_ui->folder() / "b.csv", "# rig: boss\nframe,eye.x\n0,1\n");
        m_ui->drop(m_ui->folder() / "b.csv", list().mapTo(&m_ui->window(), list().rect().center()));
        QTRY_COMPARE(rows(), (QStringList{"A demo:room-snap: simulated", "b.csv: recorded",
                                          "    its rig: simulated"}));
    }

    void aHalfTypedToleranceIsSavedAndCanBeUndone() {
        const QString path = qt((m_ui->folder() / "work.camscope").string());
        m_ui->window().store().saveTo(path);
        QTRY_VERIFY(!m_ui->window().store().isSaving());
        auto& tolerance = m_ui->find<QLineEdit>("tolerance");
        while (!tolerance.isVisible())
            m_ui->trigger("Next Tab Over the Timeline");
        tolerance.setFocus();
        m_ui->type("0.2");
        m_ui->press(Qt::Key_S, Qt::ControlModifier);
        QTRY_VERIFY(!m_ui->window().store().isSaving());
        QVERIFY(!m_ui->window().isWindowModified());

        m_ui->document().undoStack().undo();
        QCOMPARE(tolerance.text(), "");
        QVERIFY(m_ui->open(path.toStdString()));
        QCOMPARE(tolerance.text(), "0.2");
    }
};

QTEST_MAIN(SourcesTest)
#include "sources_test.moc"
