#include "core/formats/log/trace_reader.h"
#include "widgets/dialogs/mapping_dialog.h"

#include "tests/support/support.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QPushButton>

using namespace camscope;
using namespace camscope::test;

class MappingDialogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theChoicesOpenTheLog() {
        const std::string text = "frame,note,a,b,c,d,e,f\n0,go,4,8,12,16,20,24\n";
        InputFile file = InputFile::ofBytes(text);
        std::optional<LogPreview> preview;
        preview = TraceReader(file, {}).read().log;

        const MappingDialog dialog("run.csv", preview.value_or(LogPreview{}));
        const QPushButton* open = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Open);
        QHash<QString, QComboBox*> boxes;
        for (QComboBox* box : dialog.findChildren<QComboBox*>())
            boxes[box->accessibleName()] = box;
        QCOMPARE(boxes["Frame"]->currentText(), "frame");
        QCOMPARE(boxes["Eye x"]->findText("note"), -1);

        boxes["Eye x"]->setCurrentText("d");
        QVERIFY(!open->isEnabled());
        boxes["Look-at x"]->setCurrentText("a");
        QVERIFY(open->isEnabled());
        boxes["Fov"]->setCurrentText("a");
        QVERIFY(!open->isEnabled());
        boxes["Fov"]->setCurrentIndex(0);
        dialog.findChild<QDoubleSpinBox*>()->setValue(4);

        InputFile again = InputFile::ofBytes(text);
        QCOMPARE(qt(traceText(TraceReader(again, {dialog.mapping()}).read().recording)),
                 "# up: y\n# handedness: right\n"
                 "frame,note,look_at.x,look_at.y,look_at.z,eye.x,eye.y,eye.z\n0,go,1,2,3,4,5,6\n");
    }
};

QTEST_MAIN(MappingDialogTest)
#include "mapping_dialog_test.moc"
