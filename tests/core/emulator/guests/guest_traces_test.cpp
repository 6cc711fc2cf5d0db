#include "camscope/formats/open.h"

#include "tests/core/emulator/guests/guest_runs.h"

#include <set>

using namespace camscope;
using namespace camscope::test;

class GuestTracesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { requireSharedData(); }

    void reproducesTheTrace_data() {
        QTest::addColumn<QString>("rig");
        QTest::addColumn<QString>("path");
        // The boss traces after the tenth are of later volumes.
        for (const auto& [rig, last] : {std::pair{"match", 14}, {"boss", 10}, {"room", 14}}) {
            const std::set<std::filesystem::path> paths(
                std::filesystem::directory_iterator(sharedData() / "vectors" / rig), {});
            int found = 0;
            for (const std::filesystem::path& path : paths) {
                if (path.extension() == ".csv" && ++found <= last)
                    QTest::addRow("%s/%s", rig, path.stem().c_str()) << rig << qt(path.string());
            }
            QVERIFY(found >= last);
        }
    }

    void reproducesTheTrace() {
        QFETCH(const QString, rig);
        QFETCH(const QString, path);
        const Recording trace = openSource(path.toStdString()).recording;
        const ProfilePtr profile = openProfile("profile:guest-" + rig.toStdString());
        const Recording guest = emulate(profile, trace);

        QCOMPARE(faultIn(trace, guest, trace.tolerance), "");
        for (const Column& column : trace.columns) {
            if (!column.isInput()) {
                const Column* own = guest.findColumn(column.name());
                QVERIFY2(own != nullptr && !own->hasGaps(), column.name().c_str());
            }
        }

        // A trace has only some of the state, so the rig stands in for the rest. That leaves out screen
        // positions: some lie so far off screen that one step of a float is more than the tolerance.
        Recording rest = recordRun(inputsOf(trace), {});
        std::erase_if(rest.columns,
                      [](const Column& column) { return qt(column.name()).contains(".screen."); });
        QCOMPARE(faultIn(rest, guest, trace.tolerance), "");
    }
};

QTEST_APPLESS_MAIN(GuestTracesTest)
#include "guest_traces_test.moc"
